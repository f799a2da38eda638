package io.isomarch.shape;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import java.util.Collections;
import java.util.stream.DoubleStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class MaterialTest {
    private static final Material RED = Material.color(0xff0000);

    private static double value(Scalar number) {
        return new Interpreter(number).evaluate(leaf -> 0);
    }

    @Test
    void plainMaterialsAreOneKind() {
        Plan plan = new Plan(Scene.of(
                sphere(1),
                sphere(2).material(RED.roughness(0).metalness(1)),
                sphere(3).material(RED.emission(0x00ff00, 4).roughness(Param.of("wear", 0, 0, 1)))));
        plan.update();
        assertThat(plan.objects().kinds()).hasSize(1);
    }

    @Test
    void materialsBuiltAlikeAreEqual() {
        assertThat(Material.color(palette(noise(position(), 2), 0, 0xffffff)).roughness(0.2))
                .isEqualTo(Material.color(palette(noise(position(), 2), 0, 0xffffff))
                        .roughness(0.2))
                .isNotEqualTo(Material.color(palette(noise(position(), 2), 0, 0xffffff))
                        .roughness(0.3));
    }

    @Test
    void aPalettePassesThroughItsColours() {
        assertThat(DoubleStream.of(-1, 0, 0.25, 0.5, 0.75, 1, 2)
                        .map(t -> value(palette(Scalar.of(t), 0x000000, 0xff0000, 0x0000ff)
                                .x())))
                .containsExactly(0.0, 0.0, 0.5, 1.0, 0.5, 0.0, 0.0);
    }

    @Test
    void refusesWhatLeavesItsRange() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RED.roughness(1.5))
                .withMessageContainingAll("roughness", "1.5");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RED.metalness(Double.NaN))
                .withMessageContaining("metalness");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RED.metalness(Param.of("m", 0, 0, 2)))
                .withMessageContaining("metalness");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RED.emission(0xffffff, -1))
                .withMessageContaining("intensity");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Material.color(0x1000000))
                .withMessageContaining("srgbHex");
        assertThatIllegalArgumentException().isThrownBy(() -> checker(0)).withMessageContaining("side");
        assertThatIllegalArgumentException().isThrownBy(() -> triplanar(4, 1)).withMessageContaining("slot");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sphere(position().x()))
                .withMessageContaining("radius");
        assertThatNoException()
                .isThrownBy(() -> Material.color(palette(Scalar.time().sin(), 0xffffff, 0xff0000, 0xffff00)));
    }

    @Test
    void repaintingReplacesEveryMaterial() {
        Material stripes = Material.color(Patterns.palette(Patterns.checker(1), 0, 0xffffff));
        Material green = Material.color(0x00ff00);
        Shape ball = Shapes.sphere(1).translate(1, 0, 0);
        Shape post = Shapes.box(1, 2, 1);
        Shape painted = ball.material(stripes)
                .translate(2, 0, 0)
                .union(post.material(Material.color(0xff0000)).twist(1));
        Shape repainted = painted.material(stripes).repaint(green);
        assertThat(repainted)
                .isEqualTo(ball.translate(2, 0, 0).union(post.twist(1)).material(green));
        MaterialSample sample = new MaterialSample();
        Field.of(repainted).material(new Vector3d(4, 0, 0), sample);
        assertThat(sample.color()).isEqualTo(new Vector3f(0, 1, 0));
    }

    @Test
    void aLongChainCanBeRepainted() {
        Shape dab = Shapes.sphere(1).material(Material.color(0xff0000));
        Material green = Material.color(0x00ff00);
        assertThat(Shapes.union(Collections.nCopies(100_000, dab)).repaint(green))
                .isEqualTo(Shapes.union(Collections.nCopies(100_000, Shapes.sphere(1)))
                        .material(green));
    }

    @Test
    void whereFacesCoincideTheEarlierMaterialShowsInAChainOfAnyLength() {
        Shape chain = Shapes.box(1, 1, 1)
                .material(Material.color(0xff0000))
                .union(Shapes.box(0.5, 1, 0.5).material(Material.color(0x0000ff)));
        MaterialSample sample = new MaterialSample();
        for (int digs = 0; digs < 8; digs++) {
            chain = chain.subtract(Shapes.sphere(0.1).translate(1, -1, 0.1 * digs));
            Field.of(chain).material(new Vector3d(0, 1, 0), sample);
            assertThat(sample.color().x()).as("after %d digs", digs + 1).isEqualTo(1);
        }
    }
}
