package io.isomarch.benchmarks;

import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.benchmarks.Options.Size;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.gl.testing.TestGl;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CardBenchmarkTest {
    @Test
    void itsDefaultsAreEverySortOfSceneAtFullHd() {
        Options options = Options.parse(CardBenchmark.withDefaults());
        assertThat(options.sizes()).containsExactly(new Size(1920, 1080));
        assertThat(options.settings())
                .<Class<?>>extracting(setting -> setting.contents().getClass())
                .contains(Contents.class.getPermittedSubclasses());
    }

    @Test
    void printsTheCardAndARowForEachScene(@TempDir Path folder) throws IOException {
        TestGl.makeCurrent();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        CardBenchmark.run(
                Options.parse(CardBenchmark.withDefaults(
                        "--scenes=scatter-1,kinds-1", "--sizes=16x9", "--frames=1", "--out=" + folder)),
                new PrintStream(text, true, StandardCharsets.UTF_8));
        assertThat(text.toString(StandardCharsets.UTF_8).replaceAll(" [0-9.]+ (?=\\|)", "#"))
                .contains("| scatter-1 | 16x9 |#|#|#|#|#|#|#|", "| kinds-1 | 16x9 |  |  |#|  |  |#|#|")
                .startsWith(glGetString(GL_RENDERER));
        assertThat(folder.resolve("kinds-1-16x9-library.png")).exists();
    }
}
