package io.isomarch.glsl.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.glsl.Export;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.layout.PartHeader;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class StandalonePlanTest {
    /** Lists are left to a test on the GPU, since their cells are meant to differ from an ordinary plan's. */
    @Test
    void itsFormulasGiveWhatAPlanWouldWriteAndItsBoxesHoldEveryPart() {
        Dice dice = new Dice(1);
        Scene scene = Scene.of();
        for (int i = 0; i < 150; i++) {
            Shape shape = RandomShapes.tree(dice, 2)
                    .rotate(dice.number(0, 6), dice.axis())
                    .scale(dice.size());
            if (!Export.parameters(Scene.of(shape)).isEmpty()) {
                scene.add(shape)
                        .pose(new Matrix4d()
                                .translation(dice.point(3))
                                .rotate(i, dice.direction())
                                .scale(1.5));
            }
        }
        StandalonePlan standalone = new StandalonePlan(scene, new Vector3d(), 64);
        assertThat(standalone.formulas()).hasSizeGreaterThan(200);
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        double[] found = standalone.plan().heap().data();
        for (int round = 0; round < 3; round++) {
            dice.shuffle(scene);
            plan.update();
            plan.centreOn(new Vector3d());
            standalone
                    .formulas()
                    .forEach((place, formula) -> found[place] =
                            new Interpreter(formula).evaluate(plan.store().values()));
            for (Part part : plan.parts()) {
                if (part.instance().kind().siteCount() == 0) {
                    // Each plan puts bulk data where it has room.
                    Map<Double, Double> addresses = new HashMap<>();
                    part.object()
                            .shape()
                            .bulkData()
                            .forEach(data ->
                                    addresses.put((double) plan.store().bulk().handle(data), (double)
                                            standalone.plan().store().bulk().handle(data)));
                    assertSame(
                            standalone.plan().part(part.number()),
                            found,
                            part,
                            plan.heap().data(),
                            addresses);
                }
            }
        }
    }

    private static void assertSame(
            Part exported, double[] found, Part part, double[] expected, Map<Double, Double> addresses) {
        for (int i = 0; i < 4 * (PartHeader.TEXELS + part.instance().kind().rowTexels()); i++) {
            if (i >= PartHeader.EXTENT && i < 4 * PartHeader.TEXELS) {
                // An export keeps the measures that the part had when it was made.
                continue;
            }
            double number = numberOf(part, expected, i);
            if (addresses.containsKey(number) && addresses.get(number) == numberOf(exported, found, i)) {
                continue;
            }
            assertThat(numberOf(exported, found, i))
                    .as("number %d of %s", i, part.instance().kind().description())
                    .isCloseTo(number, within(1e-9 * (1 + Math.abs(number))));
        }
        for (int axis = 0; axis < 3 && !part.instance().kind().isPlane(); axis++) {
            assertThat(surfaceSide(part, axis, -1)).isGreaterThanOrEqualTo(exported.box()[axis]);
            assertThat(surfaceSide(part, axis, 1)).isLessThanOrEqualTo(exported.box()[3 + axis]);
        }
    }

    /** A side of the part's box, short of its padding. */
    private static double surfaceSide(Part part, int axis, int sign) {
        double side = part.box()[sign < 0 ? axis : 3 + axis];
        return Math.abs(side) > Far.HORIZON ? sign * Far.HORIZON : side - sign * 0.01;
    }

    /** A translation may be split between its high and low parts in any way. */
    private static double numberOf(Part part, double[] heap, int index) {
        int at = part.instance().offset() - 4 * PartHeader.TEXELS + index;
        return index % 4 == 3 ? heap[at] : index / 4 == 1 ? heap[at] + heap[at + 4] : index / 4 == 2 ? 0 : heap[at];
    }
}
