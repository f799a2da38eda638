package io.isomarch.examples.manual;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.testing.TestGl;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and the docs say only what runs. */
class ManualTest {
    private static final Path FOLDER = Path.of("target", "manual").toAbsolutePath();

    /** What a reader has: the two libraries, what they depend on, and the LWJGL modules that the tutorial lists. */
    private static final Pattern READERS_PATH = Pattern.compile(
            ".*/((core|gl-backend)/target/classes|(isomarch-(core|gl-backend)|joml|asm|jackson-[a-z-]+|jspecify)-\\d[^/]*(?<!-tests)\\.jar"
                    + "|lwjgl(-(opengl|glfw|stb|egl))?-\\d[^/]*)");

    private static final Map<String, List<String>> PICTURES = Map.of(
            "README.md",
            List.of("rock.png"),
            "clay.md",
            List.of("clay-strokes.png"),
            "tutorial.md",
            List.of("tutorial-box.png", "tutorial-composed.png", "tutorial-lit.png"));

    static Stream<Named<Page>> pagesWithSnippets() throws IOException {
        return Page.all().stream().filter(page -> !page.snippets().isEmpty()).map(page -> Named.of(page.name(), page));
    }

    /** Each page is the body of a main method, under the tutorial's imports, in a JVM of its own. */
    @ParameterizedTest
    @MethodSource("pagesWithSnippets")
    void aPageRunsAsWrittenAndDrawsThePicturesThatItShows(Page page) throws IOException, InterruptedException {
        // Only to skip the test on a machine with no driver.
        TestGl.makeCurrent();
        Files.createDirectories(FOLDER);
        List<String> pictures = PICTURES.getOrDefault(page.file().getFileName().toString(), List.of());
        for (String picture : pictures) {
            Files.deleteIfExists(FOLDER.resolve(picture));
        }
        String program = Page.read(Page.ROOT.resolve("docs/tutorial.md")).imports()
                + "public class Manual {\npublic static void main(String[] args) throws Exception {\n"
                + page.snippets() + "}\n}\n";
        run(Files.writeString(FOLDER.resolve(page.name() + ".java"), program));
        for (String picture : pictures) {
            assertThat(meanDifference(
                            FOLDER.resolve(picture),
                            Page.ROOT.resolve("docs/images").resolve(picture)))
                    .as(picture)
                    .isLessThan(2);
        }
    }

    private static void run(Path source) throws IOException, InterruptedException {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> READERS_PATH.matcher(entry.replace('\\', '/')).matches())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Dfile.encoding=UTF-8"));
        if (OS.MAC.isCurrentOs()) {
            command.add("-XstartOnFirstThread");
        }
        command.addAll(List.of("-cp", classPath, source.toString()));
        Path log = FOLDER.resolve("output.log");
        Process process = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, MINUTES) && process.exitValue() == 0)
                    .as(Files.readString(log))
                    .isTrue();
        } finally {
            process.destroy();
        }
    }

    private static double meanDifference(Path a, Path b) throws IOException {
        BufferedImage first = ImageIO.read(a.toFile());
        BufferedImage second = ImageIO.read(b.toFile());
        int width = first.getWidth();
        return IntStream.range(0, 3 * width * first.getHeight())
                .map(i -> {
                    int shift = 8 * (i % 3);
                    int x = i / 3 % width;
                    int y = i / 3 / width;
                    return Math.abs((first.getRGB(x, y) >> shift & 0xff) - (second.getRGB(x, y) >> shift & 0xff));
                })
                .average()
                .orElseThrow();
    }

    @Test
    void everyExcerptStandsInItsFile() throws IOException {
        List<Page.Excerpt> excerpts =
                Page.all().stream().flatMap(page -> page.excerpts().stream()).toList();
        assertThat(excerpts).isNotEmpty();
        for (Page.Excerpt excerpt : excerpts) {
            assertThat(lines(Files.readString(excerpt.source())))
                    .as("%s", excerpt.source())
                    .containsSubsequence(lines(excerpt.code()));
        }
    }

    private static List<String> lines(String code) {
        return code.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    @Test
    void everyLinkAndPictureExists() throws IOException {
        for (Page page : Page.all()) {
            for (Page.Link link : page.links()) {
                assertThat(link.target()).as("a link in %s", page.file()).exists();
                if (link.anchor() != null) {
                    assertThat(Page.read(link.target()).anchors())
                            .as("a link in %s", page.file())
                            .contains(link.anchor());
                }
            }
        }
    }
}
