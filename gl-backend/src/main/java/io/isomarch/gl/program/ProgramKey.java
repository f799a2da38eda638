package io.isomarch.gl.program;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What decides the text of a program, beside the scene.
 *
 * @param options a bit for each {@link Option}
 * @param hook the host's GLSL that defines {@code writeFragment}
 * @param shadowHook the host's GLSL that defines {@code sunVisibility}
 */
public record ProgramKey(
        PassShader shader,
        int options,
        @Nullable String hook,
        @Nullable String shadowHook) {
    /** Each is a macro in the shaders. */
    public enum Option {
        IN_PROXY_BOX,
        STOPS_AT_HOST_DEPTH,
        PLANES_ONLY,
        HAS_SHADOW_MAP,
        HAS_SLOPE_BIAS,
        /** The result goes to a hook: in this program, or in the one that upsamples it. */
        FOR_HOOK,
        NEEDS_LIGHT;

        /** Its bit, or 0. */
        @SuppressWarnings("EnumOrdinal")
        public int when(boolean on) {
            return on ? 1 << ordinal() : 0;
        }
    }

    public boolean has(Option option) {
        return (options & option.when(true)) != 0;
    }

    /** A hook may read the shading even in a pass that has no use for it. */
    boolean shades() {
        return shader.shades() || (shader.marches() && hook != null);
    }

    boolean matches(PassShader shader, int options, @Nullable String hook, @Nullable String shadowHook) {
        return this.shader.equals(shader)
                && this.options == options
                && Objects.equals(this.hook, hook)
                && Objects.equals(this.shadowHook, shadowHook);
    }
}
