package io.isomarch.gl.headless;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.gl.Camera;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.gl.window.Viewer;
import io.isomarch.scene.Scene;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a program lacks, be it a context, a module of LWJGL or room on the disk, is an exception that names it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It takes EGL away, and limits files with a shell")
class MissingPartsTest {
    private static final Path JDK = Path.of(System.getProperty("java.home"));

    /** LWJGL would otherwise find natives that an earlier run has unpacked. */
    @TempDir
    Path natives;

    @BeforeEach
    void requireADriver() {
        TestGl.makeCurrent();
    }

    private String without(String jars) {
        String path = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.matches(".*/lwjgl-" + jars + "\\.jar"))
                .collect(Collectors.joining(File.pathSeparator));
        return ChildJvm.run(
                        Map.of(),
                        JDK,
                        List.of(
                                "-Dorg.lwjgl.system.SharedLibraryExtractPath=" + natives,
                                "-cp",
                                path,
                                Runners.class.getName()))
                .output();
    }

    @Test
    void onlyFilesNeedStbAndOnlyWindowsGlfw() {
        for (String jars : List.of("(stb|glfw)-[^/]*", "(stb|glfw)-[^/]*natives[^/]*")) {
            assertThat(without(jars))
                    .contains("render: 8", "needs org.lwjgl:lwjgl-stb", "needs org.lwjgl:lwjgl-glfw")
                    .doesNotContain("Exception in thread");
        }
    }

    @Test
    void aMissingEglModuleIsNamedAndTheDriverIsNotBlamed() {
        assertThat(without("egl-[^/]*")).contains("needs org.lwjgl:lwjgl-egl").doesNotContain("driver");
    }

    private static void attempt(String what, Callable<Object> call) {
        try {
            System.out.println(what + ": " + call.call());
        } catch (Exception e) {
            System.out.println(what + ": " + e.getMessage());
        }
    }

    public static final class Runners {
        public static void main(String[] args) {
            attempt("render", () -> Headless.render(Scene.of(sphere(1)), 8, 8).width());
            attempt("file", () -> {
                Picture.of(1, 1, new byte[4]).writePng(Path.of("target", "one.png"));
                return "written";
            });
            attempt("window", () -> {
                Viewer.show(Scene.of(sphere(1)));
                return "shown";
            });
        }
    }

    @Test
    void withNoContextEveryCallThrowsAndTheJvmLives() {
        ChildJvm.Result result = ChildJvm.run(Map.of(), NoContext.class);
        assertThat(result.exitCode()).as(result.output()).isZero();
        assertThat(result.output().lines().filter(line -> line.contains("no OpenGL context is current")))
                .as(result.output())
                .hasSize(10);
    }

    public static final class NoContext {
        public static void main(String[] args) {
            Scene scene = Scene.of(sphere(1));
            attempt("before any", () -> Offscreen.create(4, 4));
            attempt("renderer", () -> Renderer.create(scene));
            HeadlessContext context = HeadlessContext.create();
            Offscreen target = Offscreen.create(4, 4);
            Headless runner = Headless.inCurrentContext(scene);
            context.close();
            List<Runnable> calls = List.of(
                    () -> Offscreen.create(4, 4),
                    target::bind,
                    () -> target.clear(0),
                    target::read,
                    target::close,
                    () -> runner.render(new Camera(), 4, 4),
                    () -> runner.renderer().prepare(),
                    runner::close);
            calls.forEach(call -> attempt("afterwards", () -> {
                call.run();
                return "no exception";
            }));
        }
    }

    @Test
    void aPictureThatCannotBeWrittenWholeLeavesTheOldFile(@TempDir Path folder)
            throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("picture.png"), "the old picture");
        // A limit on the size of files stands in for a full disk.
        Process child = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f 4096; exec \"$@\"",
                        "-",
                        JDK.resolve("bin/java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        NoisyPicture.class.getName(),
                        file.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(child.getInputStream()).asString(StandardCharsets.UTF_8).contains("cannot write " + file);
        child.waitFor();
        assertThat(file).hasContent("the old picture");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    public static final class NoisyPicture {
        public static void main(String[] args) throws IOException {
            byte[] noise = new byte[4 * 1100 * 1100];
            new Random(1).nextBytes(noise);
            Picture.of(1100, 1100, noise).writePng(Path.of(args[0]));
        }
    }
}
