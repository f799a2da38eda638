package io.isomarch;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.testing.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The interfaces permit classes of other packages, which javac allows only while it compiles a named module. */
class SealingTest {
    private static final String IMPORTS =
            "import io.isomarch.expr.*; import io.isomarch.query.*; import io.isomarch.scene.*; import io.isomarch.shape.*;\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"--class-path", "--module-path"})
    void aProgramCanUseTheInterfaces(String path) throws IOException {
        String program = """
                public class User { public static void main(String[] args) {
                    Shape ball = Shapes.sphere(Param.of("r", 1, 0, 2)).material(Material.color(0));
                    Scene scene = Scene.of(ball.union(Shapes2D.circle(0.1).extrude(0.1), Blend.smooth(0.1)));
                    var copy = new io.isomarch.store.SceneReceiver();
                    copy.apply(io.isomarch.store.SceneSender.of(scene).changes());
                    System.out.println(Shape.class.getModule().isNamed() + " " + Field.of(copy.scene()).distance(3, 0, 0));
                } }""";
        assertThat(run(path, program)).contains(path.equals("--module-path") + " 2.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--class-path", "--module-path"})
    void noProgramCanImplementThem(String path) throws IOException {
        List<String> types = List.of(
                ("Value Scalar Param Vec2 Vec3 Condition Shape Combinable Deformable Shape2D Implicit Material Blend Fold"
                                + " Scene SceneObject")
                        .split(" ", -1));
        String errors = run(
                path,
                types.stream()
                        .map(type -> "abstract class My" + type + " implements " + type + " {}\n")
                        .collect(Collectors.joining()));
        assertThat(types).allSatisfy(type -> assertThat(errors).contains("sealed class: " + type + " "));
    }

    private String run(String path, String program) throws IOException {
        String libraries = Stream.of(Jvm.CLASS_PATH.split(File.pathSeparator, -1))
                .filter(entry -> entry.matches(".*[/\\\\](classes|(joml|asm|jackson-[a-z-]+|jspecify)-\\d[^/]*)"))
                .collect(Collectors.joining(File.pathSeparator));
        Path source = Files.writeString(folder.resolve("User.java"), IMPORTS + program);
        return Jvm.output(
                "-Duser.language=en",
                path,
                libraries,
                "--add-modules=" + (path.equals("--module-path") ? "io.isomarch.core" : "java.base"),
                source.toString());
    }
}
