package io.isomarch.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class CsgTest {
    private static final Vector3d DOWN = new Vector3d(0, -1, 0);

    @Test
    void aFlushBoreIsOpen() {
        Csg block = Csg.box(1, 0.3, 1).subtract(Csg.cylinder(0.3, 3 * 0.1 - 1e-16));

        assertThat(block.firstTouch(new Vector3d(0.1, 3, 0), DOWN)).isInfinite();
        assertThat(block.firstEntry(new Vector3d(0.5, 3, 0), DOWN)).isCloseTo(2.7, within(1e-12));
        assertThat(block.touches(new Vector3d(0.1, 0.3, 0))).isFalse();
    }

    @Test
    void aLatheLeavesNoThreadOnItsAxis() {
        Csg cup = Csg.cylinder(1, 1).subtract(Csg.lathe(0, -0.5, 0.6, -0.5, 0.8, 1.5, 0, 1.5));

        assertThat(cup.firstTouch(new Vector3d(0, 3, 0), DOWN)).isCloseTo(3.5, within(1e-12));
        assertThat(cup.firstEntry(new Vector3d(0, 0.5, 0), new Vector3d(2, 0, 0)))
                .isCloseTo(0.7, within(1e-12));
    }

    @Test
    void aRayAlongAFaceTouchesAndOneAlongASeamEnters() {
        Csg left = Csg.box(1, 1, 1).translate(-1, 0, 0);
        Vector3d above = new Vector3d(0, 3, 0);

        assertThat(left.firstTouch(above, DOWN)).isEqualTo(2);
        assertThat(left.firstEntry(above, DOWN)).isInfinite();
        assertThat(left.union(left.translate(2, 0, 0)).firstEntry(above, DOWN)).isEqualTo(2);
    }

    @Test
    void randomSolidsAgreeWithTheSignOfTheirShapesAndWithTheirOwnRays() {
        int entries = 0;
        for (int seed = 0; seed < 60; seed++) {
            RandomCsg random = new RandomCsg(seed);
            Csg solid = random.solid();
            Field field = Field.of(Scene.of(solid.shape()));
            Dice dice = new Dice(seed);
            for (int i = 0; i < 100; i++) {
                Vector3d p = dice.point(6 * random.step());
                assertThat(solid.contains(p)).as("%s at %s", solid, p).isEqualTo(field.distance(p) < 0);

                Vector3d direction = dice.point(2 * random.step()).sub(p).normalize();
                double t = solid.firstEntry(p, direction);
                if (t > 0) {
                    Vector3d before = p.fma(dice.between(0, Math.min(t, 6)), direction, new Vector3d());
                    assertThat(solid.contains(before)).as("%s", solid).isFalse();
                }
                if (Double.isFinite(t)) {
                    entries++;
                    assertThat(field.distance(p.fma(t + 1e-7, direction)))
                            .as("%s", solid)
                            .isNegative();
                }
            }
        }
        assertThat(entries).isGreaterThan(3000);
    }
}
