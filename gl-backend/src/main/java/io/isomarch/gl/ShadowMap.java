package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Checks;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The host's shadow map of the sun, which lets its meshes darken the scene.
 *
 * <pre>{@code
 * renderer.shadowMap(ShadowMap.of(depthTexture).light(lightView, lightProjection));
 * }</pre>
 *
 * <p>The map may hold the scene too, from {@link Renderer#drawDepth}; no bias is needed for that. Its depth may be
 * reversed or not. It is read through a sampler of the renderer's, so its own settings do not matter. What lies outside
 * it is lit. For cascades or packed depth, see {@link Renderer#shadowHook}.
 */
public final class ShadowMap {
    /** Two steps of a 16-bit map. */
    private static final double DEPTH_SLACK = 0x1p-15;

    private final int texture;
    private final Matrix4d view = new Matrix4d();
    private final Matrix4d projection = new Matrix4d();
    private final Matrix4d toLight = new Matrix4d();
    private final Matrix4d toMap = new Matrix4d();
    private final Vector3d row = new Vector3d();
    private final float[] numbers = new float[16];
    private final int[] size = new int[1];
    private boolean placed;

    private ShadowMap(int texture) {
        this.texture = texture;
    }

    /**
     * {@return a map whose light is still to be placed}
     *
     * @param depthTexture the name of a {@code GL_TEXTURE_2D} of depth, drawn with the depth range 0 to 1
     */
    public static ShadowMap of(int depthTexture) {
        return new ShadowMap(Checks.count("depthTexture", depthTexture, 1, Integer.MAX_VALUE));
    }

    /**
     * Says how the map was drawn. Call it whenever the light moves.
     *
     * @param view world to light
     * @param projection light to clip
     * @return this map
     */
    public ShadowMap light(Matrix4fc view, Matrix4fc projection) {
        return place(Matrices.copy("view", view, this.view), Matrices.copy("projection", projection, this.projection));
    }

    /**
     * Says how the map was drawn, keeping the precision of a light far from the origin.
     *
     * @param view world to light
     * @param projection light to clip
     * @return this map
     */
    public ShadowMap light(Matrix4dc view, Matrix4dc projection) {
        return place(Matrices.copy("view", view, this.view), Matrices.copy("projection", projection, this.projection));
    }

    /**
     * Says how the map was drawn. Call it whenever the light moves.
     *
     * @param view world to light, 16 numbers by columns
     * @param projection light to clip, likewise
     * @return this map
     */
    public ShadowMap light(float[] view, float[] projection) {
        return place(Matrices.copy("view", view, this.view), Matrices.copy("projection", projection, this.projection));
    }

    private ShadowMap place(Matrix4dc lightView, Matrix4dc lightProjection) {
        Matrices.requireAffine("view", lightView);
        Matrices.requireProjection("projection", lightProjection);
        lightProjection.mul0(lightView, toLight).assume(0);
        placed = true;
        return this;
    }

    int texture() {
        return texture;
    }

    /** Sets {@code host-shadow.glsl}'s uniforms and the sampler's comparison. The map is bound on the active unit. */
    void send(Program program, int sampler, HostTarget target, ViewRays rays, Vector3dc toSun) {
        if (!placed) {
            throw new IllegalStateException("the shadow map has no matrices: call its light(view, projection)");
        }
        boolean reversed = isReversed(toSun);
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, reversed ? GL_GEQUAL : GL_LEQUAL);
        program.set("shadowDepthSlack", reversed ? (isParallel() ? DEPTH_SLACK : 0) : -DEPTH_SLACK);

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
        program.set("shadowTexelWidth", texelWidth / rays.unit());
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
