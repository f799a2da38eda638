package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL45C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.shape.Material;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HookTest extends Rig {
    static final Hook G_BUFFER = Hook.of("""
            layout(location = 0) out vec4 albedo;
            layout(location = 1) out vec4 geometry[2];

            void writeFragment(Fragment f) {
                albedo = vec4(f.color, f.roughness);
                geometry[0] = vec4(f.normal, f.metalness);
                geometry[1] = vec4(f.position, f.depth);
            }
            """);

    static float[] texel(Target target, int attachment, int pixel) {
        return Arrays.copyOfRange(target.readFloats(attachment), 4 * pixel, 4 * pixel + 4);
    }

    private void drawGBuffer() {
        use(Target.of(SIZE, SIZE, GL_RGBA32F, GL_RGBA32F, GL_RGBA32F, GL_RGBA32F));
        target.clear(7, 7, 7, 7, 1);
        renderer.hook(G_BUFFER).draw(view, projection);
    }

    @Test
    void aGBufferHasTheCoverageAndDepthOfAForwardTarget() {
        show(SPHERE.translate(2, 0, 0)
                .material(Material.color(0xff0000).roughness(0.25).metalness(1)));
        view.translation(-2, 0, 0);
        for (double scale : new double[] {1, 0.5}) {
            renderer.resolutionScale(scale).hook(null);
            use(Target.of(SIZE, SIZE, GL_RGBA8));
            float[] forward = depth();
            drawGBuffer();
            assertThat(differences(target.readDepth(), forward, 1e-6)).isZero();
            assertThat(texel(target, 0, CENTRE)).containsExactly(new float[] {1, 0, 0, 0.25f}, within(1e-3f));
            assertThat(texel(target, 1, CENTRE)).containsExactly(new float[] {0, 0, 1, 1}, within(5e-3f));
            assertThat(texel(target, 2, CENTRE)).containsExactly(new float[] {2, 0, -4, 0.7575f}, within(2e-3f));
            for (int attachment = 0; attachment < 3; attachment++) {
                float[] values = target.readFloats(attachment);
                assertThat(IntStream.range(0, values.length).allMatch(i -> (values[i] == 7) == (forward[i / 4] == 1)))
                        .isTrue();
            }
            assertThat(texel(target, 3, CENTRE))
                    .as("an attachment without an output")
                    .containsOnly(7);
        }
    }

    @Test
    void aHookHasItsOwnUniformsAndTexturesEvenUnderOurNames() {
        use(Target.of(SIZE, SIZE, GL_RGBA32F));
        draw();
        float[] light = texel(target, 0, CENTRE);
        int texture = glCreateTextures(GL_TEXTURE_2D);
        glTextureStorage2D(texture, 1, GL_RGBA32F, 1, 1);
        glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, new float[] {3, 0, 0, 0});
        Hook hook = Hook.of("""
                #version 330 core
                #define FAR 2.0
                struct Ray { float exposure; };
                uniform float exposure, maxSteps;
                uniform sampler2D sceneData;
                uniform vec2 depthBias = vec2(4.0);
                out vec4 pixelColor;
                float windowDepthAt(vec3 p) { return FAR; }

                void writeFragment(Fragment f) {
                    float sum = Ray(exposure).exposure + maxSteps + windowDepthAt(f.position) + depthBias.x;
                    pixelColor = vec4(sum, texelFetch(sceneData, ivec2(0), 0).x, f.light.x, f.fromEye.z);
                }
                """).texture("sceneData", GL_TEXTURE_2D, texture).uniforms(program -> {
            glUniform1f(glGetUniformLocation(program, "exposure"), 10);
            glUniform1f(glGetUniformLocation(program, "maxSteps"), 100);
        });
        Map<String, String> before = HostStates.snapshot();
        renderer.hook(hook);
        clear();
        draw();
        assertThat(HostStates.snapshot()).isEqualTo(before);
        assertThat(texel(target, 0, CENTRE)).containsExactly(new float[] {116, 3, light[0], -4}, within(1e-3f));

        hook.uniforms(program -> {
            throw new ArithmeticException();
        });
        assertThatThrownBy(this::draw).isInstanceOf(ArithmeticException.class);
        assertThat(HostStates.snapshot()).isEqualTo(before);
        glDeleteTextures(texture);
    }

    @Test
    void aHookThatDoesNotCompileIsRefusedWithItsOwnLinesAndTheOneBeforeStays() {
        renderer.hook(G_BUFFER);
        assertThatThrownBy(() -> renderer.hook(
                        Hook.of("out vec4 color;\nvoid writeFragment(Fragment f) {\n  color = missing;\n}")))
                .isInstanceOf(ShaderException.class)
                .hasMessageContainingAll("0:3(", "missing", "   3    color = missing;");
        assertThatThrownBy(() -> renderer.hook(Hook.of("out vec4 color;")))
                .isInstanceOf(ShaderException.class)
                .hasMessageContaining("writeFragment");
        use(Target.of(SIZE, SIZE, GL_RGBA32F, GL_RGBA32F));
        draw();
        assertThat(texel(target, 1, CENTRE)[2]).isCloseTo(1, within(1e-3f));
    }

    @Test
    void drawDepthWritesNoColourUnlessAHookPacksIt() {
        use(Target.of(SIZE, SIZE, GL_RGBA32F));
        renderer.drawDepth(view, projection);
        assertThat(texel(target, 0, CENTRE)).containsOnly(0);
        clear();
        renderer.depthHook(Hook.of(
                "out vec4 digits; void writeFragment(Fragment f) { digits = fract(f.depth * vec4(1, 10, 0, 0)); }"));
        renderer.drawDepth(view, projection);
        assertThat(texel(target, 0, CENTRE)).containsExactly(new float[] {0.7575f, 0.575f, 0, 0}, within(1e-3f));
    }

    @Test
    void aTextureNeedsASamplerAndATarget() {
        Hook hook = Hook.of("uniform sampler2D image;");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> hook.texture("picture", GL_TEXTURE_2D, 1))
                .withMessageContaining("picture");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> hook.texture("image", 5, 1))
                .withMessageContaining("target");
    }

    @Test
    void twoHooksMayShareTheHostsLibraryAndAVariableMayBeCalledLight() {
        String library = "uniform float unused; float halved(float light) { return 0.5 * light; }\n";
        use(Target.of(SIZE, SIZE, GL_RGBA32F));
        renderer.shadowHook(Hook.of(library + "float sunVisibility(vec3 p, vec3 n) { return halved(1.0); }"));
        renderer.hook(Hook.of(
                library + "out vec4 pixel; void writeFragment(Fragment f) { pixel = vec4(halved(3.0), f.light); }"));
        color();
        assertThat(texel(target, 0, CENTRE)[0]).isEqualTo(1.5f);
        assertThat(Hook.of(library).binding().readsLight()).isFalse();
    }
}
