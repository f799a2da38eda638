package io.isomarch.gl;

import static io.isomarch.shape.Shapes2D.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.testing.Curves;
import io.isomarch.testing.Dice;
import java.awt.Font;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** The trees of outlines and paths are walked by hand-written GLSL, here with many shapes of each kind and deep trees. */
class OutlineFieldTest {
    @Test
    void theGpuAgreesWithTheCpu() {
        Dice dice = new Dice(1);
        List<Shape> shapes = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            shapes.add(Curves.outline(dice).extrude(2));
            shapes.add(Curves.outline(dice).scale(dice.between(0.3, 3), 1).revolve());
            shapes.add(Curves.taperedTube(dice));
            shapes.add(Curves.sweep(dice, rectangle(1, 0.5)));
            shapes.add(Curves.thread(dice, rectangle(1, 0.5)));
            shapes.add(Shapes.helix(dice.between(0, 1), dice.between(0.1, 9), 0.1, dice.between(0, 2)));
        }
        for (int i = 0; i < 4; i++) {
            shapes.add(Curves.sweep(dice, rectangle(1, 0.5)).offset(dice.between(0.5, 1.5)));
            shapes.add(rectangle(0.6, dice.between(0.1, 0.7)).thread(0.8));
        }
        shapes.add(
                text("Quiz &\nsphinx", new Font(Font.SERIF, Font.PLAIN, 1), 0.6).extrude(2));
        shapes.add(polygon(IntStream.range(0, 20_000)
                        .mapToObj(i -> new Vector2d(Math.cos(i * Math.PI / 1e4), Math.sin(i * Math.PI / 1e4))
                                .mul(1 + 0.2 * (i % 2)))
                        .toArray(Vector2d[]::new))
                .extrude(2));
        List<Vector3d> knot = Curves.sampled(20_000, Curves::trefoil);
        shapes.addAll(List.of(Shapes.tube(knot, 0.1), rectangle(0.2, 0.05).sweep(knot)));
        assertThat(GeneratedFieldTest.faults(shapes, dice)).isEmpty();
    }
}
