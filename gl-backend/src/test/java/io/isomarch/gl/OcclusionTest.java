package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class OcclusionTest extends SunlitFloor {

    @Test
    void thePenumbraOfAnEdgeHasNoBands() {
        // The wall's top edge runs along Z, at x = −1 and a height of 1, so the umbra ends at x = 0.
        scene.add(box(0.02, 0.5, 5).translate(-1.02, 0.5, 0));
        lighting.sun().radius(0.25);
        try (LitView view = new LitView(scene).fromAbove(1.01)) {
            double[] row = view.draw().middleRow();
            assertThat(Arrays.copyOfRange(row, 5, 49)).containsOnly(0);
            for (int column = 50; column < row.length; column++) {
                // The tangent of the angle between the ray and the edge is x / (x + 2); a cone's share is its sine.
                double x = 0.02 * (column - 50);
                double share = Math.min(1, x / Math.hypot(x, x + 2) / 0.25);
                assertThat(row[column] / COSINE)
                        .as("at %.2f", x)
                        .isCloseTo(share * share * (3 - 2 * share), within(0.04));
            }
        }
    }

    @Test
    void aCurvedSurfaceDoesNotShadeItself() {
        scene.add(sphere(1).material(CHALK));
        try (LitView view = new LitView(scene).fromAbove(1.01)) {
            double[] row = view.draw().middleRow();
            for (int column = 2; column < row.length - 2; column++) {
                double x = 0.02 * (column - 50);
                assertThat(row[column])
                        .as("at %.2f", x)
                        .isCloseTo(Math.max(0, COSINE * (Math.sqrt(1 - x * x) - x)), within(0.01));
            }
        }
    }

    @Test
    void aStretchedShapeCastsItsOwnOutlineAndNotThatOfItsBox() {
        scene.add(sphere(1).scale(1, 0.08, 1).translate(-2.5, 2.5, 0));
        try (LitView view = new LitView(scene).fromAbove(1.5)) {
            assertThat(view.draw().at(0.6, 0, 0.6).x).isZero();
            // This point is in the box's shadow but not in the disc's. Its cone to the sun takes in some of the rim.
            double share = angleToRim(0.85, 0.85) / lighting.sun().radius();
            assertThat(share).isBetween(0.7, 0.95);
            assertThat(view.at(0.85, 0, 0.85).x / COSINE).isBetween(share * share * (3 - 2 * share) - 0.04, 1.0001);
            assertThat(view.at(0.95, 0, 0.95).x).isCloseTo(COSINE, within(0.01));
            lighting.sun().radius(0.04);
            assertThat(view.draw().at(0.85, 0, 0.85).x).isCloseTo(COSINE, within(0.01));
        }
    }

    private static double angleToRim(double x, double z) {
        return IntStream.range(0, 3600)
                .mapToDouble(i -> Math.toRadians(0.1 * i))
                .map(turn ->
                        new Vector3d(Math.cos(turn) - 2.5 - x, 2.5, Math.sin(turn) - z).angle(new Vector3d(-1, 1, 0)))
                .min()
                .orElseThrow();
    }

    @Test
    void occlusionDarkensACornerWithinItsReachButNeverToBlack() {
        scene.add(box(0.5, 1, 5).translate(-0.5, 0, 0));
        lighting.shadowReach(0).occlusionReach(0.5).sun().color(0, 0);
        lighting.sky().colors(0xffffff, 0xffffff, 0xffffff, 1);
        try (LitView view = new LitView(scene).fromAbove(1.01)) {
            double[] row = view.draw().middleRow();
            assertThat(row[51]).isBetween(0.15, 0.35);
            assertThat(Arrays.copyOfRange(row, 51, 76)).isSorted();
            assertThat(Arrays.copyOfRange(row, 76, 101)).containsOnly(new double[] {1}, within(1e-4));
        }
    }
}
