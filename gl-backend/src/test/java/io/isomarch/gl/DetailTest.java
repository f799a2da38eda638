package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Vec3;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Patterns and fractals show the detail that a pixel can hold, and no more. */
class DetailTest {
    private static final Material CHECKER = Material.color(Vec3.all(Patterns.checker(1)));

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    private static Scene unlit(Shape shape) {
        Scene scene = Scene.of(shape);
        scene.lighting().model(ShadingModel.UNLIT);
        return scene;
    }

    static Stream<Shape> floorsBetweenTwoCubes() {
        return Stream.of(plane(0, 1, 0, -0.5), box(9, 0.5, 9), box(9, 1, 9).translate(0, 0.5, 0));
    }

    @ParameterizedTest
    @MethodSource("floorsBetweenTwoCubes")
    void aCheckerShowsSquaresAtAnyHeight(Shape floor) {
        try (LitView view = new LitView(unlit(floor.material(CHECKER))).from(1, 10, 3, 3)) {
            double[] row = view.draw().middleRow();
            assertThat(Arrays.stream(row).filter(value -> value < 0.01).count()).isGreaterThan(35);
            assertThat(Arrays.stream(row).filter(value -> value > 0.99).count()).isGreaterThan(35);
        }
    }

    @Test
    void aCheckerFadesWhereAPixelIsLongerThanItsSquares() {
        try (LitView view = new LitView(unlit(plane(0, 1, 0, 0).material(CHECKER)))) {
            view.camera
                    .lookAt(new Vector3d(0, 1.7, 0), new Vector3d(2, 1.7, -9), 0)
                    .fieldOfView(0.5);
            view.draw();
            // A row of pixels is over two squares deep up to here, though each is under half a square wide.
            for (int row = 38; row < 47; row++) {
                for (int column = 0; column < LitView.SIDE; column++) {
                    assertThat(view.pixel(column, row).x).isCloseTo(0.5, within(0.02));
                }
            }
            assertThat(IntStream.range(0, LitView.SIDE)
                            .mapToDouble(column -> view.pixel(column, 0).x)
                            .max())
                    .hasValueCloseTo(1.0, within(0.01));
        }
    }

    /** These have next to no volume, so at their own detail most rays would pass. */
    @Test
    void aFractalFinerThanAPixelIsNotSeenThrough() {
        try (LitView view = new LitView(unlit(sierpinski(14))).from(0.001, 10, 0.002, 0.9)) {
            assertThat(view.draw().middleRow()).doesNotContain(LitView.UNTOUCHED);
        }
        try (LitView view = new LitView(unlit(menger(14))).from(5, 10, 7, 0.25)) {
            assertThat(view.draw().middleRow()).doesNotContain(LitView.UNTOUCHED);
        }
    }

    static Stream<Shape> roomsOfThinWalls() {
        return Stream.of(
                box(3, 2, 3).subtract(box(2.994, 1.994, 2.994)),
                box(3, 2, 3).subtract(box(2.994, 1.994, 2.994)).repeat(8, 8, 8),
                box(3, 2, 3).shell(0.006));
    }

    @ParameterizedTest
    @MethodSource("roomsOfThinWalls")
    void nothingShowsThroughTheCornersOfWallsThatAreAThousandthOfTheRoom(Shape walls) {
        try (LitView view = new LitView(unlit(walls))) {
            for (int turn = 0; turn < 36; turn++) {
                Vector3d ahead = new Vector3d(2, 0.9, 1.7).rotateY(turn * 0.5);
                view.camera.fieldOfView(2.4).lookAt(new Vector3d(0.3, 0.7, 0), ahead, 0);
                view.draw();
                assertThat(IntStream.range(0, LitView.SIDE * LitView.SIDE)
                                .mapToObj(i -> view.position(i % LitView.SIDE, i / LitView.SIDE))
                                .filter(seen -> !(Math.abs(seen.x) < 4.1 && Math.abs(seen.y) < 3)))
                        .as("turn %d", turn)
                        .isEmpty();
            }
        }
    }

    @Test
    void theCreaseOfAThinRoofDoesNotTakeTheNormalOfItsTop() {
        Scene scene = Scene.of(box(4, 1.51, 4).subtract(box(3.9, 1.5, 3.9)));
        LitView.sunOnly(scene, 0, 1, 0).shadowReach(0);
        try (LitView view = new LitView(scene)) {
            for (int turn = 0; turn < 12; turn++) {
                Vector3d ahead = new Vector3d(4, 2.5, 0).rotateY(turn * 0.5);
                view.camera.fieldOfView(0.8).lookAt(new Vector3d(0.3, -0.2, 0), ahead, 0.1);
                view.draw();
                // Neither the ceiling nor a wall faces the sun.
                assertThat(IntStream.range(0, LitView.SIDE * LitView.SIDE)
                                .mapToDouble(i -> view.pixel(i % LitView.SIDE, i / LitView.SIDE).x)
                                .filter(light -> light > 0.1))
                        .as("turn %d", turn)
                        .isEmpty();
            }
        }
    }

    @Test
    void aBlendOfAnEllipsoidShowsEachPiecesColour() {
        Shape white = ellipsoid(0.3, 0.1, 0.2).translate(-0.25, 0, 0).material(Material.color(0xffffff));
        Shape black = torus(0.1, 0.05).scale(2, 1, 1).translate(0.25, 0, 0).material(Material.color(0));
        Scene scene = Scene.of(white.union(black, Blend.smooth(0.02)));
        scene.lighting().model(ShadingModel.UNLIT);
        try (LitView view = new LitView(scene).fromAbove(0.505)) {
            double[] row = view.draw().middleRow();
            assertThat(row[25]).isCloseTo(1, within(1e-3));
            assertThat(row[95]).isCloseTo(0, within(1e-3));
        }
    }
}
