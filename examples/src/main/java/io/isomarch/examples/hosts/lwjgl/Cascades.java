package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.Renderer;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;

/** A sun's cascaded shadow map, with a layer of a depth array for each cascade. {@code cascades.glsl} reads it. */
final class Cascades {
    /** Where the slices begin and end, ahead of the eye. */
    private static final float[] SPLITS = {0, 10, 28, 80};

    private static final int COUNT = SPLITS.length - 1;

    private final Cascade[] cascades = new Cascade[COUNT];
    private final int texture = glGenTextures();
    private final int framebuffer = glGenFramebuffers();
    private final Matrix4f toClip = new Matrix4f();
    private final float[] matrices = new float[16 * COUNT];
    private final float[] texels = new float[COUNT];

    Cascades(Vector3fc toSun) {
        for (int i = 0; i < COUNT; i++) {
            cascades[i] = new Cascade(toSun, SPLITS[i], SPLITS[i + 1]);
        }
        int array = GL_TEXTURE_2D_ARRAY;
        glBindTexture(array, texture);
        glTexImage3D(
                array, 0, GL_DEPTH_COMPONENT24, Cascade.SIZE, Cascade.SIZE, COUNT, 0, GL_DEPTH_COMPONENT, GL_FLOAT, 0);
        glTexParameteri(array, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(array, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(array, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(array, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }

    /** Fits the cascades to a camera, and draws the meshes and the scene into each. */
    void draw(Matrix4fc view, Matrix4fc projection, Meshes meshes, Shader depthOnly, Renderer renderer) {
        glEnable(GL_DEPTH_CLAMP); // keeps the casters between a cascade and the sun
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1, 0);
        renderer.depthBias(0, 1); // the same bias, for shapes
        for (int i = 0; i < COUNT; i++) {
            Cascade cascade = cascades[i];
            cascade.fit(view, projection);
            bindAndClear(i);
            meshes.draw(depthOnly, cascade.sunView, cascade.sunProjection);
            renderer.drawDepth(cascade.sunView, cascade.sunProjection);
        }
        glDisable(GL_POLYGON_OFFSET_FILL);
        glDisable(GL_DEPTH_CLAMP);
    }

    void bindAndClear(int layer) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0, layer);
        glViewport(0, 0, Cascade.SIZE, Cascade.SIZE);
        glClear(GL_DEPTH_BUFFER_BIT);
    }

    int texture() {
        return texture;
    }

    /** Sets the lookup's uniforms in the current program, which is the game's or the renderer's. */
    void send(int program) {
        for (int i = 0; i < COUNT; i++) {
            cascades[i].sunProjection.mul(cascades[i].sunView, toClip).get(matrices, 16 * i);
            texels[i] = cascades[i].texel();
        }
        glUniformMatrix4fv(glGetUniformLocation(program, "toCascade"), false, matrices);
        glUniform1fv(glGetUniformLocation(program, "cascadeTexel"), texels);
    }
}
