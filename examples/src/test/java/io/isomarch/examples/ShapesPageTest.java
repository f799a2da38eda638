package io.isomarch.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.shape.Blend;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Fold;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShapesPageTest {
    private static final Path DOCS = Path.of("..", "docs");

    @Test
    void thePageIsCurrentAndHasEveryPicture() throws IOException {
        ShapeList list = new ShapeList();
        assertThat(DOCS.resolve("shapes.md"))
                .usingCharset(StandardCharsets.UTF_8)
                .hasContent(list.markdown());
        assertThat(list.examples())
                .allSatisfy(
                        example -> assertThat(DOCS.resolve(example.picture())).isNotEmptyFile());
    }

    @Test
    void everyFunctionHasAnExample() throws IOException {
        String code =
                new ShapeList().examples().stream().map(ShapeList.Example::code).collect(Collectors.joining(" "));
        assertThat(Stream.of(
                                Shapes.class,
                                Shapes2D.class,
                                Shape.class,
                                Shape2D.class,
                                Blend.class,
                                Fold.class,
                                Custom.class,
                                Implicit.class)
                        .flatMap(type -> Stream.of(type.getMethods()))
                        .filter(method ->
                                method.getDeclaringClass() != Object.class && method.getReturnType() != Optional.class)
                        .map(Method::getName))
                .allMatch(name -> code.contains(name + "("));
    }

    @Test
    void everyExampleRunsAndDeclaresNothingFalse(@TempDir Path folder) throws Exception {
        ShapeList list = new ShapeList();
        assertThat(list.evaluate(folder))
                .hasSameSizeAs(list.examples())
                .filteredOn(Shape.class::isInstance)
                .allSatisfy(shape -> assertThat(Custom.check((Shape) shape)).isEmpty());
    }
}
