package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.Matrices;
import io.isomarch.gl.program.Program;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A host's shadow map and its light's matrices, as the uniforms of {@code host-shadow.glsl}. */
public final class ShadowMapBinding {
    /** Two steps of a 16-bit map. */
    private static final double DEPTH_BIAS = 0x1p-15;

    private final int texture;
    private final Matrix4d toLight = new Matrix4d();
    private final Matrix4d toMap = new Matrix4d();
    private final Vector3d row = new Vector3d();
    private final float[] numbers = new float[16];
    private final int[] size = new int[1];
    private boolean placed;

    public ShadowMapBinding(int texture) {
        this.texture = texture;
    }

    public void light(Matrix4dc view, Matrix4dc projection) {
        Matrices.requireAffine("view", view);
        Matrices.requireProjection("projection", projection);
        projection.mul0(view, toLight).assume(0);
        placed = true;
    }

    public int texture() {
        return texture;
    }

    /** Sets the uniforms and the sampler's comparison. The map must be bound on the active unit. */
    public void send(Program program, int sampler, HostTarget target, ViewRays rays, Vector3dc toSun) {
        if (!placed) {
            throw new IllegalStateException("the shadow map has no matrices: call its light(view, projection)");
        }
        boolean reversed = isReversed(toSun);
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, reversed ? GL_GEQUAL : GL_LEQUAL);
        program.set("shadowDepthBias", reversed ? (isParallel() ? DEPTH_BIAS : 0) : -DEPTH_BIAS);

        double depthScale = target.isClipDepthZeroToOne() ? 1 : 0.5;
        toMap.translation(0.5, 0.5, 1 - depthScale)
                .scale(0.5, 0.5 * target.ySign(), depthScale)
                .mul(toLight)
                .mul(rays.sceneToWorld())
                .translate(rays.origin());
        glUniformMatrix4fv(program.location("toShadowMap"), false, toMap.get(numbers));

        double texelWidth = 0;
        for (int axis = 0; axis < 2; axis++) {
            glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, axis == 0 ? GL_TEXTURE_WIDTH : GL_TEXTURE_HEIGHT, size);
            texelWidth = Math.max(
                    texelWidth, 2 / (size[0] * toLight.getRow(axis, row).length()));
        }
        program.set("shadowTexelWidth", texelWidth / rays.worldScale());
    }

    private boolean isParallel() {
        return toLight.getRow(3, row).lengthSquared() == 0;
    }

    /** Whether depth grows towards the light. */
    private boolean isReversed(Vector3dc toSun) {
        return isParallel()
                ? toLight.getRow(2, row).dot(toSun) > 0
                : toLight.invert(toMap).m23() > 0;
    }
}
