package io.isomarch.benchmarks;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.benchmarks.Options.Size;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.TestGl;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrameBenchmarkTest {
    private static final Size SIZE = new Size(160, 90);
    /** In 255ths. Silhouettes differ, since a hit is anywhere within half a pixel. */
    private static final double TOLERANCE = 3;

    /** An expert whose box cut objects off would be fast for the wrong reason. */
    @ParameterizedTest
    @ValueSource(strings = {"scatter-16", "blobs-16", "dig-16", "gallery", "mandelbox"})
    void theExpertDrawsWhatThePlainShaderDraws(String scene) {
        TestGl.makeCurrent();
        try (Race race = new Race(Settings.named(scene), List.of(Entrant.PLAIN, Entrant.EXPERT), SIZE);
                Offscreen empty = Offscreen.create(SIZE.width(), SIZE.height())) {
            List<Result> results = race.run(SIZE, 1);
            Picture plain = results.get(0).picture();
            empty.clear(Contender.BACKGROUND);
            assertThat(Difference.between(plain, empty.read()).mean()).isGreaterThan(2 * TOLERANCE);
            assertThat(Difference.between(plain, results.get(1).picture()).mean())
                    .isLessThan(TOLERANCE);
        }
    }

    @Test
    void reportsRatiosAndWritesPictures(@TempDir Path folder) throws IOException {
        TestGl.makeCurrent();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        FrameBenchmark.run(
                Options.parse(
                        "--scenes=lattice,dig-2",
                        "--sizes=16x9",
                        "--frames=1",
                        "--contenders=expert,plain",
                        "--out=" + folder),
                new PrintStream(text, true, StandardCharsets.UTF_8));
        assertThat(text.toString(StandardCharsets.UTF_8)).containsPattern("expert is [0-9.]+x plain");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "lattice-16x9-plain.png",
                        "dig-2-16x9-plain.png",
                        "dig-2-16x9-expert.png",
                        "dig-2-16x9-expert-minus-plain.png");
    }

    @ParameterizedTest
    @CsvSource({
        "--scenes=teapot, no scene teapot",
        "--scenes=scatter-10, must be a square",
        "--sizes=320, like 320x180",
        "--frames=0, --frames must be",
        "--contenders=other, no contender other",
        "--fast, --fast"
    })
    void aBadOptionIsNamed(String option, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Options.parse(option))
                .withMessageContaining(message);
    }
}
