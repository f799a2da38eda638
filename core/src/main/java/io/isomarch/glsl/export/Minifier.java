package io.isomarch.glsl.export;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Shrinks generated GLSL: no comments or spare spaces, short names and numbers, and declarations run together. */
final class Minifier {
    private static final Pattern TOKEN = Pattern.compile("\\d+\\.\\d+(e-?\\d+)?|\\.?\\w+|\\+\\+|\\S");
    private static final Set<String> TYPES = Set.of("float", "int", "uint", "bool", "vec2", "vec3", "uvec3");

    /** Short of the marcher's global names: a local could hide one, but a function could not take it. */
    private static final String LETTERS = "abcdghijklmnpqrstuwxyzABCDEFGHIJKLMNOPQRSUVWXYZ";

    private final Map<String, String> names = new HashMap<>(Map.of("f", "f"));
    private final StringBuilder text = new StringBuilder();

    /** What stood before each parenthesis that is open. */
    private final Deque<String> callers = new ArrayDeque<>();

    /** The type of the declaration that the last statement was, if it was one. */
    private String lastDeclared = "";

    private Minifier() {}

    /** The function {@code f} keeps its name. */
    static String minified(String glsl) {
        List<String> tokens = TOKEN.matcher(glsl.replaceAll("//.*", ""))
                .results()
                .map(MatchResult::group)
                .toList();
        Minifier minifier = new Minifier();
        for (int i = 0; i < tokens.size(); i++) {
            minifier.add(
                    i > 0 ? tokens.get(i - 1) : "}", tokens.get(i), i + 1 < tokens.size() ? tokens.get(i + 1) : "");
        }
        return minifier.text.toString();
    }

    private void add(String before, String token, String after) {
        if (callers.isEmpty() && ";{}".contains(before)) {
            boolean continues = before.equals(";") && token.equals(lastDeclared);
            lastDeclared = TYPES.contains(token) ? token : "";
            if (continues) {
                text.setCharAt(text.length() - 1, ',');
                return;
            }
        }
        if (token.equals("(")) {
            callers.push(before);
        } else if (token.equals(")")) {
            callers.pop();
        } else if (TYPES.contains(before)) {
            names.putIfAbsent(token, name(names.size() - 1));
        }
        if (token.matches("\\d+\\..*")) {
            boolean converted = callers.stream().limit(1).anyMatch(caller -> caller.matches("(vec|mat)\\d"))
                    && ",)".contains(after)
                    && text.substring(text.length() - 2).matches(".[(,]|[(,]-");
            append(number(new BigDecimal(token), converted));
        } else {
            append(names.getOrDefault(token, token));
        }
    }

    /** A letter and then digits, which is no word of GLSL's. */
    private static String name(int index) {
        int round = index / LETTERS.length();
        return LETTERS.charAt(index % LETTERS.length()) + (round == 0 ? "" : Integer.toString(round - 1));
    }

    private void append(String token) {
        char last = text.isEmpty() ? ';' : text.charAt(text.length() - 1);
        char first = token.charAt(0);
        boolean oneWord = Character.isLetterOrDigit(last) && Character.isLetterOrDigit(first);
        text.append(oneWord || (last == first && (last == '-' || last == '+')) ? " " : "")
                .append(token);
    }

    /** The shortest literal for a number. Where a constructor will convert it, that may be an int. */
    static String number(BigDecimal value, boolean converted) {
        BigDecimal exact = value.stripTrailingZeros();
        String plain = exact.toPlainString().replaceFirst("^(-?)0\\.", "$1.");
        plain = plain.contains(".") || converted ? plain : plain + ".";
        String scientific = exact.unscaledValue() + "e" + -exact.scale();
        return scientific.length() < plain.length() || exact.abs().doubleValue() > Integer.MAX_VALUE
                ? scientific
                : plain;
    }
}
