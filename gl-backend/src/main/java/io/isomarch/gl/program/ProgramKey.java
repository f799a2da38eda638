package io.isomarch.gl.program;

import io.isomarch.plan.KindGroup;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What decides the text of a program, beside the scene.
 *
 * @param options a bit for each {@link Option}
 * @param group the only kinds that it has code for, or null for all
 * @param hook the host's GLSL that defines {@code writeFragment}
 * @param shadowHook the host's GLSL that defines {@code sunVisibility}
 */
public record ProgramKey(
        PassShader shader,
        int options,
        @Nullable KindGroup group,
        @Nullable String hook,
        @Nullable String shadowHook) {
    public ProgramKey(PassShader shader) {
        this(shader, 0, null, null, null);
    }

    /** Each is a macro in the shaders. */
    public enum Option {
        IN_PROXY_BOX,
        STOPS_AT_HOST_DEPTH,
        PLANES_ONLY,
        HAS_SHADOW_MAP,
        HAS_LAMP_MAPS,
        HAS_CUBE_MAPS,
        HAS_HOST_COLOR,
        /** It draws what is transparent, and not only what that mirrors. */
        SHOWS_TRANSPARENT,
        /** It does so in a scene with more kinds than one program can hold. */
        TRANSPARENT_KINDS_ONLY,
        /** It writes one sample of each pixel. */
        MULTISAMPLED,
        /** It writes those of an edge's samples that lie apart from the pixel's centre. */
        OTHER_LAYER,
        HAS_SLOPE_BIAS,
        /** The result goes to a hook: in this program, or in the one that upsamples it. */
        FOR_HOOK,
        NEEDS_LIGHT,
        /** That hook reads an object's id or the local position. */
        NEEDS_OBJECT,
        /** It is drawn over each part of a group in turn, and knows no other. */
        ONE_PART,
        /** It shades what the groups have left in the G-buffer. */
        DEFERRED,
        /** It writes its counters in place of its result. */
        COUNTS,
        /** It knows the planes and one part, whose numbers may be written into it. */
        LONE;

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

    ProgramKey forGroup(@Nullable KindGroup other) {
        return new ProgramKey(shader, options, other, hook, shadowHook);
    }

    boolean matches(
            PassShader shader,
            int options,
            @Nullable KindGroup group,
            @Nullable String hook,
            @Nullable String shadowHook) {
        return this.shader.equals(shader)
                && this.options == options
                && Objects.equals(this.group, group)
                && Objects.equals(this.hook, hook)
                && Objects.equals(this.shadowHook, shadowHook);
    }
}
