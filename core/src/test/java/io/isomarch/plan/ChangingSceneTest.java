package io.isomarch.plan;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.plan.list.Evaluator;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Sculptor;
import io.isomarch.testing.Unindexed;
import io.isomarch.testing.Vocabulary;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A plan that has followed any changes gives what the bare formulas of the final scene give. */
class ChangingSceneTest {
    @Property(tries = 14, seed = "5")
    void exactShapesKeepTheirFieldEverywhereAndTheirColours(@ForAll long seed, @ForAll boolean everyChange) {
        Dice dice = new Dice(seed);
        Sculptor sculptor = Sculptor.plain(dice);

        Plan plan = Parts.plan(sculptor.scene(), dice.chance(0.5));
        Field field = Field.of(sculptor.scene());
        for (int round = 0; round < 3; round++) {
            for (int change = 0; change < 12; change++) {
                sculptor.change();
                if (everyChange || dice.chance(0.5)) {
                    plan.update();
                    field.distance(0, 0, 0);
                }
            }
            Unindexed expected = new Unindexed(sculptor.scene());
            for (int i = 0; i < 150; i++) {
                Vector3d p = dice.point(i % 10 == 0 ? 20 : Sculptor.REACH);
                Vector3d color = new Vector3d();
                double value = expected.field(p, color);
                Vector3d shown = new Vector3d();
                double actual = leastField(plan, p, shown);
                if (Double.isFinite(value)) {
                    assertThat(actual).as("field at %s", p).isCloseTo(value, within(1e-9));
                    assertThat(shown.distance(color)).as("colour at %s", p).isLessThan(1e-6);
                    assertThat(Math.signum(field.distance(p.x, p.y, p.z))).isEqualTo(Math.signum(value));
                    assertThat(field.distance(p.x, p.y, p.z)).isGreaterThan(value - 1e-9);
                }
            }
        }
    }

    @Property(tries = 10, seed = "6")
    void anyShapesKeepTheirSurface(@ForAll long seed) {
        Dice dice = new Dice(seed);
        List<Shape> stock = Stream.generate(() ->
                        RandomShapes.tree(dice, 1, Vocabulary.Trait.ENDLESS).scale(0.5))
                .limit(4)
                .toList();
        Sculptor sculptor = new Sculptor(dice, () -> dice.pick(stock));
        Field field = Field.of(sculptor.scene());
        for (int change = 0; change < 10; change++) {
            sculptor.change();
            field.distance(0, 0, 0);
        }
        Unindexed expected = new Unindexed(sculptor.scene());
        for (int i = 0; i < 400; i++) {
            Vector3d p = dice.point(2);
            double value = expected.field(p);
            double distance = field.distance(p.x, p.y, p.z);
            // Near a blended fractal the distance may be 0 on either side.
            assertThat(Math.abs(value) < 1e-6 || value * distance >= 0)
                    .as("field %s, distance %s at %s", value, distance, p)
                    .isTrue();
        }
    }

    @Property(tries = 4, seed = "7")
    void aListUnderARepeatAndAScaleKeepsItsSurface(@ForAll long seed) {
        Dice dice = new Dice(seed);
        Shape list = Sculptor.plain(dice).edited(sphere(1), 30);
        Scene scene = Scene.of(list.scale(0.4).repeat(Axis.X, 1.1).union(sphere(1), Blend.smooth(0.3)));
        Field field = Field.of(scene);
        Unindexed expected = new Unindexed(scene);
        for (int i = 0; i < 300; i++) {
            Vector3d p = dice.point(1.5);
            assertThat(Math.signum(field.distance(p.x, p.y, p.z))).isEqualTo(Math.signum(expected.field(p)));
        }
    }

    private static double leastField(Plan plan, Vector3dc p, Vector3d color) {
        List<Part> parts = Parts.of(plan, null);
        Evaluator evaluator = plan.evaluator(null);
        double least = Double.POSITIVE_INFINITY;
        double[] surface = new double[Evaluator.SURFACE_NUMBERS];
        for (Part part : parts) {
            Vector3d local = part.pose().toLocal(new Vector3d(p));
            double field = part.pose().scale * evaluator.bound(part.instance(), local.x, local.y, local.z);
            if (field < least) {
                least = field;
                evaluator.surface(
                        part.instance(), local.x, local.y, local.z, new Vector3d(0, 1, 0), new Vector3d(), surface);
                color.set(surface);
            }
        }
        return least;
    }
}
