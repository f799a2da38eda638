package io.isomarch.query;

import static io.isomarch.query.FieldTest.assertNear;
import static io.isomarch.query.FieldTest.field;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Csg;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where the field is 0 but there is no solid, no query finds a surface. */
class PhantomTest {
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);
    private static final Vector3dc ALONG = new Vector3d(1, 0, 0);
    private static final Shape FLOOR = plane(0, 1, 0, -3).material(Material.color(0xff0000));

    private final Hit hit = new Hit();

    static Stream<Shape> nothings() {
        Shape block = box(0.5, 0.5, 0.5);
        return Stream.of(
                block.subtract(block),
                sphere(0.5).xor(sphere(0.5)),
                sphere(0),
                sphere(0.5).shell(0),
                box(1, 0, 1),
                cylinder(0, 1),
                block.intersect(block.translate(1, 0, 0)),
                // Floats leave a sliver of 1e-8 between these two.
                block.subtract(box(0.4f, 1, 1).translate(-0.6f, 0, 0))
                        .subtract(box(0.35f, 1, 1).translate(0.15f, 0, 0).scale(1, 2, 2)));
    }

    @ParameterizedTest
    @MethodSource("nothings")
    void everyQuerySeesThroughAShapeWithNoSolid(Shape nothing) {
        Field field = field(nothing, FLOOR);
        MaterialSample material = new MaterialSample();
        // The last two run within the faces of the block, and within the sliver.
        for (double x : new double[] {0, 0.1, 0.5, -0.2}) {
            Vector3d above = new Vector3d(x, 2, 0);
            assertThat(field.raycast(above, DOWN, 9, hit)).isTrue();
            assertThat(hit.distance()).isEqualTo(5);
            assertThat(field.sweep(above, DOWN, 0.25, 9, hit)).isTrue();
            assertThat(hit.distance()).isEqualTo(4.75);
            assertThat(field.sweepCapsule(above, new Vector3d(x, 3, 0), DOWN, 0.25, 9, hit))
                    .isTrue();
            assertThat(hit.distance()).isEqualTo(4.75);

            Vector3d within = new Vector3d(x, 0, 0);
            assertThat(field.raycast(within, ALONG, 9, hit)).isFalse();
            assertThat(field.overlap(within, 0.6, hit)).isFalse();
            assertThat(field.overlapCapsule(above, within, 0.6, hit)).isFalse();
            assertThat(field.nearest(within, 9, hit) && hit.converged()).isTrue();
            assertThat(hit.distance()).isEqualTo(3);
            assertThat(field.normal(within, new Vector3d()).y).isEqualTo(1);
            field.material(within, material);
            assertNear(material.color(), 1, 0, 0);
        }
    }

    @Test
    void aBallFallsThroughAFlushBoreOrRestsOnItsRim() {
        Field field = field(box(1, 1, 1).subtract(cylinder(0.3, 1)));
        Vector3d above = new Vector3d(0.05, 3, 0);

        assertThat(field.raycast(above, DOWN, 9, hit)).isFalse();
        assertThat(field.sweep(above, DOWN, 0.2, 9, hit)).isFalse();
        assertThat(field.sweep(above, DOWN, 0.4, 9, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(2 - Math.sqrt(0.4 * 0.4 - 0.25 * 0.25), within(4e-5));
        assertThat(field.nearest(new Vector3d(0.1, 1.15, 0), 9, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(0.25, within(2.5e-5));
        assertThat(hit.normal().distance(-0.8f, 0.6f, 0)).isLessThan(0.01f);
    }

    @Test
    void aLathedCupIsEmptyAlongItsAxis() {
        Field field = field(Csg.cylinder(1, 1)
                .subtract(Csg.lathe(0, -0.5, 0.6, -0.5, 0.8, 1.5, 0, 1.5))
                .shape());

        assertThat(field.raycast(new Vector3d(0, 3, 0), DOWN, 9, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(3.5, within(2e-6));
        assertNear(hit.normal(), 0, 1, 0);
        for (double x : new double[] {0, 0.05}) {
            assertThat(field.sweep(new Vector3d(x, 3, 0), DOWN, 0.2, 9, hit)).isTrue();
            assertThat(hit.distance()).isCloseTo(3.3, within(2e-5));
            assertThat(field.nearest(new Vector3d(x, -0.2, 0), 9, hit)).isTrue();
            assertThat(hit.distance()).isCloseTo(0.3, within(3e-5));
        }
        assertThat(field.normal(new Vector3f(0, -0.5f, 0), new Vector3f()).y).isCloseTo(1, within(1e-4f));
    }

    @Test
    void aRayInTheSheetBetweenTwoCuttersHitsTheFloorBelow() {
        Shape cutter = box(0.3, 0.5, 0.3);
        Field field =
                field(box(2, 1, 2).subtract(cutter.translate(-0.2, 0.5, 0)).subtract(cutter.translate(0.4, 0.5, 0)));

        assertThat(field.raycast(new Vector3d(0.1, 3, 0), DOWN, 9, hit) && hit.converged())
                .isTrue();
        assertThat(hit.distance()).isCloseTo(3, within(2e-6));
        assertNear(hit.normal(), 0, 1, 0);
    }

    @Test
    void aWallOfAThousandthIsHitEvenFromWithinAPhantom() {
        Shape rooms = box(1, 1, 1)
                .subtract(box(0.5, 1, 1).translate(-0.501, 0, 0))
                .subtract(box(0.5, 1, 1).translate(0.501, 0, 0));
        for (double y : new double[] {0, 1 - 1e-5}) {
            Vector3d from = new Vector3d(-3, y, 0.2);
            assertThat(field(rooms).raycast(from, ALONG, 9, hit)).isTrue();
            assertThat(hit.distance()).isCloseTo(2.999, within(2e-6));
            assertNear(hit.normal(), -1, 0, 0);
            assertThat(field(rooms).sweep(from, ALONG, 0.2, 9, hit)).isTrue();
            assertThat(hit.distance()).isCloseTo(2.799, within(2e-5));
        }
    }
}
