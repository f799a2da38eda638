package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Noise;
import io.isomarch.expr.graph.Term;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Specimen;
import java.util.function.UnaryOperator;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeformationTest {
    private static final Shape BAR = box(0.8, 0.6, 0.2).translate(0.2, 0.1, 0);

    /** Its true distance, written apart from the library's. */
    private static double bar(Vector3d p) {
        Vector3d beyond = new Vector3d(p).sub(0.2, 0.1, 0).absolute().sub(0.8, 0.6, 0.2);
        double most = Math.max(beyond.x, Math.max(beyond.y, beyond.z));
        return most < 0 ? most : beyond.max(new Vector3d()).length();
    }

    /** A warp moves the solid by its map, and an offset or a shell above it reads the undivided field. */
    private static void assertWarp(Shape warped, UnaryOperator<Vector3d> undo) {
        assertSolid(warped, 1.8, p -> bar(undo.apply(p)) < 0);
        assertSolid(warped.offset(0.4), 2.2, p -> bar(undo.apply(p)) < 0.4);
        assertSolid(warped.shell(0.2), 1.8, p -> Math.abs(bar(undo.apply(p))) < 0.1);
    }

    @Test
    void warpsFollowTheirMaps() {
        assertWarp(BAR.twist(2), p -> p.rotateY(-2 * p.y));
        for (double k : new double[] {0.6, -0.6}) {
            // Past an end, lengths are measured straight on from it.
            assertWarp(BAR.bend(k), p -> {
                double arc = Math.atan2(k * p.x, 1 + k * p.y) / k;
                double end = Math.max(-0.6, Math.min(1, arc));
                double radius = Math.hypot(k * p.x, 1 + k * p.y) / k;
                return p.set(end + radius * Math.sin(k * (arc - end)), radius * Math.cos(k * (arc - end)) - 1 / k, p.z);
            });
        }
        assertWarp(BAR.bend(0), p -> p);
        assertWarp(BAR.taper(1.5, 0.5, 0.5), p -> {
            double scale = 1 - Math.max(-0.5, Math.min(0.5, p.y));
            return p.div(scale, 1, scale);
        });
        assertWarp(BAR.rotate(1, 1, 2, 3), p -> p.rotate(new Quaterniond().rotationAxis(-1, 1, 2, 3)));
        assertWarp(BAR.mirror(Axis.X), p -> p.set(Math.abs(p.x), p.y, p.z));
        assertWarp(BAR.mirror(new Vector3f(0, -2, 0), 0.2), p -> p.set(p.x, -0.2 - Math.abs(p.y + 0.2), p.z));
        assertWarp(BAR.elongate(0.5, 0, 0), p -> p.set(Math.signum(p.x) * Math.max(Math.abs(p.x) - 0.5, 0), p.y, p.z));
        assertWarp(
                Custom.warp(BAR, p -> p.add(Vec3.of(0, 0.3, 0).mul(p.x().sin())), 1.3, 0.3),
                p -> p.add(0, 0.3 * Math.sin(p.x), 0));
        assertWarp(Custom.warp(BAR, p -> p.mul(1.5), 1.5, new Vector3f(-2), new Vector3f(2)), p -> p.mul(1.5));
    }

    @ParameterizedTest
    @CsvSource({"3, 0", "3, 3", "3.141592653589793, 0", "2, -5"})
    void aBentBarIsOneArcOfTheSameLength(double halfLength, double shift) {
        Shape arc = box(halfLength, 0.1, 0.4).translate(shift, 0, 0).bend(1);
        assertSolid(
                arc,
                2.2,
                p -> Math.abs(Math.hypot(p.x, p.y + 1) - 1) < 0.1
                        && Math.abs(p.z) < 0.4
                        && Math.abs(Math.IEEEremainder(Math.atan2(p.x, p.y + 1) - shift, 2 * Math.PI)) < halfLength);
        assertThat(distance(arc, 2.2, 1.6, 0)).isGreaterThan(2);
    }

    @Test
    void anOffsetMayFillTheMiddleOfABend() {
        Shape ring = box(Math.PI, 0.1, 0.4).bend(1);
        assertThat(distance(ring.offset(0.85), 0, -1, 0)).isPositive();
        assertThat(distance(ring.offset(0.95), 0, -1, 0)).isNegative();
    }

    /** The arc's inner face is 0.9 from the centre. */
    @ParameterizedTest
    @CsvSource({"1, 0.8, 0, 0.75", "1, 0.8, 0, 0.85", "-1, 0.8, 2, 0.95", "1, 2, -4, 1.05", "1, 0.3, 0, 1.7"})
    void aWideOffsetHasItsSizeAboutTheCentreOfABend(double rate, double halfLength, double shift, double offset) {
        Specimen grown = Specimen.of(
                box(halfLength, 0.1, 0.4).translate(shift, 0, 0).bend(rate).offset(offset));
        Dice dice = new Dice(1);
        for (int i = 0; i < 300; i++) {
            Vector3d p = dice.point(1).mul(0.12, 0.12, 1.5);
            double inPlane = Double.POSITIVE_INFINITY;
            for (double angle = shift - halfLength; angle < shift + halfLength + 1e-6; angle += halfLength / 500) {
                inPlane =
                        Math.min(inPlane, Math.hypot(p.x - 0.9 * Math.sin(angle), p.y - 0.9 * rate * Math.cos(angle)));
            }
            assertThat(grown.at(p.sub(0, rate, 0)).field())
                    .isCloseTo(Math.hypot(inPlane, Math.max(0, Math.abs(p.z) - 0.4)) - offset, within(1e-4));
        }
    }

    @Test
    void aWideOffsetLeavesTheFarSideOfABendEmpty() {
        Specimen grown = Specimen.of(box(0.3, 0.1, 0.4).bend(1).offset(1.7));
        // The nearest points are the ends of the inner face.
        double reach = Math.sqrt(1.7 * 1.7 - Math.pow(0.9 * Math.sin(0.3), 2)) - 0.9 * Math.cos(0.3);
        assertThat(grown.distance(new Vector3d(0, -1 - reach + 0.01, 0))).isNegative();
        for (double past = 0.01; past < 2; past += 0.05) {
            assertThat(grown.distance(new Vector3d(0, -1 - reach - past, 0))).isPositive();
        }
    }

    @Test
    void linearMaps() {
        assertSolid(BAR.scale(0.5, 2, 3), 1.8, p -> bar(p.div(0.5, 2, 3)) < 0);
        Matrix4d shear = new Matrix4d()
                .translate(0.1, 0.2, 0.3)
                .rotateX(1)
                .scale(-1, 0.5, 2)
                .m10(0.7);
        assertSolid(
                BAR.transform(shear), 1.8, p -> bar(shear.invert(new Matrix4d()).transformPosition(p)) < 0);
        Shape doubled = sphere(1).transform(new Matrix4d().rotateY(1).scale(2));
        assertThat(distance(doubled, 0.3, 0, 0.4)).isCloseTo(-1.5, within(1e-9));
    }

    @Test
    void aSquashedSphere() {
        Field field = Field.of(Scene.of(sphere(1).scale(0.1, 1, 1)));
        Hit hit = new Hit();
        assertThat(field.distance(2, 0, 0)).isPositive().isLessThanOrEqualTo(1.9 + 1e-12);
        assertThat(field.raycast(new Vector3f(2, 0, 0), new Vector3f(-1, 0, 0), 10, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(1.9, within(1e-6));
    }

    @Test
    void aBoxHasItsFacesNormalOnAndUnderThemAndSomeNormalAtItsCentre() {
        Field field = Field.of(Scene.of(box(0.5, 0.5, 0.5)));
        Hit hit = new Hit();
        for (double x : new double[] {0.5, 0.4, 0}) {
            assertThat(field.raycast(new Vector3d(x, 0, 0), new Vector3d(-1, 0, 0), 1, hit))
                    .isTrue();
            assertThat(x > 0 ? hit.normal().x() : hit.normal().length()).isCloseTo(1, within(1e-5f));
        }
    }

    @Test
    void offsetsOfExactShapesAreExact() {
        assertDistances(BAR.offset(0.3), p -> bar(p) - 0.3, 1e-12);
        assertDistances(BAR.offset(-0.1), p -> bar(p) + 0.1, 1e-12);
        assertDistances(BAR.shell(0.1), p -> Math.abs(bar(p)) - 0.05, 1e-12);
    }

    @Test
    void anOffsetEllipsoidGrowsByTheOffsetAlongItsLongAxis() {
        assertThat(distance(ellipsoid(2, 0.2, 0.6).offset(0.1), 2.1, 0, 0)).isCloseTo(0, within(1e-9));
    }

    @Test
    void reliefsAddTheirPatterns() {
        assertSolid(
                sphere(1).ripple(0.2, 10),
                1.3,
                p -> p.length() - 1 + 0.2 * Math.sin(10 * p.x) * Math.sin(10 * p.y) * Math.sin(10 * p.z) < 0);
        assertSolid(
                sphere(1).noise(0.3, 2, 1),
                1.3,
                p -> p.length()
                                - 1
                                + 0.3
                                        * ((Term) Vec3.of(2 * p.x, 2 * p.y, 2 * p.z)
                                                        .noise(1))
                                                .value()
                        < 0);
    }

    /** The slope is convex in a cell's eight values, so it is greatest where each is ±1. */
    @Test
    void noCellOfNoiseIsSteeperThanItsStatedSlope() {
        double steepest = 0;
        for (int signs = 0; signs < 256; signs++) {
            // By symmetry one eighth of the cell will do.
            for (int place = 0; place < 11 * 11 * 11; place++) {
                steepest = Math.max(
                        steepest,
                        noiseSlope(
                                signs,
                                new Vector3d(place % 11, Math.floorDiv(place, 11) % 11, Math.floorDiv(place, 121))
                                        .div(20)));
            }
        }
        assertThat(steepest).isBetween(3.74, Noise.slope(1));
    }

    private static double noiseSlope(int signs, Vector3d t) {
        double[] gradient = new double[3];
        for (int corner = 0; corner < 8; corner++) {
            for (int along = 0; along < 3; along++) {
                double term = 2 * (signs >> corner & 1) - 1;
                for (int axis = 0; axis < 3; axis++) {
                    int side = corner >> axis & 1;
                    double u = side == 1 ? t.get(axis) : 1 - t.get(axis);
                    term *= axis == along
                            ? (2 * side - 1) * 30 * u * u * (1 - u) * (1 - u)
                            : u * u * u * (10 - 15 * u + 6 * u * u);
                }
                gradient[along] += term;
            }
        }
        return new Vector3d(gradient).length();
    }

    @Test
    void slopeAndBoundsFollowAParametersPresentValue() {
        Param rate = Param.of("rate", 0, 0, 20);
        Scene scene = Scene.of(box(1, 1, 0.2).twist(rate));
        Field field = Field.of(scene);
        assertThat(field.distance(0, 0, 0.7)).isCloseTo(0.5, within(1e-9));
        scene.set(rate, 20);
        assertThat(field.distance(0, 0, 0.7)).isBetween(0.01, 0.05);
    }
}
