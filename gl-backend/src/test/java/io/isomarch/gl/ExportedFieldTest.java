package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.gl.data.DataTexture;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.glsl.Export;
import io.isomarch.glsl.export.StandalonePlan;
import io.isomarch.glsl.text.PlanText;
import io.isomarch.glsl.text.ShaderBuilder;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.layout.Heap;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomCsg;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

/** Exported code and data, on the desktop driver, against the CPU. */
class ExportedFieldTest {
    /** A field beyond this may be a mere lower bound. */
    private static final double NEAR = 0.1;

    @Test
    void twoLibrariesShareAShaderAndGiveDistancesNormalsAndMaterials() {
        TestGl.makeCurrent();
        Param melt = Param.of("melt\n#error \\", 0.2, 0.05, 0.6);
        Material speckled = Material.color(
                Patterns.palette(Patterns.noise(Patterns.position().mul(3), 2), 0x112233, 0xffeedd));
        Scene scene = Scene.of(
                roundedBox(1, 0.5, 1, 0.3).union(sphere(0.6).translate(0, 1, 0).material(speckled), Blend.smooth(melt)),
                torus(1, 0.3)
                        .rotate(Scalar.time(), Axis.X)
                        .translate(3, 0, 0)
                        .material(Material.color(0xff8000).roughness(0.25)));
        scene.set(melt, 0.4);
        scene.time(1);
        Field field = Field.of(scene);
        Dice dice = new Dice(1);
        Hit hit = new Hit();
        List<Vector3d> points = Stream.generate(() -> dice.point(4).add(1, 0, 0))
                .filter(point -> field.nearest(point, 10, hit))
                .map(point -> hit.position(new Vector3d()))
                .limit(100)
                .toList();
        float[] found = FieldProbe.evaluate(
                Export.glsl(scene, "a")
                        + Export.glsl(scene, "b_")
                        + Export.glsl(Scene.of(), "c")
                        + Export.glsl(Scene.of(menger(2), sphere(1)), "d"),
                """
                aSurface surface = aMaterial(p, aNormal(p));
                result = vec4(b_Distance(p), aNormal(p).y, surface.color.r, surface.roughness);
                """,
                points);
        MaterialSample material = new MaterialSample();
        for (int i = 0; i < points.size(); i++) {
            field.material(points.get(i), material);
            assertThat((double) found[4 * i]).isCloseTo(0, within(1e-4));
            assertThat((double) found[4 * i + 1])
                    .isCloseTo(field.normal(points.get(i), new Vector3d()).y, within(5e-3));
            assertThat((double) found[4 * i + 2]).isCloseTo(material.color().x(), within(1e-3));
            assertThat((double) found[4 * i + 3]).isCloseTo(material.roughness(), within(1e-3));
        }
    }

    @Test
    void aLibrarysTraceFindsTheSolidAndNoPhantom() {
        TestGl.makeCurrent();
        Dice dice = new Dice(1);
        List<Vector3d> origins =
                Stream.generate(() -> dice.point(1).add(0, 4, 0)).limit(300).toList();
        Vector3d down = new Vector3d(0.06, -1, 0.08).normalize();
        String trace = "result = vec4(aTrace(p, normalize(vec3(0.06, -1.0, 0.08)), 20.0, 1e-3));";
        for (int seed = 0; seed < 5; seed++) {
            Csg solid = seed == 0 ? Csg.box(1, 1, 1).subtract(Csg.cylinder(0.7, 1)) : new RandomCsg(seed).solid();
            float[] found = FieldProbe.evaluate(Export.glsl(Scene.of(solid.shape()), "a"), trace, origins);
            for (int i = 0; i < origins.size(); i++) {
                double entry = solid.firstEntry(origins.get(i), down);
                assertThat((double) found[4 * i]).as("%s", solid).isCloseTo(entry < 20 ? entry : -1, within(1e-3));
            }
        }
        float[] dust = FieldProbe.evaluate(
                Export.glsl(Scene.of(mandelbox(-1.5, 20)), "a"), trace, List.of(new Vector3d(0, 4, 0)));
        assertThat(dust[0]).isBetween(2f, 2.2f);
    }

    private static Shape chain(Dice dice, int length, Supplier<Shape> operand) {
        Shape chain = operand.get();
        for (int i = 1; i < length; i++) {
            Blend blend = Blend.smooth(dice.number(0.02, 0.3));
            chain = dice.chance(0.7) ? chain.union(operand.get(), blend) : chain.subtract(operand.get(), blend);
        }
        return chain;
    }

