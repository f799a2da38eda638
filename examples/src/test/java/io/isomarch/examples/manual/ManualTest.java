package io.isomarch.examples.manual;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.testing.TestGl;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** The README and the docs say only what runs. */
class ManualTest {
    private static final Path FOLDER = Path.of("target", "manual").toAbsolutePath();

    @Test
    void everySnippetRunsAndDrawsThePictureThatIsShown() throws IOException, InterruptedException {
        TestGl.makeCurrent();
        Files.createDirectories(FOLDER);
        Path source = Files.writeString(FOLDER.resolve("Manual.java"), program());
        String classPath = System.getProperty("java.class.path") + File.pathSeparator + FOLDER;
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-proc:none", "-encoding", "UTF-8", "-cp", classPath, source.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();

        // In a JVM of its own, so that the files that the snippets write land in that folder.
        Path log = FOLDER.resolve("output.log");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp", classPath, "Manual")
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
        for (String picture : List.of("rock.png", "tutorial-box.png", "tutorial-composed.png", "tutorial-lit.png")) {
            assertThat(meanDifference(
                            FOLDER.resolve(picture),
                            Page.ROOT.resolve("docs/images").resolve(picture)))
                    .as(picture)
                    .isLessThan(2);
        }
    }

    private static String program() throws IOException {
        StringBuilder methods = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (Page page : Page.all()) {
            methods.append("static void %s() throws Exception {\n%s}\n".formatted(page.name(), page.snippets()));
            calls.append("System.out.println(\"%s\");\n%s();\n".formatted(page.name(), page.name()));
        }
        return Page.read(Page.ROOT.resolve("docs/tutorial.md")).imports() + "public class Manual {\n" + methods
                + "public static void main(String[] args) throws Exception {\ntry (HeadlessContext context = HeadlessContext.create()) {\n"
                + calls + "}}}\n";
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
