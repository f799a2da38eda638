package io.isomarch.query;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;

/** Distances, rays, normals, materials and filters. */
class FieldTest {
    private static final Vector3fc ORIGIN = new Vector3f();
    private static final Vector3fc AHEAD = new Vector3f(0, 0, -1);

    private final Hit hit = new Hit();

    static Field field(Shape... shapes) {
        return Field.of(Scene.of(shapes));
    }

    static void assertNear(Vector3fc actual, double x, double y, double z) {
        assertThat(new Vector3d(actual).distance(x, y, z)).as("%s", actual).isLessThan(1e-5);
    }

    @Test
    void distanceIsExactForExactShapes() {
        Field field = field(sphere(1).translate(0, 3, 0), box(1, 1, 1).translate(5, 3, 0), plane(0, 1, 0, 0));
        assertThat(field.distance(0, 3, 0)).isEqualTo(-1);
        assertThat(field.distance(new Vector3f(3.5f, 3, 0))).isEqualTo(0.5);
        assertThat(field.distance(new Vector3d(20, 2, 0))).isEqualTo(2);
    }

    @Test
    void anEmptySceneHasNothingToFind() {
        Field field = field();
        assertThat(field.distance(0, 0, 0)).isInfinite();
        assertThat(field.raycast(ORIGIN, AHEAD, Double.POSITIVE_INFINITY, hit)).isFalse();
        assertThat(field.sweep(ORIGIN, AHEAD, 1, Double.POSITIVE_INFINITY, hit)).isFalse();
        assertThat(field.nearest(ORIGIN, Double.POSITIVE_INFINITY, hit)).isFalse();
        assertThat(field.material(ORIGIN, new MaterialSample())).isFalse();
        assertNear(field.normal(ORIGIN, new Vector3f()), 0, 1, 0);
        assertThatIllegalStateException().isThrownBy(hit::object);
    }

    @Test
    void batchesGiveWhatSingleQueriesGive() {
        Dice dice = new Dice(1);
        Field field = field(
                RandomShapes.tree(1, 2), RandomShapes.tree(2, 2), torus(1, 0.2).translate(2, 0, 0));
        double[] points = new double[3000];
        float[] floats = new float[points.length];
        for (int i = 0; i < points.length; i++) {
            floats[i] = (float) dice.between(-4, 4);
            points[i] = floats[i];
        }
        double[] distances = new double[1000];
        float[] rounded = new float[1000];
        field.distances(points, distances);
        field.distances(floats, rounded);
        for (int i = 0; i < 1000; i++) {
            assertThat(distances[i]).isEqualTo(field.distance(points[3 * i], points[3 * i + 1], points[3 * i + 2]));
            assertThat(rounded[i]).isEqualTo((float) distances[i]);
        }
    }

