package io.isomarch.gl;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What, beside the scene, decides the text of a program. A draw fills one in to look its program up. */
final class Recipe {
    /** The kinds of pass, each with the files that follow the scene's text, if it has that. */
    enum Pass {
        COLOR(true, "output", "color.frag"),
        HALO(true, "output", "halo.frag"),
        DEPTH(true, "depth.frag"),
        COUNT(true, "count.frag"),
        COARSE(true, "coarse.frag"),
        CONE(true, "cone.frag"),
        UPSAMPLE(false, "fragment", "world", "view", "output", "upsample.frag"),
        FARTHEST(false, "farthest.frag"),
        TRY_HOOK(false, "fragment", "try-hook.frag");

        final boolean marches;
        private final String files;

        Pass(boolean marches, String... files) {
            this.marches = marches;
            this.files = String.join(" ", files);
        }
    }

    /** Each is a macro in the shaders. */
    enum Option {
        IN_PROXY_BOX,
        STOPS_AT_HOST_DEPTH,

        PLANES_ONLY,
        HAS_SHADOW_MAP,
        HAS_SHADOW_HOOK,
        HAS_SLOPE_BIAS,
        /** The host's writeFragment is in this program. */
        HAS_HOOK,
        /** It is in this program, or in the one that takes this one's results. */
        FOR_HOOK,
        NEEDS_LIGHT
    }

    private Pass pass = Pass.COLOR;
    private final Set<Option> options = EnumSet.noneOf(Option.class);
    private @Nullable Hook hook;
    private @Nullable Hook shadowHook;

    Recipe begin(Pass next) {
        pass = next;
        options.clear();
        hook = null;
        shadowHook = null;
        return this;
    }

    Recipe with(Option option, boolean on) {
        if (on) {
            options.add(option);
        }
        return this;
    }

    Recipe withHook(@Nullable Hook given) {
        hook = given;
        return with(Option.HAS_HOOK, given != null);
    }

    Recipe withShadowHook(@Nullable Hook given) {
        shadowHook = given;
        return with(Option.HAS_SHADOW_HOOK, given != null);
    }

    Pass pass() {
        return pass;
    }

    boolean has(Option option) {
        return options.contains(option);
    }

    Recipe copy() {
        Recipe copy = new Recipe().begin(pass).withHook(hook).withShadowHook(shadowHook);
        copy.options.addAll(options);
        return copy;
    }

    boolean matches(Recipe other) {
        return pass == other.pass
                && options.equals(other.options)
                && haveSameText(hook, other.hook)
                && haveSameText(shadowHook, other.shadowHook);
    }

    private static boolean haveSameText(@Nullable Hook a, @Nullable Hook b) {
        return Objects.equals(a == null ? null : a.glsl(), b == null ? null : b.glsl());
    }

    ProgramText text(Supplier<String> scene) {
        String macros =
                options.stream().map(option -> "#define " + option + "\n").collect(Collectors.joining());
        String marcher = pass.marches
                ? scene.get() + ProgramText.file("fragment", "world", "view", "rays", "host-shadow", "sight")
                : "";
        return ProgramText.of(
                ProgramText.file("fullscreen.vert"),
                macros + marcher + ProgramText.file(pass.files.split(" ", -1)),
                Stream.of(hook, shadowHook).filter(Objects::nonNull).toList());
    }
}
