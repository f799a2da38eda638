package io.isomarch.glsl.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Drops the paragraphs of a shader that hold only functions and uniforms which nothing else names. */
final class DeadText {
    private static final Pattern COMMENT = Pattern.compile("//.*");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern FUNCTION = Pattern.compile("\\w+ (\\w+)\\(.*");
    private static final Pattern UNIFORMS = Pattern.compile("uniform \\w+ ([\\w, ]+)(\\[.*])?;\\s*");

    /** @param declared empty for a paragraph that must stay */
    private record Paragraph(String text, Set<String> words, Set<String> declared) {}

    private DeadText() {}

    static String dropped(String glsl) {
        List<Paragraph> paragraphs = Pattern.compile("\n\n+")
                .splitAsStream(glsl)
                .map(DeadText::parse)
                .collect(Collectors.toCollection(ArrayList::new));
        Map<String, Integer> mentions = new HashMap<>(Map.of("main", 1, "mainImage", 1));
        paragraphs.forEach(paragraph -> paragraph.words.forEach(word -> mentions.merge(word, 1, Integer::sum)));
        // GLSL declares before it uses, so one pass from the end finds all.
        for (int i = paragraphs.size() - 1; i >= 0; i--) {
            Set<String> declared = paragraphs.get(i).declared;
            if (!declared.isEmpty() && declared.stream().allMatch(name -> mentions.getOrDefault(name, 0) == 1)) {
                paragraphs.remove(i).words.forEach(word -> mentions.merge(word, -1, Integer::sum));
            }
        }
        return paragraphs.stream().map(Paragraph::text).collect(Collectors.joining("\n\n", "", "\n"));
    }

    private static Paragraph parse(String text) {
        String code = COMMENT.matcher(text).replaceAll("");
        Set<String> declared = new HashSet<>();
        boolean whole = count(code, "{") == count(code, "}") && count(code, "#if") == count(code, "#endif");
        for (String line :
                code.lines().filter(line -> line.matches("(\\w|#define).*")).toList()) {
            Matcher function = FUNCTION.matcher(line);
            Matcher uniforms = UNIFORMS.matcher(line);
            if (function.matches()) {
                declared.add(function.group(1));
            } else if (uniforms.matches()) {
                declared.addAll(List.of(uniforms.group(1).split(", ")));
            } else {
                whole = false;
            }
        }
        return new Paragraph(
                text,
                WORD.matcher(code).results().map(MatchResult::group).collect(Collectors.toSet()),
                whole ? declared : Set.of());
    }

    private static long count(String text, String part) {
        return Pattern.compile(part, Pattern.LITERAL).matcher(text).results().count();
    }
}
