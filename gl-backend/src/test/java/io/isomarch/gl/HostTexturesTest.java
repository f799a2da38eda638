package io.isomarch.gl;

import static io.isomarch.gl.LitView.assertColor;
import static io.isomarch.shape.Patterns.triplanar;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL43C;

class HostTexturesTest {
    /** The unit that a plain draw allots to slot 2. */
    private static final int UNIT = 4;

    /** The linear grey of a crate in a texture that has been filled in this way. */
    private static void assertGrey(double expected, Runnable fill) {
        TestGl.makeCurrent();
        Scene scene = Scene.of(box(1, 1, 1).material(Material.color(triplanar(2, 0.013))));
        scene.lighting().model(ShadingModel.UNLIT);
        int texture = glGenTextures();
        try (LitView view = new LitView(scene).fromAbove(1.01)) {
            glBindTexture(GL_TEXTURE_2D, texture);
            fill.run();
            assertThat(glGetError()).isEqualTo(GL_NO_ERROR);
            view.renderer.texture(2, texture);
            assertColor(view.draw().at(0.5, 1, -0.5), expected, expected, expected, 0.01);
        } finally {
            glDeleteTextures(texture);
        }
    }

    private static void fillGrey(int level, int side, float grey) {
        float[] texels = new float[3 * side * side];
        Arrays.fill(texels, grey);
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA32F, side, side, 0, GL_RGB, GL_FLOAT, texels);
    }

    private static void fillCompressed(int format, String hex) {
        byte[] block = HexFormat.of().parseHex(hex);
        ByteBuffer data = BufferUtils.createByteBuffer(block.length).put(0, block);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 0, data);
    }

    @Test
    void compressedSrgbIsDecodedOnce() {
        TestGl.makeCurrent();
        // Each block is one grey of about 188 in sRGB.
        if (GL.getCapabilities().GL_KHR_texture_compression_astc_ldr) {
            assertGrey(
                    0.503,
                    () -> fillCompressed(GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR, "fcfdffffffffffffbcbcbcbcbcbcffff"));
        }
        assumeTrue(GL.getCapabilities().GL_ARB_ES3_compatibility, "The driver has no ETC2");
        assertGrey(0.509, () -> fillCompressed(GL43C.GL_COMPRESSED_SRGB8_ETC2, "bbbbbb0000000000"));
    }

    @Test
    void mipmapsLeftOverFromAnotherImageAreIgnored() {
        assertGrey(0.5, () -> {
            fillGrey(0, 4, 0.9f);
            glGenerateMipmap(GL_TEXTURE_2D);
            fillGrey(0, 16, 0.5f);
        });
    }

    @Test
    void aTextureIsReadFromItsBaseLevel() {
        assertGrey(0.25, () -> {
            fillGrey(1, 4, 0.25f);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
        });
    }

    @Test
    void aTextureFollowsItsShapeInAnyFormatAndLeavesTheHostAlone() {
        TestGl.makeCurrent();
        Scene scene = Scene.of();
        scene.lighting().model(ShadingModel.UNLIT);
        // The shape's own front faces up, so a projection chosen by the world's normal would smear.
        SceneObject crate = scene.add(box(1, 1, 1).material(Material.color(triplanar(2, 2))));
        crate.pose(new Matrix4d().rotationX(-Math.PI / 2));
        int texture = glGenTextures();
        int hostTexture = glGenTextures();
        int hostSampler = glGenSamplers();
        try (LitView view = new LitView(scene).fromAbove(1.01)) {
            assertColor(view.draw().at(0.5, 1, -0.5), 1, 1, 1, 0);
            glActiveTexture(GL_TEXTURE0 + UNIT);
            glBindSampler(UNIT, hostSampler);
            for (int format : new int[] {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA32F}) {
                glBindTexture(GL_TEXTURE_2D, texture);
                float grey = format == GL_RGBA32F ? 0.5f : 188 / 255f;
                glTexImage2D(GL_TEXTURE_2D, 0, format, 2, 2, 0, GL_RGB, GL_FLOAT, new float[] {
                    grey, 0, 0, 0, grey, 0, 0, 0, grey, 1, 1, 1
                });
                glBindTexture(GL_TEXTURE_2D, hostTexture);
                view.renderer.texture(2, texture);
                assertColor(view.draw().at(0.5, 1, -0.5), 0.5, 0, 0, 0.01);
                assertColor(view.at(-0.5, 1, -0.5), 0, 0.5, 0, 0.01);
                assertColor(view.at(0.5, 1, 0.5), 0, 0, 0.5, 0.01);
            }
            assertThat(glGetInteger(GL_ACTIVE_TEXTURE)).isEqualTo(GL_TEXTURE0 + UNIT);
            assertThat(glGetInteger(GL_TEXTURE_BINDING_2D)).isEqualTo(hostTexture);
            assertThat(glGetInteger(GL_SAMPLER_BINDING)).isEqualTo(hostSampler);

            glBindTexture(GL_TEXTURE_2D, texture);
            glGenerateMipmap(GL_TEXTURE_2D);
            crate.shape(box(1, 1, 1).material(Material.color(triplanar(2, 0.013))));
            assertColor(view.draw().at(0.5, 1, -0.5), 0.375, 0.375, 0.375, 0.01);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> view.renderer.texture(0, 987_654))
                    .withMessageContaining("987654");
            assertThat(glGetError()).isEqualTo(GL_NO_ERROR);
        } finally {
            glDeleteTextures(new int[] {texture, hostTexture});
            glDeleteSamplers(hostSampler);
            glActiveTexture(GL_TEXTURE0);
        }
    }
}
