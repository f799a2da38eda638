package io.isomarch.gl;

import io.isomarch.glsl.text.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The whole text of a program.
 *
 * @param fragments our fragment shader, then one for each hook: apart, a hook keeps its own macros and line numbers
 * @param renamed our global names that a hook uses too, and that have a prefix in our text
 * @param hookNames the names in the hooks, among which are their outputs
 */
record ProgramText(String vertex, List<String> fragments, Set<String> renamed, Set<String> hookNames) {
    private static final String VERSION = "#version 330 core\n";
    private static final Pattern HEADER_LINE =
            Pattern.compile("^[ \\t]*#[ \\t]*(version|extension)\\b[^\\n]*", Pattern.MULTILINE);
    private static final Set<String> SHARED_WITH_HOOKS = Set.of("main", "Fragment", "writeFragment", "sunVisibility");

    /** Our own sources come without a version line. */
    static ProgramText of(String vertex, String fragment, List<Hook> hooks) {
        Set<String> hookNames = new TreeSet<>();
        hooks.forEach(hook -> hookNames.addAll(GlslNames.in(hook.glsl())));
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
    private static String shaderOf(Hook hook) {
        Matcher matcher = HEADER_LINE.matcher(hook.glsl());
        String header = matcher.results().map(line -> line.group() + "\n").collect(Collectors.joining());
        return (header.contains("version") ? "" : VERSION) + header + file("fragment") + ShaderException.FIRST_LINE
                + "\n" + matcher.replaceAll("") + "\n";
    }

    /** Files of this package, by their names without the ending. */
    static String file(String... names) {
        return Stream.of(names)
                .map(name -> Sources.read(ProgramText.class.getResourceAsStream(name + ".glsl")))
                .collect(Collectors.joining());
    }
}
