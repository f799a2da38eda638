package io.isomarch.gl.program;

import io.isomarch.glsl.text.SceneShader;
import io.isomarch.glsl.text.ShaderBuilder;
import io.isomarch.plan.KindGroup;
import io.isomarch.plan.LonePart;
import io.isomarch.plan.Plan;
import io.isomarch.plan.layout.ObjectHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole text of a program. All shader text of this module is put together here.
 *
 * @param fragments our fragment shader, then one for each hook, so that a hook keeps its own macros and line numbers
 * @param renamed our global names that a hook uses too, and that have a prefix in our text
 * @param hookNames the names in the hooks, among which are their outputs
 */
record ProgramText(String vertex, List<String> fragments, Set<String> renamed, Set<String> hookNames) {
    static final String LIGHT_BLOCK = "IsomarchLights";

    private static final String VERSION = "#version 330 core\n";
    private static final Pattern HEADER_LINE =
            Pattern.compile("^[ \\t]*#[ \\t]*(version|extension)\\b[^\\n]*", Pattern.MULTILINE);
    private static final Set<String> SHARED_WITH_HOOKS =
            Set.of("main", "Fragment", "writeFragment", "sunVisibility", "lampVisibility");

    static ProgramText of(ProgramKey key, Plan plan, DebugMode debug, @Nullable LonePart lone) {
        String hook = key.hook();
        String shadowHook = key.shadowHook();
        if (hook != null && shadowHook != null) {
            // Both may hold a copy of the host's own library. Its uniforms are shared, but a program has each function
            // once.
            Set<String> twice = GlslNames.functionsIn(hook);
            twice.retainAll(GlslNames.functionsIn(shadowHook));
            shadowHook = GlslNames.rename(
                    shadowHook,
                    twice.stream()
                            .filter(name -> name.equals("writeFragment") || !SHARED_WITH_HOOKS.contains(name))
                            .collect(Collectors.toSet()),
                    "isomarchShadow_");
            hook = GlslNames.rename(
                    hook,
                    twice.stream().filter(name -> name.endsWith("Visibility")).collect(Collectors.toSet()),
                    "isomarchHook_");
        }
        List<String> hooks =
                Stream.of(hook, shadowHook).filter(Objects::nonNull).toList();
        return of(
                builder(key, plan, debug, lone).include(key.shader().vertex()).text(),
                builder(key, plan, debug, lone).include(key.shader().chunk()).text(),
                hooks);
    }

    private static ShaderBuilder builder(ProgramKey key, Plan plan, DebugMode debug, @Nullable LonePart lone) {
        ShaderBuilder shader =
                builder().provide("object-header", ObjectHeader.LAYOUT::glsl).uniforms(ProgramText::declare);
        for (ProgramKey.Option option : ProgramKey.Option.values()) {
            define(shader, option.name(), key.has(option));
        }
        define(shader, "HAS_HOOK", key.hook() != null);
        Set<String> shadowNames = key.shadowHook() == null ? Set.of() : GlslNames.in(key.shadowHook());
        define(shader, "HAS_LAMP_HOOK", shadowNames.contains("lampVisibility"));
        define(
                shader,
                "HAS_SUN_HOOK",
                key.shadowHook() != null
                        && (shadowNames.contains("sunVisibility") || !shadowNames.contains("lampVisibility")));
        boolean knowsAll = !key.has(ProgramKey.Option.TRANSPARENT_KINDS_ONLY);
        shader.define("KNOWS_ALL_KINDS", knowsAll ? 1 : 0);
        shader.define("SKY_PROBES", 1);
        if (key.has(ProgramKey.Option.LONE)) {
            SceneShader.prepare(shader, plan, Objects.requireNonNull(lone));
        } else if (key.shader().marches()) {
            define(shader, "DEBUG_VIEW", debug != DebugMode.NONE);
            define(shader, debug + "_VIEW", debug != DebugMode.NONE);
            KindGroup group = key.group();
            SceneShader.prepare(
                    shader,
                    plan.scene().lighting(),
                    group != null
                            ? group.kinds()
                            : plan.objects().kinds().stream()
                                    .filter(kind -> knowsAll || kind.isTransparent())
                                    .toList());
        }
        return shader;
    }

    private static String declare(ShaderBuilder.Uniform uniform) {
        return uniform.name().equals("lights")
                ? "layout(std140) uniform " + LIGHT_BLOCK
                        + " { vec4 vectors[4 * MAX_LIGHTS]; } isomarchLights;\n#define lights isomarchLights.vectors"
                : uniform.declaration();
    }

    /** Differs wherever the lighting or the debug view changes the scene's text. */
    @SuppressWarnings("EnumOrdinal")
    static long variant(Plan plan, DebugMode debug) {
        return debug == DebugMode.NONE ? (long) SceneShader.variant(plan.scene().lighting()) << 3 : debug.ordinal();
    }

    private static void define(ShaderBuilder shader, String macro, boolean on) {
        if (on) {
            shader.define(macro, 1);
        }
    }

    /** Our own sources come without a version line. They are rewritten only where a hook uses one of their names. */
    static ProgramText of(String vertex, String fragment, List<String> hooks) {
        Set<String> hookNames = new TreeSet<>();
        hooks.forEach(hook -> hookNames.addAll(GlslNames.in(hook)));
        Set<String> renamed = new TreeSet<>();
        if (!hooks.isEmpty()) {
            renamed.addAll(GlslNames.declaredIn(vertex + fragment));
            renamed.retainAll(hookNames);
            renamed.removeAll(SHARED_WITH_HOOKS);
        }
        List<String> fragments = new ArrayList<>(List.of(VERSION + GlslNames.rename(fragment, renamed)));
        hooks.forEach(hook -> fragments.add(shaderOf(hook)));
        return new ProgramText(VERSION + GlslNames.rename(vertex, renamed), fragments, renamed, hookNames);
    }

    /** Version and extension lines must stand before the struct that we add. */
    private static String shaderOf(String hook) {
        Matcher matcher = HEADER_LINE.matcher(hook);
        String header = matcher.results().map(line -> line.group() + "\n").collect(Collectors.joining());
        return (header.contains("version") ? "" : VERSION) + header + chunk("fragment") + LinkException.FIRST_LINE
                + "\n" + matcher.replaceAll("") + "\n";
    }

    static ShaderBuilder builder() {
        return new ShaderBuilder(name -> ProgramText.class.getResourceAsStream(name));
    }

    static String chunk(String name) {
        return builder().include(name).text();
    }
}
