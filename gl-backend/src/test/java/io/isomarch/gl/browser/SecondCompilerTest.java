package io.isomarch.gl.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.glsl.Dialect;
import io.isomarch.glsl.Export;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.ObjectPose;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.testing.Dice;
import io.isomarch.testing.InPlace;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Specimen;
import io.isomarch.testing.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random shapes, as libraries and minified, agree with the CPU in the browser's compiler. */
class SecondCompilerTest {
    private static final int POINTS = 48;

    /** The browser's software driver has coarser sines and logarithms than a desktop's. */
    private static final double AGREEMENT = 1e-3;

    /** In place of that driver's own sine, whose error a turn multiplies by the distance from its axis. */
    private static final String FINE_SINES = Stream.of("float", "vec2", "vec3")
            .map("""
        %1$s fineSin(%1$s angle) {
            %1$s turns = angle / 6.2831853 + 0.25;
            %1$s x = 6.2831853 * (0.25 - abs(fract(turns) - 0.5));
            x = mix(x, angle, step(abs(angle), %1$s(1.5)));
            %1$s s = x * x;
            return x * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0 * (1.0 - s / 72.0 * (1.0 - s / 110.0)))));
        }
        """::formatted)
            .collect(Collectors.joining(
                    "", "", "#define sin fineSin\n#define cos(angle) fineSin((angle) + 1.5707963)\n"));

