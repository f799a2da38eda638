package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What follows a clock that has run for days, or is as large as a planet, looks as it would near zero. */
class PrecisionTest {
    private static final double HUNDRED_HOURS = 360_000.37;
    private static final double RADIUS = 6.4e6;

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    static Stream<Scalar> movingPatterns() {
        Vec3 drifting = Patterns.position().sub(Vec3.of(3, 0, 1).mul(Scalar.time()));
        return Stream.of(
                drifting.x().mul(10).sin().mul(0.4).add(0.5),
                drifting.x().mod(0.7).sub(0.35).abs(),
                Patterns.noise(drifting.mul(8), 5));
    }

    @ParameterizedTest
    @MethodSource("movingPatterns")
    void aPatternAfterAHundredHoursIsTheCpus(Scalar pattern) {
        Scene scene = Scene.of(plane(0, 1, 0, 0).material(Material.color(Vec3.all(pattern))));
        scene.time(HUNDRED_HOURS);
        scene.lighting().model(ShadingModel.UNLIT);
        Field field = Field.of(scene);
        MaterialSample sample = new MaterialSample();
        try (LitView view = new LitView(scene).fromAbove(0.505)) {
            double[] row = view.draw().middleRow();
            assertThat(Arrays.stream(row).distinct().count()).isGreaterThan(30);
            for (int column = 0; column < row.length; column++) {
                field.material(new Vector3d(0.01 * (column - 50), 0, 0), sample);
                assertThat(row[column]).isCloseTo(sample.color().x(), within(1e-3));
            }
        }
    }

    static Stream<Shape> movingShapes() {
        Scalar far = Scalar.time().mul(3);
        Scalar zero = Scalar.of(0);
        Shape floor = plane(0, 1, 0, 0);
        return Stream.of(
                floor.ripple(0.1, 5).translate(far, zero, far),
                floor.noise(0.2, 2, 4).translate(far, zero, zero),
                gyroid(1, 0.2)
                        .translate(far, zero, zero)
                        .intersect(box(2, 0.1, 2))
                        .union(floor, Blend.smooth(0.1)),
                Custom.warp(
                        box(2, 0.1, 2),
                        p -> p.add(Vec3.of(0, 0.1, 0).mul(p.x().sub(far).mul(4).sin())),
                        1.4,
                        0.1));
    }

    @ParameterizedTest
    @MethodSource("movingShapes")
    void aShapeAfterAHundredHoursIsWhereRaysHitIt(Shape shape) {
        Scene scene = Scene.of(shape);
        scene.time(HUNDRED_HOURS);
        assertDrawnWhereHit(scene, new Vector3d());
    }

    static Stream<Shape> planets() {
        return Stream.of(
                sphere(RADIUS),
                ellipsoid(1.1 * RADIUS, RADIUS, RADIUS),
                sphere(RADIUS).noise(0.3, 1, 4),
                sphere(1).scale(RADIUS),
                sphere(RADIUS).subtract(sphere(0.8).translate(0, RADIUS, 0), Blend.smooth(0.2)));
    }

    @ParameterizedTest
    @MethodSource("planets")
    void theGroundOfAPlanetIsWhereRaysHitIt(Shape planet) {
        assertDrawnWhereHit(Scene.of(planet), new Vector3d(0, RADIUS, 0));
        assertDrawnWhereHit(Scene.of(planet.translate(0, -RADIUS, 0)), new Vector3d());
    }

    @Test
    void soIsOneThatHasBeenDugOften() {
        Shape ground = sphere(RADIUS).translate(0, -RADIUS, 0);
        for (int i = 0; i < 200; i++) {
            ground = ground.subtract(sphere(0.2).translate(0.5 * (i % 20 - 10), 0, 0.5 * (i / 20 - 5)));
        }
        assertDrawnWhereHit(Scene.of(ground), new Vector3d());
    }

    @Test
    void soIsAnEndlessPatternedRepeatFarAway() {
        Material pattern = Material.color(Vec3.all(Patterns.position().x().sin().abs()));
        Shape bumps = sphere(0.6).repeat(Axis.X, 0.7).repeat(Axis.Z, 0.7).material(pattern);
        assertDrawnWhereHit(Scene.of(bumps), new Vector3d(3e6, 0, -2e6));
    }

    private static void assertDrawnWhereHit(Scene scene, Vector3d target) {
        Field field = Field.of(scene);
        Hit hit = new Hit();
        try (LitView view = new LitView(scene)) {
            view.camera
                    .lookAt(new Vector3d(0.1, 3, 0.2).add(target), target, 0)
                    .fieldOfView(0.6)
                    .clip(1, 10);
            view.draw();
            for (int column = 0; column < LitView.SIDE; column += 4) {
                Vector3d sight = view.position(column, column).sub(view.camera.eye());
                assertThat(field.raycast(view.camera.eye(), sight, 10, hit)).isTrue();
                assertThat(sight.length()).as("column %d", column).isCloseTo(hit.distance(), within(1e-3));
            }
        }
    }
}
