package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import io.isomarch.gl.data.HookBinding;
import java.util.function.IntConsumer;

/**
 * A piece of the host's own GLSL, with its uniforms and textures, that a renderer links into its shader.
 *
 * <p>For {@link Renderer#hook} and {@link Renderer#depthHook} it declares any outputs and defines
 * {@code writeFragment}:
 *
 * <pre>{@code
 * layout(location = 0) out vec4 albedo;
 * layout(location = 1) out vec4 normal;
 *
 * void writeFragment(Fragment f) {
 *     albedo = vec4(f.color, f.roughness);
 *     normal = vec4(f.normal, f.metalness);
 * }
 * }</pre>
 *
 * <p>A {@code Fragment} has {@code vec3 position, normal} in the world; {@code vec3 fromEye}, the position less the
 * eye's, which stays precise far from the origin; the material's linear {@code vec3 color, emission} and
 * {@code float roughness, metalness}; {@code vec3 light}, the renderer's own shading in linear light, which costs
 * nothing unless it is read; {@code float depth}, which has been written already; and, also free unless they are read,
 * {@code int objectId}, the low 32 bits of the object's id, and {@code vec3 localPosition}, in the object's own space.
 * Those two are 0 for the sky. Likewise {@code vec2 motion} is how many pixels the point has moved since the last frame, with the
 * camera and its object's pose.
 *
 * <p>For {@link Renderer#shadowHook} it defines {@code float sunVisibility(vec3 position, vec3 normal)}, from 0 to 1; or
 * {@code float lampVisibility(int lamp, vec3 position, vec3 normal)}, for the light at that index of the lighting's list; or both.
 *
 * <p>Its names cannot clash with the renderer's, and the driver's messages count its own lines. It is GLSL 330 unless
 * it has a version line. Texture units 1 to 15 and 47 are the renderer's during a draw, so give samplers their
 * textures by {@link #texture}. Use {@code textureLod}: derivatives are undefined where a neighbouring ray missed.
 */
public final class Hook {
    /** The most textures that one hook can be given. */
    public static final int MAX_TEXTURES = HookBinding.MAX_TEXTURES;

    private final HookBinding binding;

    private Hook(String glsl) {
        binding = new HookBinding(glsl);
    }

    /**
     * {@return a hook with no uniforms or textures yet}
     *
     * @param glsl part of a fragment shader, with no {@code main}
     */
    public static Hook of(String glsl) {
        return new Hook(Checks.given("glsl", glsl));
    }

    /**
     * Says how the hook's uniforms are set.
     *
     * @param setter called in each draw with the name of the current program, to call {@code glUniform*} on it and
     *     nothing that changes other state. The program changes when the scene gains a kind of shape.
     * @return this hook
     */
    public Hook uniforms(IntConsumer setter) {
        binding.uniforms(Checks.given("setter", setter));
        return this;
    }

    /**
     * Gives a sampler uniform its texture, or another one. It is bound during each draw, and read with its own
     * filter and comparison.
     *
     * @param name the uniform's name
     * @param target such as {@code GL_TEXTURE_2D}
     * @param texture the texture's name in GL
     * @return this hook
     */
    public Hook texture(String name, int target, int texture) {
        binding.texture(Checks.given("name", name), target, Checks.count("texture", texture, 1, Integer.MAX_VALUE));
        return this;
    }

    HookBinding binding() {
        return binding;
    }
}
