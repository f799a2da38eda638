package io.isomarch.glsl.text;

import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Assembles a shader from named chunks. A chunk is a {@code .glsl} file or generated text, and declares the chunks that
 * it needs on lines of their own:
 *
 * <pre>{@code
 * #include <index>
 * #include <shadow> if SHADOWS
 * #include <shade> unless DEBUG_VIEW
 * }</pre>
 *
 * <p>Each chunk stands once, after those that it needs. A condition is a macro that was defined here, and not as 0.
 */
public final class ShaderBuilder {
    /** A chunk's declaration of a uniform, which has a line to itself. */
    public record Uniform(String type, String name, String declaration) {}

    private final Function<String, @Nullable InputStream> folder;
    private final Map<String, Supplier<String>> generated = new HashMap<>();
    private final Set<String> conditions = new HashSet<>();
    private final Set<String> included = new HashSet<>();
    private final StringBuilder text = new StringBuilder();
    private Function<Uniform, String> declare = Uniform::declaration;

    /** The folder opens the caller's own files by name, or gives null. Those of this package come after them. */
    public ShaderBuilder(Function<String, @Nullable InputStream> folder) {
        this.folder = folder;
    }

    public ShaderBuilder define(String macro, int value) {
        if (value != 0) {
            conditions.add(macro);
        }
        text.append("#define " + macro + " " + value + "\n");
        return this;
    }

    /** Gives a chunk's text, in place of any file. It is asked for only if the chunk is needed. */
    public ShaderBuilder provide(String name, Supplier<String> source) {
        generated.put(name, source);
        return this;
    }

    /** For a shader that has no program to set its uniforms, and declares them in some other way. */
    public ShaderBuilder uniforms(Function<Uniform, String> declare) {
        this.declare = declare;
        return this;
    }

    /** Appends a chunk, after what it needs. */
    public ShaderBuilder include(String name) {
        if (included.add(name)) {
            Map<Boolean, List<String>> lines =
                    source(name).lines().collect(Collectors.partitioningBy(line -> line.startsWith("#include ")));
            Objects.requireNonNull(lines.get(true)).forEach(this::require);
            for (String line : Objects.requireNonNull(lines.get(false))) {
                text.append(line.startsWith("uniform ") ? declare.apply(uniform(line)) : line)
                        .append('\n');
            }
        }
        return this;
    }

    public String text() {
        return text.toString();
    }

    private String source(String name) {
        Supplier<String> source = generated.get(name);
        if (source != null) {
            return source.get();
        }
        InputStream own = folder.apply(name + ".glsl");
        return own == null ? Sources.read(name) : Sources.read(own);
    }

    private void require(String directive) {
        List<String> words = words(directive, " <>");
        if (words.size() == 2 || words.get(2).equals("if") == conditions.contains(words.get(3))) {
            include(words.get(1));
        }
    }

    private static Uniform uniform(String declaration) {
        List<String> words = words(declaration, " [,;");
        int type = words.get(1).equals("highp") ? 2 : 1;
        return new Uniform(words.get(type), words.get(type + 1), declaration);
    }

    private static List<String> words(String line, String separators) {
        return Collections.list(new StringTokenizer(line, separators)).stream()
                .map(String.class::cast)
                .toList();
    }
}
