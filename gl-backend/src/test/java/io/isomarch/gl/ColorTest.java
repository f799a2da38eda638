package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Vec3;
import io.isomarch.gl.host.HostState;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;

class ColorTest extends Rig {
    private void showUnlitGrey() {
        show(SPHERE.material(Material.color(Vec3.of(0.5, 0.5, 0.5))));
        scene.lighting().model(ShadingModel.UNLIT);
    }

    private int centreByte(int format, boolean framebufferSrgb) {
        use(Target.of(SIZE, SIZE, format));
        HostState.setEnabled(GL_FRAMEBUFFER_SRGB, framebufferSrgb);
        draw();
        glDisable(GL_FRAMEBUFFER_SRGB);
        return target.readBytes(0)[4 * CENTRE] & 0xff;
    }

    private float centreFloat() {
        use(Target.of(SIZE, SIZE, GL_RGBA32F));
        draw();
        return target.readFloats(0)[4 * CENTRE];
    }

    @Test
    void linearGreyIsEncodedExactlyOnce() {
        showUnlitGrey();
        for (double scale : new double[] {1, 0.5}) {
            renderer.resolutionScale(scale);
            for (int format : new int[] {GL_RGBA8, GL_SRGB8_ALPHA8}) {
                assertThat(centreByte(format, false)).isBetween(187, 189);
                assertThat(centreByte(format, true)).isBetween(187, 189);
            }
            assertThat(centreFloat()).isCloseTo(0.5f, within(1e-5f));
        }
    }

    @Test
    void theHostCanSayWhatItsTargetHolds() {
        showUnlitGrey();
        renderer.colorEncoding(ColorEncoding.SRGB);
        assertThat(centreFloat()).isCloseTo(0.7354f, within(1e-3f));
        renderer.colorEncoding(ColorEncoding.LINEAR);
        assertThat(centreByte(GL_RGBA8, false)).isBetween(127, 128);
    }

    @Test
    void multisampledEdgesOfTheHostKeepTheirGreys() {
        use(Target.multisampled(SIZE, SIZE, 4, GL_RGBA8));
        scene.lighting().model(ShadingModel.UNLIT);
        show(plane(0, 0, 1, -6).material(Material.color(0x000000)));
        Matrix4d slanted = new Matrix4d().translation(0, 0, -3).rotateZ(0.3).rotateY(0.5);
        target.clear(0, 0, 0, 1, 1);
        drawSquare(slanted, 1, 1, 1);
        byte[] alone = target.readBytes(0);
        assertThat(IntStream.range(0, SIZE * SIZE).filter(i -> alone[4 * i] != 0 && alone[4 * i] != -1))
                .hasSizeGreaterThan(100);

        target.clear(1, 0, 0, 1, 1);
        drawSquare(slanted, 1, 1, 1);
        draw();
        assertThat(target.readBytes(0)).isEqualTo(alone);
    }

    @Test
    void aSkyFillsTheViewBehindTheHostsMeshesAtAnyDepthFormat() {
        scene.lighting().sky().visible(true);
        int depth = glGenRenderbuffers();
        glBindRenderbuffer(GL_RENDERBUFFER, depth);
        for (int format : new int[] {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F}) {
            glRenderbufferStorage(GL_RENDERBUFFER, format, SIZE, SIZE);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
            for (boolean reversed : new boolean[] {false, true}) {
                glDepthFunc(reversed ? GL_GREATER : GL_LESS);
                projection.setPerspective(Math.PI / 2, 1, reversed ? 101 : 1, reversed ? 1 : 101);
                byte[] sky = color();
                assertThat(sky[3]).as("the corner's alpha").isEqualTo((byte) 255);
                drawSquare(new Matrix4d().translation(0, 0, -90).scale(200), 1, 0, 0);
                assertThat(Arrays.copyOf(target.readBytes(0), 3)).containsExactly(-1, 0, 0);
            }
        }
        glDeleteRenderbuffers(depth);
    }
}
