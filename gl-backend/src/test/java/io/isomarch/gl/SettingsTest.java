package io.isomarch.gl;

import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SettingsTest extends Rig {
    private static List<Object> settings(Renderer of) {
        return Arrays.asList(
                of.maxSteps(),
                of.viewDistance(),
                of.resolutionScale(),
                of.hostDepth(),
                of.depthBiasDistance(),
                of.depthBiasSlope(),
                of.restoresState(),
                of.compilesInBackground(),
                of.colorEncoding(),
                of.debugView(),
                of.texture(1),
                of.texture(2),
                of.proxyBox(),
                of.shadowMap(),
                of.hook(),
                of.depthHook(),
                of.shadowHook());
    }

    @Test
    void gettersGiveTheDefaultsAndThenWhatWasSet() {
        int texture = attachDepthTexture(SIZE, SIZE);
        ProxyBox box = ProxyBox.of(1, 1, 1);
        ShadowMap map = ShadowMap.of(texture);
        Hook depthHook = Hook.of("void writeFragment(Fragment f) {}");
        Hook shadowHook = Hook.of("float sunVisibility(vec3 position, vec3 normal) { return 1.0; }");
        try (Renderer own = Renderer.create(scene)) {
            assertThat(settings(own))
                    .containsExactly(
                            512,
                            Double.POSITIVE_INFINITY,
                            1.0,
                            0,
                            0.0,
                            0.0,
                            true,
                            false,
                            ColorEncoding.AUTOMATIC,
                            DebugView.NONE,
                            0,
                            0,
                            null,
                            null,
                            null,
                            null,
                            null);
            own.maxSteps(7).viewDistance(60).resolutionScale(0.5).hostDepth(99).depthBias(0.01, 2);
            own.restoreState(false).compileInBackground(Runnable::run).colorEncoding(ColorEncoding.SRGB);
            own.debugView(DebugView.depth(5)).texture(2, texture).proxyBox(box).shadowMap(map);
            own.hook(HookTest.G_BUFFER).depthHook(depthHook).shadowHook(shadowHook);
            assertThat(settings(own))
                    .containsExactly(
                            7,
                            60.0,
                            0.5,
                            99,
                            0.01,
                            2.0,
                            false,
                            true,
                            ColorEncoding.SRGB,
                            DebugView.depth(5),
                            0,
                            texture,
                            box,
                            map,
                            HookTest.G_BUFFER,
                            depthHook,
                            shadowHook);
        }
        glDeleteTextures(texture);
    }

    @Test
    void aRefusedValueChangesNoSetting() {
        List<Object> before = settings(renderer);
        assertThatIllegalArgumentException().isThrownBy(() -> renderer.depthBias(1, Double.NaN));
        assertThatThrownBy(() -> renderer.hook(Hook.of("nonsense"))).isInstanceOf(ShaderException.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.texture(4))
                .withMessageContaining("slot");
        assertThat(settings(renderer)).isEqualTo(before);
    }
}
