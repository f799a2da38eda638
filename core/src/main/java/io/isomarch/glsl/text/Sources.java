package io.isomarch.glsl.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hand-written GLSL files. */
public final class Sources {
    private Sources() {}

    /** A file of this package, by its name without the ending. */
    public static String read(String name) {
        return read(Sources.class.getResourceAsStream(name + ".glsl"));
    }

    /** Reads and closes a resource, with the same line ends whatever checked it out. */
    public static String read(@Nullable InputStream resource) {
        try (InputStream in = Objects.requireNonNull(resource, "a shader file is missing from the jar")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n") + "\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
