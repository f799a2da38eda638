package io.isomarch.examples;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.TestGl;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares each demo with its stored picture. docs/demos.md has the command that renews one. */
class PicturesTest {
    private static final Size SIZE = new Size(96, 54);

    /** Drivers round differently, which moves single samples of a fractal or an edge. Blocks average that out. */
    private static final int BLOCK = 3;

    private static final int VISIBLE_DIFFERENCE = 14;
    private static final double MOST_DIFFERING_BLOCKS = 0.01;

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    @ParameterizedTest
    @EnumSource(names = {"EXPLORER", "LATTICE", "STARTER", "VOLUME"})
    void aDemoLooksAsStored(Listing name) throws IOException {
        try (Studio studio = new Studio(name.create(), View.SHADED)) {
            assertThat(differingShare(studio, name)).isLessThan(MOST_DIFFERING_BLOCKS);
        }
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource(names = {"PENGUINS", "LAKE", "ARCADE", "GEARBOX", "BULB", "GROTTO", "SWATCHES"})
    void aGallerySceneLooksAsStored(Listing name) throws IOException {
        aDemoLooksAsStored(name);
    }

    @Test
    void theShowcaseLooksAsStoredButNotWithoutItsShadows() throws IOException {
        Example showcase = Listing.SHOWCASE.create();
        try (Studio studio = new Studio(showcase, View.SHADED)) {
            assertThat(differingShare(studio, Listing.SHOWCASE)).isLessThan(MOST_DIFFERING_BLOCKS);
            showcase.scene().lighting().sun().castsShadows(false);
            assertThat(differingShare(studio, Listing.SHOWCASE)).isGreaterThan(3 * MOST_DIFFERING_BLOCKS);
        }
    }

    private static double differingShare(Studio studio, Listing name) throws IOException {
        BufferedImage stored = ImageIO.read(PicturesTest.class.getResource(name + ".png"));
        Picture taken = studio.take(1, SIZE, 2, share -> {});
        int columns = SIZE.width() / BLOCK;
        return IntStream.range(0, columns * SIZE.height() / BLOCK)
                .map(block -> differs(stored, taken, block % columns * BLOCK, block / columns * BLOCK) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private static boolean differs(BufferedImage stored, Picture taken, int left, int top) {
        return IntStream.of(0, 8, 16).anyMatch(shift -> {
            int sum = 0;
            for (int y = top; y < top + BLOCK; y++) {
                for (int x = left; x < left + BLOCK; x++) {
                    sum += ((stored.getRGB(x, y) >> shift) & 0xff) - ((taken.argb(x, y) >> shift) & 0xff);
                }
            }
            return Math.abs(sum) > VISIBLE_DIFFERENCE * BLOCK * BLOCK;
        });
    }
}
