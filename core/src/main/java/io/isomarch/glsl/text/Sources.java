package io.isomarch.glsl.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hand-written GLSL files. */
public final class Sources {
    private Sources() {}

    /** A file of this package, by its name without the ending. */
    public static String read(String name) {
        return read(Objects.requireNonNull(
                Sources.class.getResourceAsStream(name + ".glsl"), () -> "no shader chunk is named " + name));
    }

    /** Reads and closes a resource, with the same line ends whatever checked it out. */
    public static String read(@Nullable InputStream resource) {
        try (InputStream in = Objects.requireNonNull(resource, "a shader file is missing from the jar")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n") + "\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fills each {@code ${name}} of a template, in one pass, so that no value is itself searched. */
    public static String fill(String template, Map<String, String> values) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (int start = template.indexOf("${"); start >= 0; start = template.indexOf("${", done)) {
            int end = template.indexOf('}', start);
            String name = template.substring(start + 2, end);
            text.append(template, done, start).append(Objects.requireNonNull(values.get(name), name));
            done = end + 1;
        }
        return text.append(template, done, template.length()).toString();
    }

    /** The function that hashes a cell of noise, under a name. */
    public static String hash(String name) {
        return fill(read("hash"), Map.of("name", name));
    }
}
