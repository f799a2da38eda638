package io.isomarch.examples;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.TestGl;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String... args) {
        return Demo.run(new PrintWriter(out, true), new PrintWriter(err, true), args);
    }

    @Test
    void listsEveryDemo() {
        assertThat(run("list")).isZero();
        assertThat(out.toString().lines().map(line -> line.substring(0, line.indexOf(' '))))
                .containsExactly(
                        "showcase",
                        "explorer",
                        "lattice",
                        "starter",
                        "volume",
                        "penguins",
                        "lake",
                        "arcade",
                        "gearbox",
                        "bulb",
                        "grotto",
                        "swatches");
    }

    @Test
    void rendersNumberedFramesWithProgress(@TempDir Path folder) throws IOException {
        TestGl.makeCurrent();
        assertThat(run(
                        "render",
                        "starter",
                        "--size=33x21",
                        "--frames=2",
                        "--fps=1",
                        "--out=" + folder.resolve("100%s.jpg")))
                .as("%s", err)
                .isZero();
        assertThat(out.toString()).contains("] 50%", "] 100%", "Wrote 2 frames");
        assertThat(ImageIO.read(folder.resolve("100%s-0000.jpg").toFile()).getWidth())
                .isEqualTo(33);
        assertThat(Files.mismatch(folder.resolve("100%s-0000.jpg"), folder.resolve("100%s-0001.jpg")))
                .isNotNegative();
    }

    @ParameterizedTest
    @CsvSource({
        "render teapot, teapot",
        "render starter --size=0x5, 1280x720",
        "render starter --out=a.gif, a.gif",
        "render starter --frames=0, --frames"
    })
    void namesWhatIsWrongWithACommand(String command, String named) {
        assertThat(run(command.split(" ", -1))).isPositive();
        assertThat(err.toString()).contains(named).doesNotContain("\tat ");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayAndNoDriverItNamesWhatToInstall() {
        ChildJvm.Result result = ChildJvm.run(Map.of("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"), Demo.class);
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.output())
                .contains("no display", "target/demo.png", "apt install")
                .doesNotContain("\tat ");
    }
}
