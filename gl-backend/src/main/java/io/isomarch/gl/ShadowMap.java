package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.host.Matrices;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;

/**
 * The host's shadow map of the sun or of a lamp, which lets its meshes darken the scene.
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
    private final ShadowMapBinding binding;
    private final Matrix4d view = new Matrix4d();
    private final Matrix4d projection = new Matrix4d();

    private ShadowMap(int texture, boolean isCube) {
        binding = new ShadowMapBinding(Checks.count("depthTexture", texture, 1, Integer.MAX_VALUE), isCube);
    }

    /**
     * {@return a map whose light is still to be placed}
     *
     * @param depthTexture the name of a {@code GL_TEXTURE_2D} of depth, drawn with the depth range 0 to 1
     */
    public static ShadowMap of(int depthTexture) {
        return new ShadowMap(depthTexture, false);
    }

    /**
     * {@return a point light's map, whose light is still to be placed} Give {@code light} the matrices of any one face.
     *
     * @param depthTexture the name of a {@code GL_TEXTURE_CUBE_MAP} of depth, whose faces lie along the world's axes as OpenGL
     *     lays them out
     */
    public static ShadowMap ofCube(int depthTexture) {
        return new ShadowMap(depthTexture, true);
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
        binding.light(lightView, lightProjection);
        return this;
    }

    ShadowMapBinding binding() {
        return binding;
    }
}
