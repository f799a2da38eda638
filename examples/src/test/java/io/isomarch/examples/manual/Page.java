package io.isomarch.examples.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One page of the manual. A Java block is a snippet to run, unless a comment on the line before says otherwise. */
record Page(Path file, String text) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern BLOCK =
            Pattern.compile("(?:<!-- (imports|from: (\\S+)) -->\n)?```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("(?:]\\(|src=\")(?!https?:)([^)\"#]*)(?:#([^)\"]*))?");

    /** Lines of a source file. */
    record Excerpt(Path source, String code) {}

    /** The anchor is null for a link to a whole file. */
    record Link(Path target, String anchor) {}

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>(List.of(read(ROOT.resolve("README.md"))));
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            for (Path file : files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(read(file));
            }
        }
        return pages;
    }

    static Page read(Path file) throws IOException {
        return new Page(file, Files.readString(file).replace("\r\n", "\n"));
    }

    String name() {
        return file.getFileName().toString().replaceAll("\\W", "_");
    }

    String snippets() {
        return blocks(null);
    }

    String imports() {
        return blocks("imports");
    }

    private String blocks(String mark) {
        return BLOCK.matcher(text)
                .results()
                .filter(block -> Objects.equals(block.group(1), mark))
                .map(block -> block.group(3))
                .collect(Collectors.joining());
    }

    List<Excerpt> excerpts() {
        return BLOCK.matcher(text)
                .results()
                .filter(block -> block.group(2) != null)
                .map(block -> new Excerpt(ROOT.resolve(block.group(2)), block.group(3)))
                .toList();
    }

    List<Link> links() {
        Matcher links = LINK.matcher(text.replaceAll("(?s)```.*?```", ""));
        return links.results()
                .map(link ->
                        new Link(link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1)), link.group(2)))
                .toList();
    }

    List<String> anchors() {
        return text.lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
