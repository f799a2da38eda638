package io.isomarch.plan.list;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A field that is read at points close together is the same, to the last bit, as one that is read afresh at each. */
class CoherentFoldTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void throughEditsAndUndoing(int seed) {
        Dice dice = new Dice(seed);
        Scene scene = Scene.of();
        SceneObject land = scene.add(box(3, 1, 3).translate(0, -1, 0));
        Plan plan = new Plan(scene);
        Sampler follower = new Sampler(plan, null);
        Sampler fresh = new Sampler(plan, null);
        Vector3d p = new Vector3d();
        for (int edit = 0; edit < 150; edit++) {
            Shape before = land.shape();
            for (int trial = 0; trial < 2; trial++) {
                Vector3d at = dice.point(0.7);
                Shape brush = (dice.chance(0.9) ? sphere(0.4) : box(0.2, 0.3, 0.2)).translate(at.x, at.y, at.z);
                Blend blend = Blend.smooth(dice.between(0.05, 0.3));
                land.shape(
                        dice.chance(0.1)
                                ? before.union(brush, blend)
                                : dice.chance(0.3) ? before.subtract(brush) : before.subtract(brush, blend));
                follower.update();
                follower.evaluator().followSamples();
                fresh.update();
                for (int i = 0; i < 20; i++) {
                    p.lerp(dice.point(1), Math.pow(10, dice.between(-6, 0)));
                    assertThat(follower.field(plan.parts().get(0), p.x, p.y, p.z, 0, 1))
                            .as("after %d edits, at %s", edit, p)
                            .isEqualTo(fresh.field(plan.parts().get(0), p.x, p.y, p.z, 0, 1));
                }
            }
        }
    }
}
