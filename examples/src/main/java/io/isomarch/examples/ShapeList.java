package io.isomarch.examples;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** The text of {@code docs/shapes.md}, in which each line {@code = name | code | note} is an example. */
final class ShapeList {
    private static final String MARK = "= ";

    private static final String SOURCE = """
            import static io.isomarch.shape.Patterns.*;
            import static io.isomarch.shape.Shapes.*;
            import static io.isomarch.shape.Shapes2D.*;
            import io.isomarch.expr.*;
            import io.isomarch.shape.*;
            import java.util.List;
            import org.joml.*;

            public class Listed {
                public static List<Object> all() {
                    return List.of(%s);
                }
            }
            """;

    /** One line of code, and the name of its picture. */
    record Example(String name, String code, String note) {
        static Example parse(String line) {
            String[] cells = line.substring(MARK.length()).split("\\|", 3);
            return new Example(cells[0].strip(), cells[1].strip(), cells[2].strip());
        }

        String picture() {
            return "images/shapes/" + name + ".png";
        }
    }

    private final List<String> lines;

    ShapeList() throws IOException {
        try (InputStream text = Objects.requireNonNull(ShapeList.class.getResourceAsStream("shapes.txt"))) {
            lines = new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
        }
    }

    List<Example> examples() {
        return lines.stream()
                .filter(line -> line.startsWith(MARK))
                .map(Example::parse)
                .toList();
    }

    /** Each run of examples becomes a table. */
    String markdown() {
        StringBuilder page = new StringBuilder();
        boolean inTable = false;
        for (String line : lines) {
            if (line.startsWith(MARK)) {
                Example example = Example.parse(line);
                page.append(inTable ? "" : "| Picture | Code |\n|---|---|\n");
                page.append("| ![%s](%s) | `%s`%s |\n"
                        .formatted(
                                example.name,
                                example.picture(),
                                example.code,
                                example.note.isEmpty() ? "" : "<br>" + example.note));
            } else {
                page.append(line).append('\n');
            }
            inTable = line.startsWith(MARK);
        }
        return page.toString();
    }

    /** Compiles the examples in a folder and runs them. Each gives a shape or an implicit solid. */
    List<?> evaluate(Path folder) throws IOException, ReflectiveOperationException {
        Path source = Files.createDirectories(folder).resolve("Listed.java");
        Files.writeString(
                source, SOURCE.formatted(examples().stream().map(Example::code).collect(Collectors.joining(",\n"))));
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()) != 0) {
            throw new IllegalStateException("an example in shapes.txt does not compile");
        }
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, ShapeList.class.getClassLoader())) {
            return (List<?>) loader.loadClass("Listed").getMethod("all").invoke(null);
        }
    }
}
