package io.isomarch.gl.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
    @BeforeEach
    void context() {
        TestGl.makeCurrent();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void readsEachAttachmentAsStored(int samples) {
        try (Target target = Target.multisampled(2, 2, samples, GL_RGBA8, GL_RGBA32F, GL_SRGB8_ALPHA8)) {
            target.clear(0.2f, 2.5f, -1, 1, 0.25f);
            assertThat(target.readBytes(0)).startsWith(51, 255, 0, 255);
            assertThat(target.readFloats(1)).startsWith(0.2f, 2.5f, -1, 1);
            assertThat(target.readBytes(2)).startsWith(51, 255, 0, 255);
            assertThat(target.readDepth()).containsOnly(0.25f);
            assertThat(glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING)).isEqualTo(target.framebuffer());
            assertThat(glGetError()).isZero();
        }
    }

    @Test
    void mayHaveDepthOnly() {
        try (Target target = Target.of(2, 2)) {
            assertThat(target.readDepth()).containsOnly(1);
            assertThat(glGetError()).isZero();
        }
    }
}
