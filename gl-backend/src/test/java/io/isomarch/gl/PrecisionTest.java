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
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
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

    private static Shape dug(Shape ground, Vector3dc site) {
        Shape shape = ground;
        for (int i = 0; i < 60; i++) {
            Vector3d place = new Vector3d(Math.cos(2.4 * i), 0, Math.sin(2.4 * i))
                    .mul(0.2 * Math.sqrt(i))
                    .add(site);
            shape = i % 6 == 5
                    ? shape.union(box(0.1, 0.15, 0.05).rotate(i, 1, 2, 3).translate(place))
                    : shape.subtract(sphere(0.12).translate(place), Blend.smooth(0.03));
        }
        return shape;
    }

    private static LitView lookAt(LitView view, Vector3dc site) {
        view.camera
                .lookAt(new Vector3d(0.3, 2.5, 2).add(site), site, 0)
                .fieldOfView(0.8)
                .clip(1, 10);
        return view.draw();
    }

    /** Edges of solids and of shadows may fall on either side of a pixel's centre. */
    private static void assertSamePicture(LitView actual, LitView expected) {
        int different = 0;
        int unlikeTheGround = 0;
        for (int row = 0; row < LitView.SIDE; row++) {
            for (int column = 0; column < LitView.SIDE; column++) {
                Vector3d color = expected.pixel(column, row);
                different += actual.pixel(column, row).distance(color) > 0.03 ? 1 : 0;
                unlikeTheGround += expected.pixel(0, 0).distance(color) > 0.03 ? 1 : 0;
            }
        }
        assertThat(unlikeTheGround).isGreaterThan(2000);
        assertThat(different).isLessThan(50);
    }

    @Test
    void digsOnAPlanetLookAsTheyDoAtTheOrigin() {
        Vector3d pole = new Vector3d(0, RADIUS, 0);
        Shape planet = sphere(RADIUS);
        // The second site stretches the grid over the planet.
        Shape twice = dug(dug(planet, new Vector3d(0.6, -0.48, 0.64).mul(RADIUS)), pole);
        Shape near = dug(planet.translate(0, -RADIUS, 0), new Vector3d());
        try (LitView expected = new LitView(Scene.of(near))) {
            lookAt(expected, new Vector3d());
            for (Shape far : List.of(dug(planet, pole), twice, twice.offset(1e-9))) {
                try (LitView actual = new LitView(Scene.of(far))) {
                    assertSamePicture(lookAt(actual, pole), expected);
                }
            }
        }
    }

    @Test
    void aDugBallThatIsScaledToAPlanetIsWhereRaysHitIt() {
        Shape ball = sphere(1);
        for (int i = -5; i <= 5; i++) {
            ball = ball.subtract(sphere(0.1 / RADIUS).translate(0.25 * i / RADIUS, 1, -0.2 * i / RADIUS));
        }
        Vector3d pole = new Vector3d(0, RADIUS, 0);
        assertDrawnWhereHit(Scene.of(ball.scale(RADIUS)), pole);
        Scene scene = Scene.of(ball);
        try (LitView view = new LitView(scene).fromAbove(1)) {
            view.draw();
            scene.objects().get(0).pose(new Matrix4d().scaling(RADIUS));
            assertDrawnWhereHit(view, scene, pole);
        }
    }

    @Test
    void digsMadeOnTheWayLookAlikeAtEachSiteAndOnTheWayBack() {
        // Normals are taken more widely on a larger shape, so one far dig makes it vast from the start.
        Shape flat = plane(0, 1, 0, 0).subtract(sphere(1).translate(-1e4, 0, 0));
        Scene scene = Scene.of();
        SceneObject ground = scene.add(flat);
        List<Vector3d> sites = List.of(new Vector3d(), new Vector3d(300, 0, 0), new Vector3d(3e6, 0, -2e6));
        try (LitView expected = new LitView(Scene.of(dug(flat, sites.get(0))));
                LitView actual = new LitView(scene)) {
            lookAt(expected, sites.get(0));
            for (Vector3d site : sites) {
                lookAt(actual, site);
                ground.shape(dug(ground.shape(), site));
                assertSamePicture(lookAt(actual, site), expected);
            }
            for (Vector3d site : sites) {
                assertSamePicture(lookAt(actual, site), expected);
            }
        }
    }

    @Test
    void endlessNoiseStaysPreciseFarAwayOnceItIsEdited() {
        Scene scene = Scene.of();
        SceneObject ground = scene.add(plane(0, 1, 0, 0).noise(0.2, 2, 4));
        Vector3d far = new Vector3d(3e6, 0, -2e6);
        ground.shape(ground.shape().subtract(sphere(0.5)));
        assertDrawnWhereHit(scene, far);
        ground.shape(ground.shape().subtract(sphere(0.5).translate(far), Blend.smooth(0.1)));
        assertDrawnWhereHit(scene, far);
    }

    @Test
    void soIsAnEndlessPatternedRepeatFarAway() {
        Material pattern = Material.color(Vec3.all(Patterns.position().x().sin().abs()));
        Shape bumps = sphere(0.6).repeat(Axis.X, 0.7).repeat(Axis.Z, 0.7).material(pattern);
        assertDrawnWhereHit(Scene.of(bumps), new Vector3d(3e6, 0, -2e6));
    }

    private static void assertDrawnWhereHit(Scene scene, Vector3d target) {
        try (LitView view = new LitView(scene)) {
            assertDrawnWhereHit(view, scene, target);
        }
    }

    private static void assertDrawnWhereHit(LitView view, Scene scene, Vector3d target) {
        Field field = Field.of(scene);
        Hit hit = new Hit();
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
