package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.FalseWalls;
import io.isomarch.testing.Promise;
import io.isomarch.testing.RandomCsg;
import io.isomarch.testing.Specimen;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where no face can move, patches keep an offset, a shell or a blend from growing a wall, a rod or a bead. */
class FalseWallsTest {
    private static final Shape BLOCK = box(1, 1, 1);

    @Test
    void noSolidOnAGridHasOne() {
        assertNone(IntStream.concat(IntStream.range(0, 40), IntStream.of(146, 179, 184, 212)));
    }

    @Test
    @Tag("long")
    void norDoManyMore() {
        assertNone(IntStream.range(40, 500));
    }

    private static void assertNone(IntStream seeds) {
        seeds.forEach(seed -> {
            RandomCsg random = new RandomCsg(seed).withoutEmptyPieces();
            Csg solid = random.solid();
            double size = 0.2 * random.step();
            assertThat(FalseWalls.find(solid, random.step(), size, false))
                    .as("offset %s", solid)
                    .isEmpty();
            assertThat(FalseWalls.find(solid, random.step(), size, true))
                    .as("shell %s", solid)
                    .isEmpty();
            // A patch jumps at its own surface, which must not show.
            Specimen shell = Specimen.of(solid.shape().shell(2 * size));
            assertThat(Promise.tooSteep(shell, Promise.pairs(shell, new Dice(seed), 400)))
                    .as("%s", solid)
                    .isEmpty();
        });
    }

    @Test
    void theSearchFindsAWallThatIsNotMended() {
        Csg block = Csg.box(1, 1, 1);
        assertThat(FalseWalls.find(block.union(block.translate(3, 0, 0).emptyShell()), 0.25, 0.05, false))
                .isPresent();
    }

    @Test
    void anEdgeThatTouchesABoreFromInsideLeavesNoRod() {
        Shape cut = box(1, 0.5, 0.3)
                .translate(-0.6, 0, 0)
                .subtract(cylinder(0.5, 1))
                .offset(0.05);
        for (double y = -0.5; y <= 0.5; y += 0.05) {
            assertThat(Oracles.distance(cut, 0.4, y, 0.3)).as("at %s", y).isPositive();
        }
        assertThat(Oracles.distance(cut, -0.5, 0, 0)).isCloseTo(-0.05, within(1e-6));
    }

    @Test
    void cratersThatJustCoverAPointLeaveNoBead() {
        Shape rock = box(3, 3, 3)
                .subtract(sphere(0.1).translate(3, 3, 3))
                .subtract(sphere(0.1).translate(3, 3, -3));
        for (int i = 0; i < 8; i++) {
            rock = rock.subtract(sphere(1.01)
                    .translate(new Vector3d(i & 1, i >> 1 & 1, i >> 2)
                            .sub(0.5, 0.5, 0.5)
                            .normalize()));
        }
        assertThat(Oracles.distance(rock.offset(0.05), 0, 0, 0)).isGreaterThan(0.02);
        assertThat(Oracles.distance(rock.union(sphere(0.1).translate(0.15, 0, 0), Blend.smooth(0.2)), -0.01, 0, 0))
                .isGreaterThan(0.03);
    }

    /** A tower stands over a part of each bore's mouth. */
    static Stream<Shape> partlyFlush() {
        Param half = Param.of("half", 1, 0.5, 2);
        Scalar zero = Scalar.of(0);
        Shape tower = box(0.5, 1, 0.5).translate(0.7, 2, 0);
        return Stream.of(
                BLOCK.union(tower).subtract(cylinder(0.4, 1).twist(0.1)),
                BLOCK.union(tower)
                        .subtract(Shapes2D.ellipse(0.4, 0.5).extrude(1).rotate(Math.PI / 2, Axis.X)),
                BLOCK.union(roundedBox(0.5, 1.5, 0.5, 0.1).translate(0.7, 1.5, 0))
                        .subtract(cylinder(0.4, 1)),
                box(half, half, half)
                        .union(tower.translate(zero, half.sub(1), zero))
                        .subtract(cylinder(Scalar.of(0.4), half)));
    }

    @ParameterizedTest
    @MethodSource("partlyFlush")
    void aFaceThatIsFlushInPartIsOpenThere(Shape bored) {
        Field field = Field.of(Scene.of(bored.offset(0.05)));
        assertThat(field.distance(-0.1, 1, 0)).isGreaterThan(0.05);
        assertThat(field.distance(0.3, 1.02, 0)).isNegative();
    }

    @Test
    void bricksThatFollowAParameterAreInsetAsOneAtEachValue() {
        Param half = Param.of("half", 0.5, 0.3, 1);
        Shape brick = box(Scalar.of(1), half, Scalar.of(0.5));
        Scene scene = Scene.of(brick.union(brick.translate(Scalar.of(1), half.mul(2), Scalar.of(0)))
                .offset(-0.05));
        Field field = Field.of(scene);
        for (double value : new double[] {0.3, 0.5, 1}) {
            scene.set(half, value);
            assertThat(field.distance(0.5, value, 0)).isLessThan(-0.1);
            assertThat(field.distance(1.5, value - 0.01, 0)).isGreaterThan(0.05);
        }
    }

    @Test
    void aPieceThatIsDugAwayLongAfterLeavesNothing() {
        Shape ring = torus(1, 0.2).rotate(Math.PI / 2, Axis.X);
        Shape ground = plane(0, 1, 0, 0).union(ring).union(sphere(0.2).translate(9, 0, 0), Blend.smooth(0.1));
        for (int i = 0; i < 80; i++) {
            ground = ground.subtract(sphere(0.3).translate(i, 0, 5));
        }
        ground = ground.subtract(ring);
        assertThat(Oracles.distance(ground.offset(0.05), 0, 1.2, 0)).isGreaterThan(0.05);
        assertThat(Oracles.distance(ground.union(sphere(0.3).translate(0, 1.53, 0), Blend.smooth(0.2)), 0, 1.2, 0))
                .isGreaterThan(0.02);
    }

    @Test
    void aWiderBlendMendsWhatANarrowOneLeft() {
        Shape trench = plane(0, 1, 0, 0);
        for (int i = 0; i < 10; i++) {
            trench = trench.subtract(box(1, 2, 2).translate(2 * i, -2, 0));
        }
        Shape built = trench.union(sphere(0.1).translate(5.12, -2, 0), Blend.smooth(0.05))
                .union(sphere(0.1).translate(5.3, -2, 0.7), Blend.smooth(0.5));
        assertThat(Oracles.distance(built, 5, -2, 0.7)).isGreaterThan(0.05);
    }

    @Test
    void aRoundedCutterThatEndsFlushLeavesNoLid() {
        for (Shape cutter : new Shape[] {roundedBox(0.5, 1, 0.5, 0.1), roundedCylinder(0.5, 1, 0.1)}) {
            assertThat(Oracles.distance(BLOCK.subtract(cutter).offset(0.05), 0.1, 1, 0))
                    .isGreaterThan(0.1);
        }
    }

    @Test
    void aSheetWithAHoleInItStillGetsItsThickness() {
        Shape washer = box(1, 0, 1).subtract(cylinder(0.3, 1)).offset(0.05);
        assertThat(Oracles.distance(washer, 0.4, 0, 0)).isCloseTo(-0.05, within(1e-6));
        assertThat(Oracles.distance(washer, 0, 0, 0)).isGreaterThan(0.2);
    }
}
