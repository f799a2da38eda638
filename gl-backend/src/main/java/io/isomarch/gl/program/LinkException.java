package io.isomarch.gl.program;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A program that did not compile or link. The renderer passes its message on in a {@code ShaderException}. */
public final class LinkException extends RuntimeException {
    /** After this line the driver counts from 1 again. */
    static final String FIRST_LINE = "#line 1";

    private static final long serialVersionUID = 1;

    LinkException(String log, List<String> sources) {
        super("The driver refused a shader:\n" + log.strip()
                + sources.stream().map(LinkException::numbered).collect(Collectors.joining()));
    }

    private static String numbered(String source) {
        List<String> all = source.lines().toList();
        List<String> lines = all.subList(all.indexOf(FIRST_LINE) + 1, all.size());
        return IntStream.range(0, lines.size())
                .mapToObj(i -> String.format(Locale.ROOT, "%4d  %s", i + 1, lines.get(i)))
                .collect(Collectors.joining("\n", "\n\n", ""));
    }
}