    private static Shape wandering(Dice dice, Shape shape) {
        Scalar sway = dice.chance(0.3) ? Scalar.time().add(dice.between(0, 6)).sin() : Scalar.of(0);
        return shape.translate(dice.number(-2, 2), sway.add(dice.between(-1, 1)), dice.number(-2, 2));
    }

    @Test
    void aStandalonePlanHoldsForEveryValueOfItsParameters() {
        Dice dice = new Dice(3);
        Supplier<Shape> ball = () -> wandering(dice, sphere(dice.number(0.1, 0.5)));
        Supplier<Shape> brick = () -> wandering(
                dice,
                box(dice.size(), dice.thickness(), dice.size())
                        .twist(dice.number(0, 1))
                        .rotate(dice.number(0, 6), dice.axis()));
        Scene scene = Scene.of(
                chain(dice, 80, ball).offset(Param.of("skin", 0, 0, 0.1)),
                chain(dice, 20, brick).translate(0, 3, 0),
                chain(
                                dice,
                                7,
                                () -> wandering(
                                        dice, chain(dice, 8, ball).scale(0.5).offset(0.02)))
                        .translate(0, -3, 0),
                sphere(0.5).translate(Scalar.time(), Scalar.of(0), Scalar.of(0)));
        for (int i = 0; i < 30; i++) {
            scene.add(brick.get().rotate(Scalar.time(), dice.axis()).scale(dice.number(0.3, 1)))
                    .pose(new Matrix4d().translation(dice.point(3)).rotate(i, dice.direction()));
        }
        StandalonePlan standalone = new StandalonePlan(scene, new Vector3d(), 4096);
        for (int round = 0; round < 2; round++) {
            Export.parameters(scene).forEach(param -> scene.set(param, dice.chance(0.5) ? param.min() : param.max()));
            scene.time(dice.between(-3, 3));
            assertAgrees(standalone, scene, dice);
        }
    }

    private static void assertAgrees(StandalonePlan standalone, Scene scene, Dice dice) {
        Sampler cpu = new Sampler(new Plan(scene), null);
        cpu.update();
        List<Vector3d> points = Stream.generate(() -> dice.point(4.5))
                .filter(p -> Math.abs(cpu.field(p.x, p.y, p.z, 0, 1)) < NEAR)
                .limit(4000)
                .toList();
        Plan plan = standalone.plan();
        standalone
                .formulas()
                .forEach((place, formula) -> plan.heap().data()[place] = new Interpreter(formula)
                        .evaluate(leaf -> leaf instanceof Param param ? scene.get(param) : scene.time()));
        plan.heap().changedPages().set(0, (plan.heap().usedTexels() - 1) / Heap.PAGE_TEXELS + 1);
        TestGl.makeCurrent();
        glActiveTexture(GL_TEXTURE0);
        DataTexture data = new DataTexture(Integer.MAX_VALUE);
        data.upload(plan.heap());
        Vector3dc anchor = plan.bvh().anchor();
        float[] found = FieldProbe.evaluate(
                PlanText.provide(new ShaderBuilder(name -> null), plan, Channel.SIGHT)
                        .include("index")
                        .text(),
                """
                Walk walk = walkAround(p - vec3(%s, %s, %s), 0.0);
                walk.link = %s;
                result = vec4(FAR);
                for (int address = nextPart(walk, vec2(0.0)); address != 0; address = nextPart(walk, vec2(0.0))) {
                    Part part = loadPart(address);
                    result.x = min(result.x, partField(part, localPoint(part, p), 0.0, 0.0).x);
                }
                """.formatted(anchor.x(), anchor.y(), anchor.z(), plan.bvh().rootAddress()),
                points);
        glBindTexture(GL_TEXTURE_BUFFER, 0);
        glBindBuffer(GL_TEXTURE_BUFFER, 0);
        data.delete();
        List<String> wrongSides = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            Vector3d p = points.get(i);
            double expected = cpu.field(p.x, p.y, p.z, 0, 1);
            if (Math.abs(expected) > 1e-4 && !(expected * found[4 * i] > 0)) {
                wrongSides.add(found[4 * i] + " for " + expected + " at " + p);
            }
        }
        assertThat(wrongSides).isEmpty();
    }
}