    @Test
    void askingOftenChangesNoDistance() {
        Dice dice = new Dice(2);
        Scene scene = Scene.of(plane(0.1, 1, 0, -2));
        for (int i = 0; i < 12; i++) {
            scene.add(RandomShapes.boundedTree(i, 1).translate(dice.point(3)));
        }
        Field field = Field.of(scene);
        // A filtered view always walks the index.
        Field walked = field.filter(object -> true);
        double[] points = new double[3000];
        double[] batch = new double[1000];
        for (int round = 0; round < 12; round++) {
            if (round % 6 == 0) {
                Arrays.setAll(points, i -> points[i] == 0 ? dice.between(-4, 4) : points[i]);
                scene.objects()
                        .get(1 + round)
                        .pose(new Matrix4d()
                                .translation(dice.point(1))
                                .rotateX(1)
                                .scale(1.2));
            }
            field.distances(points, batch);
            for (int i = 0; i < batch.length; i++) {
                Vector3d p = new Vector3d(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
                assertThat(field.distance(p)).isEqualTo(batch[i]).isEqualTo(walked.distance(p));
            }
        }
    }

    @Test
    void distancesFollowMoreChangesThanAStampCanCount() {
        Scene scene = Scene.of(sphere(1).translate(-3, 0, 0), sphere(1).translate(3, 0, 0));
        SceneObject visitor = scene.add(sphere(0.5));
        Field field = Field.of(scene);
        for (int change = 0; change < 1100; change++) {
            boolean near = change > 505 && change % 2 == 0;
            visitor.pose(new Matrix4d().translation(near ? 1 : -3, 0, 0));
            for (int i = 0; i < 4 && (change == 0 || change > 505); i++) {
                assertThat(field.distance(1.5, 0, 0.0)).isEqualTo(near ? 0 : 0.5);
            }
            field.distance(-3, 0, 0);
        }
    }

    @Test
    void aRayFindsAnImplicitSurfaceBetweenItsSteps() {
        Scene scene = Scene.of();
        scene.add(Implicit.of(p -> p.dot(p).sub(1), new Vector3d(-2), new Vector3d(2), 0.13));
        assertThat(Field.of(scene).raycast(new Vector3f(0.6f, 0, 5), AHEAD, 10, hit))
                .isTrue();
        assertNear(hit.position(), 0.6, 0, 0.8);
        assertThat(hit.normal().distance(0.6f, 0, 0.8f)).isLessThan(0.03f);
        assertThat(Field.of(scene).raycast(new Vector3f(1.1f, 0, 5), AHEAD, 10, hit))
                .isFalse();
    }

    @Test
    void followsPosesParametersShapesAndRemovals() {
        Param radius = Param.of("radius", 1, 0.5, 2);
        Scene scene = Scene.of();
        Field field = Field.of(scene);
        SceneObject ball = scene.add(sphere(radius));
        ball.pose(new Matrix4f()
                .translation(0, 0, -10)
                .rotateY((float) Math.PI / 2)
                .scale(2));
        scene.set(radius, 1.5);
        assertThat(field.raycast(ORIGIN, new Vector3f(0, 0, -7), 100, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(7, within(1e-6));
        assertThat(hit.object()).isSameAs(ball);
        assertNear(hit.position(), 0, 0, -7);
        assertNear(hit.localPosition(), -1.5, 0, 0);
        assertNear(hit.normal(), 0, 0, 1);
        ball.shape(box(1, 1, 1));
        assertThat(field.distance(0, 0, 0)).isCloseTo(8, within(1e-6));
        scene.remove(ball);
        assertThat(field.raycast(ORIGIN, AHEAD, 100, hit)).isFalse();
        assertThat(hit.distance()).as("a miss leaves the hit alone").isCloseTo(7, within(1e-6));
    }

    @Test
    void aRayStopsAtItsMaxDistanceAndHitsAtZeroFromInside() {
        Field field = field(sphere(1).translate(0, 0, -5));
        assertThat(field.raycast(ORIGIN, AHEAD, 3.999, hit)).isFalse();
        assertThat(field.raycast(ORIGIN, AHEAD, 4.001, hit)).isTrue();
        assertThat(field.raycast(new Vector3f(0, 0, -5), AHEAD, 10, hit)).isTrue();
        assertThat(hit.distance()).isZero();
        assertThat(hit.normal().length()).isCloseTo(1, within(1e-6f));
    }

    @Test
    void aRayHitsAWallOfAnyThinnessFromAnyDistance() {
        for (double half : new double[] {1e-3, 1e-9}) {
            // The blend keeps the wall in one part with wide bounds, which do not find it for the marcher.
            Shape wall = box(1, 1, half).union(sphere(0.1).translate(3, 3, 3), Blend.smooth(0.01));
            for (double far : new double[] {2, 1e4}) {
                Vector3d from = new Vector3d(0.7, 0.1, 0.5).normalize(far);
                assertThat(field(wall).raycast(from, from.negate(new Vector3d()), 1e9, hit))
                        .isTrue();
                assertThat(hit.distance()).isCloseTo(far, within(2 * half + 1e-6));
            }
        }
    }

    @Test
    void aRayArrivesWhereTheFieldFlattensOut() {
        Field field = field(Custom.distance(p -> p.z().mul(p.z().abs()).mul(0.25), new Vector3d(-1), new Vector3d(1)));
        assertThat(field.raycast(new Vector3f(0, 0, 0.9f), AHEAD, 10, hit) && hit.converged())
                .isTrue();
        assertNear(hit.position(), 0, 0, 0);
    }

    @Test
    void runningOutOfStepsIsAHitThatHasNotConverged() {
        Field corridor = field(box(1, 1, 1).repeat(2, 3, 2));
        assertThat(corridor.raycast(new Vector3d(0, 1 + 1e-6, 0), new Vector3d(1, 0, 0), 1e6, hit))
                .isTrue();
        assertThat(hit.converged()).isFalse();
        assertThat(corridor.sweep(new Vector3d(0, 1.5, 0), new Vector3d(1, 0, 0), 0.49, 1e9, hit))
                .isTrue();
        assertThat(hit.converged()).isFalse();
    }

    @Test
    void doublesKeepTheirPrecisionFarFromTheOrigin() {
        Scene scene = Scene.of();
        scene.add(sphere(1)).pose(new Matrix4d().translation(1e7 + 0.25, 0, -5));
        Vector3d eye = new Vector3d(1e7 + 0.85, 0, 0);
        assertThat(Field.of(scene).raycast(eye, new Vector3d(AHEAD), 10, hit)).isTrue();
        assertThat(hit.position(new Vector3d()).distance(1e7 + 0.85, 0, -4.2)).isLessThan(1e-7);
        assertNear(hit.normal(), 0.6, 0, 0.8);
        assertThat(Field.of(scene).sweep(eye.add(0.3, 0, 0), new Vector3d(AHEAD), 0.5, 10, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(3.8, within(1e-6));
    }

    @Test
    void normalsOfABoxOnItInItAndAtItsCentre() {
        Field field = field(box(0.5, 0.5, 0.5));
        assertNear(field.normal(new Vector3f(0.5f, 0, 0), new Vector3f()), 1, 0, 0);
        assertNear(field.normal(new Vector3f(0.4f, 0, 0), new Vector3f()), 1, 0, 0);
        assertNear(field.normal(new Vector3f(1.5f, 1.5f, 0), new Vector3f()), Math.sqrt(0.5), Math.sqrt(0.5), 0);
        assertThat(field.normal(new Vector3d(), new Vector3d()).length()).isCloseTo(1, within(1e-12));
    }

    @Test
    void theNearestPointOfAnIntersectionIsOnItsEdge() {
        Field lens = field(sphere(1).translate(0.6, 0, 0).intersect(sphere(1).translate(-0.6, 0, 0)));
        assertThat(lens.distance(0, 3, 0)).isLessThan(2.1);
        assertThat(lens.nearest(new Vector3f(0, 3, 0), 10, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(2.2, within(1e-5));
        assertThat(hit.position().distance(0, 0.8f, 0)).isLessThan(1e-3f);
        assertThat(lens.nearest(new Vector3f(0, 3, 0), 2.15, hit)).isFalse();
    }

    @Test
    void theWayOutOfOverlappingObjectsLeavesThemAll() {
        Field field = field(sphere(1).translate(0.6, 0, 0), sphere(1).translate(-0.6, 0, 0));
        assertThat(field.nearest(new Vector3f(0, 0.1f, 0), 0, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(-0.7, within(1e-5));
        assertThat(hit.normal().y()).isCloseTo(1, within(1e-4f));
    }

    @Test
    void theWayOutIsNotThroughAFaceThatOtherCopiesHide() {
        Field ring = field(box(0.67, 0.76, 0.25)
                .translate(0.8, 0, 0)
                .repeatAround(Axis.Y, 5)
                .scale(1.54, 1.46, 0.9));
        Vector3d inside = new Vector3d(-0.5158675809964612, 0.35980817121044484, -0.1409407454021152);
        assertThat(ring.nearest(inside, 9, hit)).isTrue();
        Dice dice = new Dice(1);
        double way = -hit.distance();
        for (int i = 0; i < 20_000; i++) {
            assertThat(ring.distance(dice.direction().mul(0.999 * way).add(inside)))
                    .isLessThan(1e-9);
        }
        assertThat(IntStream.range(0, 1000)
                        .mapToDouble(i -> ring.distance(dice.point(1e-3).add(hit.position()))))
                .anyMatch(distance -> distance > 1e-5);
    }

    @Test
    void aCurvedSurfaceThatIsJustWithinReachIsFound() {
        Field hills = field(plane(0, 1, 0, 0).noise(0.3, 0.3, 2));
        for (int i = 0; i < 40; i++) {
            Vector3d point = new Vector3d(0.5 * i, 0.6, 0.3 * i);
            hills.nearest(point, 9, hit);
            double distance = hit.distance();
            assertThat(hills.nearest(point, distance * (1 + 5e-5), hit)).isTrue();
            assertThat(hills.overlap(point, distance * (1 + 2e-4), hit)).isTrue();
        }
    }

    @Test
    void theMaterialIsThatOfTheNearestSurface() {
        Field field = field(
                sphere(1).material(Material.color(0xff0000)), plane(0, 1, 0, -3).material(Material.color(0x0000bc)));
        MaterialSample material = new MaterialSample();
        assertThat(field.material(new Vector3f(0, -1.9f, 0), material)).isTrue();
        assertNear(material.color(), 1, 0, 0);
        assertNear(material.emission(), 0, 0, 0);
        assertThat(material.roughness()).isEqualTo(0.6);
        assertThat(material.metalness()).isZero();
        field.material(new Vector3d(0, -2.1, 0), material);
        assertNear(material.color(), 0, 0, 0.502886);
    }

    @Test
    void filtersLeaveObjectsOutOfEveryQuery() {
        Scene scene = Scene.of();
        SceneObject player = scene.add(sphere(1));
        SceneObject wall = scene.add(plane(0, 0, 1, -5));
        SceneObject crate = scene.add(box(1, 1, 1).translate(0, 0, -8));
        Field field = Field.of(scene);
        Field others = field.without(player);
        assertThat(others.distance(0, 0, 0)).isEqualTo(5);
        assertThat(others.overlap(ORIGIN, 1, hit)).isFalse();
        assertThat(others.sweep(ORIGIN, AHEAD, 1, 10, hit) && hit.object().equals(wall))
                .isTrue();
        Field fewer = others.filter(object -> !object.equals(wall));
        assertThat(fewer.raycast(ORIGIN, AHEAD, 10, hit) && hit.object().equals(crate))
                .isTrue();
        assertThat(fewer.nearest(ORIGIN, 10, hit) && hit.object().equals(crate)).isTrue();
        assertThat(field.distance(0, 0, 0)).isEqualTo(-1);
    }

    @Test
    void aChainOfViewsMayBeOfAnyLength() {
        Scene scene = Scene.of(plane(1, 0, 0, -5));
        Field view = Field.of(scene);
        for (int i = 0; i < 20_000; i++) {
            view = view.without(scene.add(sphere(0.1).translate(i % 100, Math.floorDiv(i, 100), 0)));
            view = i % 2 == 0 ? view.filter(object -> true) : view;
        }
        assertThat(view.distance(0, 0, 0)).isEqualTo(5);
        assertThat(view.raycast(new Vector3f(99, 0, 0), new Vector3f(-1, 0, 0), 200, hit))
                .isTrue();
        assertThat(hit.distance()).isEqualTo(104);
    }

    @Test
    void badArgumentsAreNamed() {
        Field field = field(sphere(1));
        Vector3f nan = new Vector3f(Float.NaN, 0, 0);
        assertRefused("y must be finite", () -> field.distance(0, Double.NaN, 0));
        assertRefused("origin must be finite", () -> field.raycast(nan, AHEAD, 1, hit));
        assertRefused("direction must be finite and not zero", () -> field.raycast(ORIGIN, ORIGIN, 1, hit));
        assertRefused("maxDistance", () -> field.raycast(ORIGIN, AHEAD, -1, hit));
        assertRefused("spread", () -> field.raycast(ORIGIN, AHEAD, 1, -1, hit));
        assertRefused("radius", () -> field.sweep(ORIGIN, AHEAD, -1, 1, hit));
        assertRefused("b must be finite", () -> field.overlapCapsule(ORIGIN, nan, 1, hit));
        assertRefused("dest", () -> field.nearest(ORIGIN, 1, null));
        assertRefused("points must have three", () -> field.distances(new float[4], new float[4]));
        assertRefused("dest must have room for 2", () -> field.distances(new double[6], new double[1]));
        assertRefused("points[2]", () -> field.distances(new float[] {0, 0, Float.NaN}, new float[1]));
    }

    private static void assertRefused(String words, Runnable call) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(words);
    }
}
