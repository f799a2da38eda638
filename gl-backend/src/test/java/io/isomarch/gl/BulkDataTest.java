package io.isomarch.gl;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.TexelArray;
import io.isomarch.glsl.Dialect;
import io.isomarch.glsl.Export;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.testing.Dice;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** A primitive with bulk data, as the next one will be written: a row of beads, each a centre and a radius. */
class BulkDataTest {
    private record Beads() implements Primitive {
        static Shape of(int count, float radius) {
            float[] numbers = new float[4 * count];
            for (int i = 0; i < count; i++) {
                numbers[4 * i] = i;
                numbers[4 * i + 1] = i % 2;
                numbers[4 * i + 3] = radius;
            }
            return Node.of(new Beads(), new TexelArray(numbers).handle(), Scalar.of(count));
        }

        @Override
        public Scalar field(Node node, Vec3 p) {
            Loop loop = Loop.times(node.number(1));
            Loop.Variable<Scalar> least = loop.variable(Scalar.of(1e9));
            TexelArray.Texel bead = TexelArray.read(node.number(0), loop.index());
            least.set(least.get().min(p.sub(bead.xyz()).length().sub(bead.w())));
            loop.end();
            return least.get();
        }

        @Override
        public Box bounds(Node node) {
            return Box.centred(node.number(1), Scalar.of(2), Scalar.of(1));
        }
    }

    @Test
    void theCpuAndTheGpuReadTheSameTexels() {
        Shape beads = Beads.of(5, 0.25f);
        assertThat(Field.of(beads).distance(3, 1, 0.75)).isCloseTo(0.5, within(1e-9));
        Shape dug = Shapes.box(6, 2, 2);
        for (int i = 0; i < 8; i++) {
            dug = dug.subtract(Beads.of(2 + i % 3, 0.3f).translate(-i, 0, 0.1 * i), Blend.smooth(0.1));
        }
        assertThat(GeneratedFieldTest.faults(List.of(beads, Beads.of(9, 0.4f).twist(0.1), dug), new Dice(1)))
                .isEmpty();
    }

    @Test
    void otherDataAreTheSameKindAndSharedDataAreStoredOnce() {
        Shape many = Beads.of(10_000, 0.25f);
        Scene scene = Scene.of(many, many.translate(0, 5, 0), many.translate(0, 9, 0));
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        int version = plan.codeVersion();
        assertThat(plan.heap().usedTexels()).isBetween(10_000, 15_000);
        for (int i = 0; i < 20; i++) {
            scene.objects().get(0).shape(Beads.of(10_000, 0.3f));
            plan.update();
        }
        assertThat(plan.codeVersion()).isEqualTo(version);
        assertThat(plan.heap().usedTexels()).isLessThan(35_000);
    }

    @Test
    void exportsWithAHeapCarryTheDataAndOthersRefuse() {
        Scene scene = Scene.of(Beads.of(5, 0.3125f));
        assertThat(Export.shadertoy(scene)).contains("vec4(3, 1, 0, 0.3125)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Export.glsl(scene, "beads", Dialect.GLSL_330))
                .withMessageContaining("sampled data");
    }

    @Test
    void aMaterialReadsThemToo() {
        Scalar palette = new TexelArray(new float[] {1, 0, 0, 0, 0, 0.5f, 1, 0}).handle();
        Scalar index = Patterns.position().x().greaterThan(0).select(Scalar.of(1), Scalar.of(0));
        Shape ball = Shapes.sphere(1)
                .material(Material.color(TexelArray.read(palette, index).xyz()));
        MaterialSample sample = new MaterialSample();
        Field.of(ball).material(new Vector3d(1, 0, 0), sample);
        assertThat(sample.color()).isEqualTo(new Vector3f(0, 0.5f, 1));
        assertThat(Beads.of(2, 1)).hasToString("beads(..., Scalar.of(2))");
    }

    @Test
    void aSceneCountsSharedDataOnceAndRefusesTooMuch() {
        Shape large = Beads.of(9_000_000, 0.25f);
        Scene scene = Scene.of(large, large.translate(0, 5, 0));
        Shape other = Beads.of(8_000_000, 0.25f);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scene.objects().get(0).shape(other))
                .withMessageContaining("256 MiB");
        scene.remove(scene.objects().get(1));
        scene.objects().get(0).shape(other);
        assertThat(scene.objects().get(0).shape()).isSameAs(other);
    }
}
