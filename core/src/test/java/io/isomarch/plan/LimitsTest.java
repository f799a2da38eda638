package io.isomarch.plan;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.layout.Heap;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.Collections;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** What a plan cannot hold is refused quickly, and the scene stays usable. */
class LimitsTest {
    /** Twice as many spheres at each level. */
    private static Shape doubled(int levels, Blend blend) {
        Shape shape = sphere(0.2);
        for (int i = 0; i < levels; i++) {
            Vector3d by = new Vector3d().setComponent(i % 3, 0.25 * (1 << (i / 3)));
            shape = shape.translate(by).union(shape.translate(by.negate()), blend);
        }
        return shape;
    }

    @Test
    void aShapeThatIsBlendedWithItselfTooOftenIsRefusedByShadersAlone() {
        Scene scene = Scene.of(doubled(7, Blend.smooth(0.1)));
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        SceneObject deep = scene.add(doubled(9, Blend.smooth(0.1)));
        assertThatIllegalStateException().isThrownBy(plan::update).withMessageContaining("blended with itself");
        int code = plan.codeVersion();
        assertThatIllegalStateException().isThrownBy(plan::update).withMessageContaining("blended with itself");
        assertThat(plan.codeVersion()).as("no second attempt").isEqualTo(code);
        assertThat(Field.of(scene).distance(1.75, 1.75, 1.75)).isNegative();
        scene.remove(deep);
        plan.update();
        assertThat(plan.bvh().leafCount()).isOne();
    }

    @Test
    void aShapeWhoseDataWouldNotFitIsRefusedAsItIsGiven() {
        Shape large = union(Collections.nCopies(100_000, sphere(1).translate(9, 0, 0)), Blend.smooth(0.1));
        Scene scene = Scene.of(sphere(1));
        SceneObject ball = scene.objects().get(0);
        Field field = Field.of(scene);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Collections.nCopies(40, large).forEach(scene::add))
                .withMessageContaining("256 MiB");
        // Each sphere takes five texels.
        assertThat(scene.objects()).hasSize(1 + Heap.MAX_TEXELS / 500_000);
        assertThatIllegalArgumentException().isThrownBy(() -> ball.shape(large));
        scene.objects().stream().skip(1).forEach(scene::remove);
        assertThat(field.distance(3, 0, 0)).isCloseTo(2, within(1e-9));
        ball.shape(large);
    }
}
