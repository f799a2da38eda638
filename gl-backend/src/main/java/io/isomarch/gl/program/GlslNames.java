package io.isomarch.gl.program;

import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds and changes names in GLSL, so that a host's text and ours can share a program. */
public final class GlslNames {
    private static final Pattern COMMENT = Pattern.compile("//[^\\n]*|/\\*.*?\\*/", Pattern.DOTALL);
    private static final Pattern DIRECTIVE = Pattern.compile("^\\s*(#|precision\\b)[^\\n]*", Pattern.MULTILINE);
    private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*");
    private static final Pattern MEMBER = Pattern.compile("\\.\\s*([A-Za-z_]\\w*)");

    private static final Pattern DEFINED = Pattern.compile("\\b([A-Za-z_]\\w*)\\s*\\([^()]*\\)\\s*\\{");

    /** A name after a type or a comma, and before what may follow a declared name. */
    private static final Pattern DECLARED =
            Pattern.compile("(?:(?<=[\\w\\]])\\s+|,\\s*)([A-Za-z_]\\w*)\\s*(?=[;,=(\\[{])");

    private static final String PREFIX = "isomarch_";

    private GlslNames() {}

    public static Set<String> in(String glsl) {
        return NAME.matcher(COMMENT.matcher(glsl).replaceAll(" "))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The names that follow a dot, as a struct's members do. */
    public static Set<String> membersIn(String glsl) {
        return MEMBER.matcher(COMMENT.matcher(glsl).replaceAll(" "))
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }

    /** The names of the global variables, functions and structs. */
    static Set<String> declaredIn(String glsl) {
        String code = DIRECTIVE.matcher(COMMENT.matcher(glsl).replaceAll(" ")).replaceAll("");
        StringBuilder outermost = new StringBuilder();
        int depth = 0;
        for (int i = 0; i < code.length(); i++) {
            char c = code.charAt(i);
            depth -= c == ')' || c == '}' || c == ']' ? 1 : 0;
            if (depth == 0) {
                outermost.append(c);
            }
            depth += c == '(' || c == '{' || c == '[' ? 1 : 0;
        }
        return DECLARED.matcher(outermost)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The functions that some text defines. */
    static Set<String> functionsIn(String glsl) {
        Set<String> functions = declaredIn(glsl);
        functions.retainAll(DEFINED.matcher(COMMENT.matcher(glsl).replaceAll(" "))
                .results()
                .map(match -> match.group(1))
                .toList());
        return functions;
    }

    /** Puts a prefix before each use of the given names. */
    static String rename(String glsl, Set<String> names) {
        return rename(glsl, names, PREFIX);
    }

    static String rename(String glsl, Set<String> names, String prefix) {
        if (names.isEmpty()) {
            return glsl;
        }
        Matcher matcher = NAME.matcher(glsl);
        return matcher.replaceAll(match -> names.contains(match.group()) ? prefix + "$0" : "$0");
    }
}
