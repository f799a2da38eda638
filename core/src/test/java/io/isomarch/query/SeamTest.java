package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Solids that touch face to face act as one. */
class SeamTest {
    private final Hit hit = new Hit();

    /** Each is flat on top at y = 0, with a seam at x = 0. */
    static Stream<Scene> floors() {
        Shape right = box(1, 1, 1).translate(1, -1, 0);
        Shape left = box(1, 1, 1).translate(-1, -1, 0);
        return Stream.of(
                Scene.of(left, right),
                Scene.of(left.union(right).subtract(sphere(0.1).translate(2, 0, 1))),
                Scene.of(right.repeat(Axis.X, 2)));
    }

    @ParameterizedTest
    @MethodSource("floors")
    void aRayAlongASeamMeetsTheTop(Scene floor) {
        assertThat(Field.of(floor).raycast(new Vector3d(0, 2, 0.3), new Vector3d(0, -1, 0), 9, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(2, within(1e-6));
        assertThat(hit.normal().distance(0, 1, 0)).isLessThan(2e-3f);
    }

    @ParameterizedTest
    @MethodSource("floors")
    void aSunkenBallIsPushedUpAndNotIntoTheSeam(Scene floor) {
        Field field = Field.of(floor);
        for (double x : new double[] {0, 0.05}) {
            assertThat(field.overlap(new Vector3d(x, -0.3, 0.2), 0.5, hit)).isTrue();
            assertThat(hit.converged()).isTrue();
            assertThat(hit.depth()).isCloseTo(0.8, within(1e-4));
            assertThat(hit.normal().distance(0, 1, 0)).isLessThan(0.01f);
        }
    }

    @Test
    void theWayOutOfACrateIsNotThroughTheFloor() {
        Shape crate = box(1, 1, 1).translate(0, 1, 0).rotate(0.3, 0, 1, 0);
        Field field = Field.of(Scene.of(plane(0, 1, 0, 0), crate));
        assertThat(field.nearest(new Vector3d(0.5, 0.1, 0).rotateY(0.3), 9, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(-0.5, within(1e-4));
        assertThat(hit.normal(new Vector3d()).rotateY(-0.3).distance(1, 0, 0)).isLessThan(0.01);
    }
}
