package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes.*;
import static io.isomarch.shape.Shapes2D.circle;
import static io.isomarch.shape.Shapes2D.rectangle;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.mesh.Mesh;
import io.isomarch.testing.Curves;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Promise;
import io.isomarch.testing.Specimen;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class CurveTest {
    private static final double TURN = 2 * Math.PI;

    private static List<Vector3d> path(double... xyz) {
        return IntStream.range(0, xyz.length / 3)
                .mapToObj(i -> new Vector3d(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]))
                .toList();
    }

    private static void assertSound(Shape shape) {
        Specimen specimen = Specimen.of(shape);
        List<Promise.Pair> pairs = Promise.pairs(specimen, new Dice(1), 1500);
        assertThat(Stream.of(
                                Promise.tooSteep(specimen, pairs),
                                Promise.wrongSign(specimen, pairs),
                                Promise.outsideBounds(specimen, pairs))
                        .flatMap(faults -> faults.limit(1)))
                .as("%s", shape)
                .isEmpty();
    }

    @Test
    void aHelixIsExactHoweverSteepOrShort() {
        for (double pitch : new double[] {0.3, 2, TURN, 20}) {
            for (double half : new double[] {0.05, 0.7, 2}) {
                Shape spring = helix(1, pitch, 0.1, half);
                ToDoubleFunction<Vector3d> wire = curve(t -> {
                    double y = half * (2 * t - 1);
                    return new Vector3d(1, y, 0).rotateY(TURN * y / pitch);
                });
                assertDistances(spring, grown(wire, 0.1));
                assertSound(spring);
            }
        }
        assertThat(distance(helix(1, 1, 0.1, 2), 0, 0.25, -1)).isCloseTo(-0.1, within(1e-9));
    }

    @Test
    void aTubeIsTheUnionOfItsCapsules() {
        List<Vector3d> knot = Curves.sampled(77, Curves::trefoil);
        for (List<Vector3d> path : List.of(knot, path(0, 0, 0, 1, 2, 3), path(0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0))) {
            Shape capsules = union(IntStream.range(1, path.size())
                    .mapToObj(i -> capsule(path.get(i - 1), path.get(i), 0.2))
                    .toList());
            assertDistances(tube(path, 0.2), Specimen.of(capsules)::distance, 1e-9);
        }
    }

    @Test
    void aTubesRadiusChangesEvenly() {
        List<Vector3d> path = Curves.sampled(30, Curves::trefoil);
        Dice dice = new Dice(1);
        double[] radii =
                path.stream().mapToDouble(point -> dice.between(0, 0.7)).toArray();
        assertDistances(
                tube(path, radii),
                p -> IntStream.rangeClosed(0, 30_000)
                        .mapToDouble(k -> {
                            int i = Math.min(k / 1000, 29);
                            double t = k / 1000.0 - i;
                            return path.get(i)
                                            .lerp(path.get(i + 1), t, new Vector3d())
                                            .distance(p)
                                    - (1 - t) * radii[i]
                                    - t * radii[i + 1];
                        })
                        .min()
                        .orElseThrow());
    }

    @Test
    void aThreadIsRightHandedAndHasItsProfile() {
        Shape auger = rectangle(0.4, 0.1).translate(0.5, 0).thread(0.7, 1);
        assertSolid(auger, 1.2, p -> {
            double turns = p.y / 0.7 - Math.atan2(-p.z, p.x) / TURN;
            return Math.abs(p.y) < 1
                    && Math.abs(Math.hypot(p.x, p.z) - 0.5) < 0.4
                    && Math.abs(turns - Math.rint(turns)) * 0.7 < 0.1;
        });
        assertSound(auger);
        assertSound(auger.offset(0.3));
        Shape thinCore = rectangle(0.5, 0.05).translate(0.51, 0).thread(1);
        assertSound(thinCore);
        assertThat(distance(thinCore, 0.8, 0.15, 0)).isBetween(0.08, 0.1);
    }

    @Test
    void aStraightSweepIsAnExtrusion() {
        Shape2D profile = Shapes2D.star(5, 1, 0.4).translate(0.3, 0.1);
        assertDistances(
                profile.sweep(path(0, 0, -1, 0, 0, 0.2, 0, 0, 0.2, 0, 0, 1)),
                Specimen.of(profile.extrude(1))::distance,
                1e-9);
    }

    @Test
    void aFrameHasMitredCornersAndNoSeams() {
        Shape frame = rectangle(0.2, 0.1).sweep(path(1, 0, 1, 1, 0, -1, -1, 0, -1, -1, 0, 1, 1, 0, 1));
        assertSolid(frame, 1.3, p -> Math.abs(p.y) < 0.1 && Math.abs(Math.max(Math.abs(p.x), Math.abs(p.z)) - 1) < 0.2);
        assertThat(distance(frame, 1, 0, 1)).isCloseTo(-0.1, within(1e-9));
        assertThat(frame.bounds().max().distance(1.2, 0.1, 1.2)).isLessThan(1e-9);
        assertSound(frame);
    }

    @Test
    void aRingOfFloatsHasNoCrack() {
        Shape ring =
                rectangle(0.2, 0.1).sweep(Curves.sampled(40, t -> new Vector3d(1, 0, 0).rotateY((float) (TURN * t))));
        assertThat(distance(ring, 1.1, 0, 0)).isLessThan(-0.09);
    }

    @Test
    void aClosedKnotMeetsItselfAndAPathMayCrossItself() {
        Shape knot = rectangle(0.2, 0.08).sweep(Curves.sampled(90, Curves::trefoil));
        assertSound(knot);
        Mesh mesh = Mesh.of(knot, 0.04);
        assertThat(mesh.triangleCount()).as("one ring").isEqualTo(2 * mesh.vertexCount());
        assertThat(mesh.volume()).isCloseTo(0.4 * 0.16 * 14.4, withinPercentage(3));
        Shape crossing = rectangle(0.2, 0.08).sweep(path(-1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0.1, 1, 0, 0.1, -1));
        assertSound(crossing);
        assertThat(List.of(distance(crossing, 0, -0.05, 0), distance(crossing, 0, 0.15, 0)))
                .allMatch(d -> d < 0);
    }

    @Test
    void aTightBendDoesNotSwellAnOffsetElsewhere() {
        Shape bar = rectangle(0.5, 0.05)
                .sweep(path(0, 0, -9, 0, 0, 0, 1.1, 0, 0, 1.1, 0, -1))
                .offset(0.3);
        assertThat(distance(bar, 0, 0.35, -5)).isCloseTo(0, within(1e-9));
        assertSound(bar);
    }

    /** Up to the offset, the field beneath it is the distance. */
    private static void assertOffset(Shape shape, double offset, ToDoubleFunction<Vector3d> distance, double slack) {
        Specimen grown = Specimen.of(shape.offset(offset));
        Dice dice = new Dice(1);
        for (int i = 0; i < 600; i++) {
            Vector3d p = grown.randomPoint(dice).mul(i % 3 == 0 ? 0.3 : 1);
            assertThat(Math.max(0, Math.min(offset, grown.at(p).field() + offset)))
                    .as("at %s", p)
                    .isCloseTo(Math.max(0, Math.min(offset, distance.applyAsDouble(p))), within(slack));
        }
        assertSound(shape.offset(offset));
    }

    @Test
    void anOffsetMayBeWiderThanTheRoomInABend() {
        Specimen washer = Specimen.of(rectangle(0.7, 0.05).translate(1, 0).revolve());
        for (int segments : new int[] {100, 3000}) {
            Shape ring =
                    rectangle(0.7, 0.05).sweep(Curves.sampled(segments, t -> new Vector3d(1, 0, 0).rotateY(TURN * t)));
            assertOffset(ring, 0.8, washer::distance, 2e-3);
        }
        Shape hook = rectangle(0.5, 0.05).sweep(path(0, 0, -3, 0, 0, 0, 1.1, 0, 0, 1.1, 0, -3));
        Specimen grown = Specimen.of(hook.offset(0.6));
        for (double z = -2.9; z < 0.4; z += 0.01) {
            assertThat(grown.at(new Vector3d(0.3, 0.65, z)).field()).isCloseTo(0, within(1e-9));
            double slot = z < -0.55 ? 0.05 : 0;
            assertThat(grown.at(new Vector3d(0.55, 0.05 + Math.sqrt(0.36 - slot * slot), z))
                            .field())
                    .isCloseTo(0, within(z < -0.55 || z > -0.5 ? 1e-9 : 3e-3));
        }
        assertSound(hook.offset(0.6));
        assertSound(hook.union(sphere(0.3).translate(0.5, 0.6, -0.5), Blend.smooth(0.5)));
    }

    @Test
    void orWiderThanTheProfileOfAKnot() {
        Shape knot = rectangle(0.25, 0.05).sweep(Curves.sampled(200, Curves::trefoil));
        FloatBuffer surface = Mesh.of(knot, 0.03).positions();
        ToDoubleFunction<Vector3d> distance = p -> IntStream.range(0, surface.limit() / 3)
                .mapToDouble(i -> p.distance(surface.get(3 * i), surface.get(3 * i + 1), surface.get(3 * i + 2)))
                .min()
                .orElseThrow();
        Specimen solid = Specimen.of(knot);
        assertOffset(knot, 0.9, p -> solid.distance(p) < 0 ? 0 : distance.applyAsDouble(p), 0.025);
    }

    @Test
    void aThreadsProfileMayReachTheAxis() {
        for (Shape2D blade : List.of(rectangle(0.45, 0.1).translate(0.45, 0), rectangle(0.9, 0.1))) {
            Shape auger = blade.thread(0.7, 1);
            assertSolid(auger, 1.2, p -> {
                double turns = p.y / 0.7 - Math.atan2(-p.z, p.x) / TURN;
                return Math.abs(p.y) < 1
                        && Math.hypot(p.x, p.z) < 0.9
                        && Math.abs(turns - Math.rint(turns)) * 0.7 < 0.1;
            });
            assertSound(auger);
            assertSound(auger.offset(0.1));
        }
        // The axis leaves no mark in a solid core, nor in a bore that the profile's bounds hide.
        Shape bolt = rectangle(0.2, 1)
                .translate(0.2, 0)
                .union(circle(0.08).translate(0.4, 0))
                .thread(0.2);
        Shape nut = rectangle(1, 1).subtract(rectangle(0.5, 2)).thread(0.5);
        for (double x = 0; x < 0.3; x += 0.01) {
            assertThat(Specimen.of(bolt.offset(-0.08)).distance(new Vector3d(x, x, 0)))
                    .isNegative();
            assertThat(Specimen.of(nut.offset(0.15)).distance(new Vector3d(x, x, 0)))
                    .isPositive();
        }
        assertSound(bolt);
        assertSound(nut);
    }

    @Test
    void aWrapLaysThePlaneOnACylinder() {
        Shape label = box(1, 0.3, 0.1).translate(0.5, 0.2, 0.1).wrap(0.8);
        assertSolid(
                label,
                1.1,
                p -> Math.abs(0.8 * Math.atan2(p.x, p.z) - 0.5) < 1
                        && Math.abs(p.y - 0.2) < 0.3
                        && Math.abs(Math.hypot(p.x, p.z) - 0.9) < 0.1);
    }

    @Test
    void anEndlessCylinderHasNoEnd() {
        assertThat(distance(endlessCylinder(0.5), 3, 1e9, 4)).isCloseTo(4.5, within(1e-9));
        assertThat(endlessCylinder(0.5).bounds().max()).isEqualTo(new Vector3d(0.5, Double.POSITIVE_INFINITY, 0.5));
    }

    private static void refused(String reason, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(reason);
    }

    @Test
    void badInputIsRefused() {
        refused("pitch must be positive", () -> helix(1, 0, 0.1, 1));
        refused("number of points in path", () -> tube(path(0, 0, 0), 1));
        refused("path[1]", () -> tube(path(0, 0, 0, 1, Double.NaN, 0), 1));
        refused("radius must not be negative", () -> tube(path(0, 0, 0, 1, 0, 0), -1));
        refused("one number for each of the 2 points", () -> tube(path(0, 0, 0, 1, 0, 0), new double[3]));
        refused("radii[1]", () -> tube(path(0, 0, 0, 1, 0, 0), new double[] {1, -1}));
        refused("must have a length", () -> circle(1).sweep(path(1, 2, 3, 1, 2, 3)));
        refused("doubles back at (1.0, 0.0, 0.0)", () -> circle(0.1).sweep(path(0, 0, 0, 1, 0, 0, -1, 0, 0)));
        refused(
                "bends too tightly",
                () -> circle(1).sweep(Curves.sampled(50, t -> new Vector3d(0.9, 0, 0).rotateY(t))));
        refused("wrap would wind", () -> box(4, 1, 0.1).wrap(1));
        refused("behind z = 0", () -> box(1, 1, 2).wrap(1));
    }
}
