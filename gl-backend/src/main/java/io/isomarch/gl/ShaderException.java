package io.isomarch.gl;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A shader that the driver refused. The message holds the driver's log, then the source with line numbers. */
public final class ShaderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ShaderException(String log, String source) {
        super("The driver refused a shader:\n" + log.strip() + "\n\n" + numbered(source));
    }

    private static String numbered(String source) {
        List<String> lines = source.lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> String.format(Locale.ROOT, "%4d  %s", i + 1, lines.get(i)))
                .collect(Collectors.joining("\n"));
    }
}