    /** One library for each shape, all in one shader. */
    private static List<String> libraryFaults(WebGl gl, List<Shape> shapes, Dice dice) {
        StringBuilder libraries = new StringBuilder(WebGl.VERSION + "precision highp float;\n" + FINE_SINES);
        StringBuilder statements = new StringBuilder("result = vec4(0.0);\n");
        StringBuilder uniforms = new StringBuilder();
        List<Vector4d> points = new ArrayList<>();
        List<Double> expected = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            Scene scene = Scene.of(shapes.get(i));
            scene.objects()
                    .get(0)
                    .pose(new Matrix4d()
                            .translation(dice.point(1))
                            .rotate(i, dice.direction())
                            .scale(dice.between(0.7, 1.5)));
            dice.shuffle(scene);
            String prefix = "shape" + i;
            libraries.append(Export.glsl(scene, prefix, Dialect.GLSL_300_ES));
            statements.append("if (point.w == " + i + ".0) result.x = " + prefix + "Distance(point.xyz);\n");
            List<Param> params = Export.parameters(scene);
            IntStream.range(0, params.size())
                    .forEach(j -> uniforms.append(prefix + "Param" + j + ": [" + scene.get(params.get(j)) + "], "));
            Specimen cpu = new Specimen(new Plan(scene), scene.objects().get(0));
            ToDoubleFunction<Vector3d> distance = distance(scene, cpu, Far.ENDLESS);
            for (int j = 0; j < POINTS; j++) {
                Vector3d point = cpu.randomPoint(dice);
                points.add(new Vector4d(point, i));
                expected.add(distance.applyAsDouble(point));
            }
        }
        return faults(
                shapes,
                points,
                expected,
                gl.evaluate(libraries.toString(), statements.toString(), uniforms.toString(), points));
    }

    /**
     * The CPU's bound. An export writes a shape as one formula. Where the CPU keeps a steep chain as a pruned list, or
     * cuts a long or blended one into parts, its bound is another that is as sound, and so is its exact reading of a
     * shape that takes a horizon. There the formula is worked out in doubles, and must have the CPU's sign.
     */
    private static ToDoubleFunction<Vector3d> distance(Scene scene, Specimen cpu, double horizon) {
        Plan plan = new Plan(scene);
        plan.update();
        Node shape = (Node) cpu.object().shape();
        boolean straight =
                plan.objects().kinds().stream().allMatch(kind -> kind.sites().isEmpty());
        boolean split = shape.pieces() > 1 && (Chain.isLong(shape) || hasBlend(shape));
        boolean exact = horizon > 0 || !takesHorizon(shape);
        if (exact && !split && (shape.grade() == Grade.UNIT || straight)) {
            return point -> cpu.at(point).distance();
        }
        Vec3 p = (Vec3) Terms.input(new Argument("p", 0, true), 3);
        Probe probe = new Probe(
                p,
                Scalar.of(0),
                Scalar.of(0),
                Scalar.of(horizon),
                Probe.plain(p).footprint());
        List<Term> results = Terms.list(shape.sample(probe).distance());
        Map<Term, Term> values = Graph.liveLeaves(results).stream().collect(Collectors.toMap(leaf -> leaf, leaf ->
                (Term) Scalar.of(scene.get((Param) leaf))));
        InPlace workspace = new InPlace();
        Routine formula = Bytecode.compile(Graph.substitute(workspace.bind(results), values));
        ObjectPose pose = ((ObjectState) cpu.object()).placement();
        return point -> {
            Vector3d local = pose.toLocal(new Vector3d(point));
            double distance = pose.scale * formula.run(new double[0], 0, local.x, local.y, local.z, workspace);
            assertThat(distance * cpu.distance(point))
                    .as("%s at %s", shape, point)
                    .isGreaterThan(-1e-12);
            return distance;
        };
    }

    private static boolean takesHorizon(Node shape) {
        Vec3 p = Terms.varying("p", 0, 3);
        Scalar horizon = Terms.varying("horizon", 3, 1);
        Probe probe =
                new Probe(p, Terms.ZERO, Terms.ZERO, horizon, Probe.plain(p).footprint());
        return Graph.postOrder(Terms.list(shape.sample(probe).distance()), Term::args)
                .contains((Term) horizon);
    }

    private static boolean hasBlend(Node node) {
        return (node.operator() instanceof Combine && !node.numbers().isEmpty())
                || node.children().stream().anyMatch(SecondCompilerTest::hasBlend);
    }

    private static List<String> faults(
            List<Shape> shapes, List<Vector4d> points, List<Double> expected, double[] found) {
        return IntStream.range(0, points.size())
                .filter(i -> !(Math.abs(found[4 * i] - expected.get(i))
                        <= AGREEMENT * Math.max(1, Math.abs(expected.get(i)))))
                .mapToObj(i -> RandomShapes.describe(shapes.get(i / POINTS)) + " has " + found[4 * i] + " for "
                        + expected.get(i))
                .toList();
    }

    private static List<String> tinyFaults(WebGl gl, Shape shape, Dice dice) {
        String shader = Export.tinyShader(shape);
        Specimen cpu = Specimen.of(shape);
        List<Vector3d> points =
                Stream.generate(() -> cpu.randomPoint(dice)).limit(POINTS).toList();
        List<Vector4d> padded =
                points.stream().map(point -> new Vector4d(point, 0)).toList();
        double[] found = gl.evaluate(
                shader.substring(0, shader.indexOf("void main")).replace("out vec4 o;", "\n" + FINE_SINES),
                "result = vec4(f(point.xyz));",
                "",
                padded);
        return faults(
                List.of(shape),
                padded,
                points.stream()
                        .map(distance(Scene.of(shape), cpu, 0)::applyAsDouble)
                        .toList(),
                found);
    }

    private static List<String> faults(int firstSeed, int seeds) throws IOException {
        WebGl gl = new WebGl();
        List<String> faults = new ArrayList<>();
        for (int seed = firstSeed; seed < firstSeed + seeds; seed++) {
            Dice dice = new Dice(seed);
            faults.addAll(libraryFaults(
                    gl,
                    Stream.generate(() -> RandomShapes.tree(dice, dice.count(1, 3), Vocabulary.Trait.SAMPLED))
                            .limit(8)
                            .toList(),
                    dice));
            faults.addAll(tinyFaults(
                    gl, RandomShapes.tree(dice, 3, Vocabulary.Trait.FRACTAL, Vocabulary.Trait.SAMPLED), dice));
        }
        faults.addAll(gl.complaints());
        return faults;
    }

    @Test
    void randomTrees() throws IOException {
        assertThat(faults(1, 4)).isEmpty();
    }

    /** This seed has a polar repeat, elongated, so that a whole slab of points has an angle of atan(−0, x). */
    @Test
    void aNegativeZeroDoesNotTurnARing() throws IOException {
        assertThat(faults(24, 1)).isEmpty();
    }

    /** A bend under a fold; a turned fractal; a stretched rim; searches past the horizon; an offset that follows a cell. */
    @ParameterizedTest
    @ValueSource(ints = {48, 37, 43, 56, 102})
    void seedsThatOnceDisagreed(int seed) throws IOException {
        assertThat(faults(seed, 1)).isEmpty();
    }

    @Test
    @Tag("long")
    void manyRandomTrees() throws IOException {
        assertThat(faults(5, 100)).isEmpty();
    }

    @Test
    void stretchedOffsets() throws IOException {
        List<Shape> shapes =
                IntStream.range(1, 8).mapToObj(RandomShapes::stretched).toList();
        assertThat(libraryFaults(new WebGl(), shapes, new Dice(1))).isEmpty();
    }

    @Test
    void everyPrimitive() throws IOException {
        Dice dice = new Dice(1);
        List<Shape> shapes = Vocabulary.PRIMITIVES.stream()
                .filter(word -> !word.traits().contains(Vocabulary.Trait.SAMPLED))
                .map(word -> word.make().apply(dice, () -> Shapes.sphere(1)))
                .toList();
        assertThat(libraryFaults(new WebGl(), shapes, dice)).isEmpty();
    }

    @Test
    void endlessBoundsThatFollowAParameterDoNotOverflow() throws IOException {
        Param size = Param.of("size", 1, 0.5, 2);
        Shape row = Shapes.box(0.2, 0.3, 0.1)
                .translate(0.1, 0, 0.1)
                .repeat(Axis.X, 1)
                .scale(size);
        Shape column = row.rotate(Math.PI / 2, Axis.Z);
        Shape slanted = row.rotate(size, Scalar.of(0), Scalar.of(1), Scalar.of(0));
        assertThat(libraryFaults(
                        new WebGl(),
                        List.of(row.repeat(Axis.Z, 1.5), column.twist(size), slanted.repeat(Axis.Y, 2, 3)),
                        new Dice(1)))
                .isEmpty();
    }

    @Test
    void aHardUnionMayEndASteepBlendedChain() throws IOException {
        Shape screw = Shapes.box(0.5, 0.6, 0.2).twist(2);
        Shape chain = screw.intersect(Shapes.sphere(0.7), Blend.smooth(0.1)).union(screw.translate(0.6, 0.1, 0.2));
        assertThat(libraryFaults(new WebGl(), List.of(chain), new Dice(1))).isEmpty();
    }
}
