package io.isomarch.shape.patch;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.Shapes2D;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Specimen;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A patch is proved empty by the faces, so they must enclose just what the shape does. */
class FacesTest {
    static Stream<Shape> shapes() {
        Shape2D ring =
                Shapes2D.circle(0.9).subtract(Shapes2D.rectangle(0.3, 0.5).rotate(0.4));
        return Stream.of(
                box(0.5, 0.7, 0.9),
                roundedBox(0.5, 0.7, 0.9, 0.4),
                box(0.4, 0.5, 0.6).translate(0.1, 0, 0).shell(0.3),
                Shapes2D.roundedRectangle(0.8, 0.6, 0.4).extrude(0.5),
                Shapes2D.segment(new Vector2d(-0.4, 0), new Vector2d(0.3, 0.4), 0.3)
                        .extrude(0.5),
                cone(0.3, 0.5).rotate(1, 1, 2, 3).translate(0.7, 0, 0).mirror(Axis.X),
                pyramid(0.3, 0.5).translate(0.5, 0.1, 0.2).repeatAround(Axis.Z, 3),
                sphere(0.8).xor(cylinder(0.4, 0.9)),
                cappedCone(0.9, 0.3, 0.6),
                cone(0.5, 0.6).repeat(Axis.X, 0.7, 2),
                capsule(-0.3, 0, 0.2, 0.4, 0.5, 0, 0.4),
                cutSphere(0.9, 0.3),
                prism(5, 0.9, 0.5),
                pyramid(0.7, 0.9),
                slab(0.4).intersect(plane(1, 2, 3, 0.2)),
                ring.extrude(0.5),
                ring.translate(0, 0.2).revolve(),
                Shapes2D.regularPolygon(5, 0.9).extrude(0.5),
                Shapes2D.star(5, 0.9, 0.3).extrude(0.5),
                Shapes2D.star(4, 0.9, 0.3).translate(0.5, 0).revolve());
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void facesEncloseTheShape(Shape shape) {
        Shape placed = shape.scale(1.1).rotate(0.7, 1, 2, 3).translate(0.1, -0.2, 0.1);
        assertEnclose(Objects.requireNonNull(Faces.of((Node) placed)), placed);
    }

    static Stream<Shape> withAtoms() {
        return Stream.of(
                roundedCylinder(0.9, 0.7, 0.3),
                cappedTorus(0.7, 0.3, 1),
                cappedTorus(0.7, 0.3, 2.5),
                cylinder(0.6, 0.5).shell(0.4),
                ellipsoid(0.5, 0.7, 0.9).shell(0.2),
                box(0.5, 0.7, 0.3).twist(2),
                Shapes2D.rectangle(0.9, 0.5)
                        .subtract(Shapes2D.circle(0.3).translate(0.7, 0.2))
                        .revolve(),
                box(0.7, 0.7, 0.7).xor(Shapes2D.ellipse(0.9, 0.4).rotate(1).extrude(0.5)));
    }

    @ParameterizedTest
    @MethodSource("withAtoms")
    void aShapeWithAtomsLiesBetweenItsTwoTrees(Shape shape) {
        Node placed = (Node) shape.scale(1.1).rotate(0.7, 1, 2, 3).translate(0.1, -0.2, 0.1);
        FaceTree inner = Objects.requireNonNull(Faces.of(placed, false, Atom::bound));
        FaceTree outer = Objects.requireNonNull(Faces.of(placed, true, Atom::bound));
        assertThat(Faces.of(placed)).isNull();
        Specimen specimen = Specimen.of(placed);
        Dice dice = new Dice(1);
        for (int i = 0; i < 4000; i++) {
            Vector3d p = dice.point(1.2);
            assertThat(specimen.distance(p) < 0 ? outer.at(p) : -inner.at(p))
                    .as(() -> shape + " at " + p)
                    .isNegative();
        }
    }

    private static void assertEnclose(FaceTree faces, Shape shape) {
        Specimen specimen = Specimen.of(shape);
        Dice dice = new Dice(1);
        for (int i = 0; i < 2000; i++) {
            Vector3d p = dice.point(1.1);
            assertThat(faces.at(p) < 0).as(() -> shape + " at " + p).isEqualTo(specimen.distance(p) < 0);
        }
    }

    /** Their edges are often in line or parallel, and some cross. */
    @Test
    void soDoThoseOfAnyPolygonOnAGrid() {
        int simple = 0;
        for (int seed = 0; seed < 3000; seed++) {
            Dice dice = new Dice(seed);
            Shape2D polygon = Shapes2D.polygon(IntStream.range(0, 7)
                    .mapToObj(i -> new Vector2d(dice.count(-2, 3), dice.count(-3, 3)).div(3))
                    .toArray(Vector2d[]::new));
            Shape shape = seed % 20 == 0 ? polygon.revolve() : polygon.extrude(2);
            FaceTree faces = Faces.of((Node) shape);
            if (faces != null) {
                assertEnclose(faces, shape);
                simple++;
            }
        }
        assertThat(simple).isGreaterThan(30);
    }
}
