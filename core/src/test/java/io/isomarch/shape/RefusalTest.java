package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Node;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;

/** Bad input and input past a limit are refused at the call, by name. */
class RefusalTest {
    private static final Shape BALL = sphere(1);

    private static void refused(String words, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
    }

    @Test
    void badNumbers() {
        refused("radius must not be negative, but is -1.0", () -> sphere(-1));
        refused("radius must be finite", () -> sphere(Double.NaN));
        refused("hy", () -> box(1, Double.POSITIVE_INFINITY, 1));
        refused("radius must not exceed", () -> roundedBox(1, 0.1, 1, 0.2));
        refused("scale factor", () -> BALL.scale(0));
        refused("scale sy", () -> BALL.scale(1, 0, 1));
        refused("spacing", () -> BALL.repeat(Axis.X, 0));
        refused("axis must not be zero", () -> BALL.rotate(1, 0, 0, 0));
        refused("normal must not be zero", () -> plane(0, 0, 0, 1));
        refused("t must be from", () -> BALL.morph(BALL, 1.1));
        refused("topScale", () -> BALL.taper(1, 0, 1));
        refused("scale must stay", () -> mandelbox(0.5, 8));
        refused("singular", () -> BALL.transform(new Matrix4f().scale(1, 0, 1)));
        refused("affine", () -> BALL.transform(new Matrix4f().perspective(1, 1, 1, 2)));
        refused("min along Y", () -> Custom.distance(Vec3::length, new Vector3f(0, 2, 0), new Vector3f(1)));
        refused("axis must be X or Y", () -> Shapes2D.circle(1).mirror(Axis.Z));
    }

    @Test
    void aParameterIsCheckedOverItsWholeRange() {
        Param size = Param.of("size", 1, -1, 2);
        refused("radius must not be negative, but is parameter \"size\"", () -> sphere(size));
        refused("scale must stay", () -> mandelbox(Param.of("s", 2, -2, 2), 8));
        refused("radius", () -> sphere(Scalar.time()));
        refused(
                "not on the point",
                () -> Custom.distance(p -> ((Node) sphere(p.x())).number(0), new Vector3f(), new Vector3f()));
        Scene scene = Scene.of(sphere(size.square()), sphere(Scalar.time().sin().add(1)));
        refused("size", () -> scene.set(size, 3));
        assertThat(scene.get(size)).isEqualTo(1);
    }

    @Test
    void aPoseMustBeRigidAndABadOneChangesNothing() {
        SceneObject object = Scene.of().add(BALL);
        refused("Shape.scale", () -> object.pose(new Matrix4f().scale(1, 2, 1)));
        refused("singular", () -> object.pose(new Matrix4f().scale(0)));
        refused("finite", () -> object.pose(new Matrix4f().translate(Float.NaN, 0, 0)));
        assertThat(object.getPose(new Matrix4d()).equals(new Matrix4d(), 0)).isTrue();
    }

    @Test
    void whatHasNoFiniteSlope() {
        refused("twist needs a shape that stays within", () -> slab(1).twist(1));
        refused("bend", () -> BALL.repeat(Axis.X, 3).bend(1));
        refused("more than a full turn", () -> box(3.2, 0.1, 0.1).bend(1));
        refused("more than a full turn", () -> box(1, 0.1, 0.1).bend(Param.of("curl", 0, -4, 1)));
        refused("bend's radius", () -> box(1, 1, 0.1).bend(1));
        refused("bend's radius", () -> box(1, 0.1, 0.1).translate(0, 1, 0).bend(-1));
        refused("taper", () -> plane(0, 1, 0, 0).taper(1, 2, 1));
        Shape fractal = BALL.union(mandelbox(2, 4));
        refused("shell cannot take a fractal", () -> fractal.shell(0.1));
        refused("morph cannot take a fractal", () -> BALL.morph(fractal, 0.5));
        refused("ripple cannot take a fractal", () -> fractal.ripple(0.1, 3));
    }

    private static Shape nested(int levels, UnaryOperator<Shape> step) {
        return Stream.iterate(BALL, step).skip(levels).findFirst().orElseThrow();
    }

    @Test
    void limits() {
        refused(
                "nesting of operators would be 65, past the limit of 64",
                () -> nested(100, shape -> shape.offset(0.1)));
        refused("limit of 256", () -> mandelbox(2, 257));
        refused("limit of 64", () -> fold(List.of(Fold.abs()), 65, BALL));
        refused("limit of floats", () -> fold(List.of(Fold.scale(3)), 64, BALL));
        refused("generated code size", () -> nested(20, shape -> shape.morph(shape, 0.5)));
        refused("limit of 1024", () -> tetrahedron(1).repeat(0.01, 0.01, 0.01));
        refused(
                "limit of 1024",
                () -> nested(12, shape -> shape.rotate(1, 1, 2, 3).repeat(Axis.X, 1, 3)));
        refused("limit of 1024", () -> Scene.of(tetrahedron(1).repeat(2, 2, 2).offset(50)));
        refused("steps across the box", () -> Implicit.of(Vec3::x, new Vector3f(), new Vector3f(1), 1e-5));
        refused(
                "operations in its loops",
                () -> Custom.distance(
                        p -> {
                            Loop outer = Loop.times(1000);
                            Loop.Variable<Scalar> sum = outer.variable(p.x());
                            Loop inner = Loop.times(1000);
                            Loop.Variable<Scalar> wave = inner.variable(sum.get());
                            wave.set(wave.get().sin());
                            inner.end();
                            sum.set(wave.get());
                            outer.end();
                            return sum.get();
                        },
                        new Vector3f(),
                        new Vector3f()));
    }

    @Test
    void theDeepestShapeWorks() {
        assertThat(Oracles.distance(nested(64, shape -> shape.offset(0.125)), 10, 0, 0))
                .isEqualTo(1);
        assertThat(Oracles.distance(nested(64, shape -> shape.twist(0.01)), 0, 0, 0))
                .isNegative();
    }

    @Test
    void aLongChainIsNotNesting() {
        List<Shape> beads = IntStream.range(0, 10_000)
                .mapToObj(i -> sphere(0.4).translate(i % 100, Math.floorDiv(i, 100), 0))
                .toList();
        for (Shape chain : List.of(union(beads), union(beads, Blend.smooth(0.1)))) {
            assertThat(Oracles.distance(chain, 50, 70, 0.1)).isCloseTo(-0.3, org.assertj.core.data.Offset.offset(1e-9));
        }
        assertThat(union(beads)).isEqualTo(union(beads));
    }

    @Test
    void aShapeUsedTwiceOnEachOfTwentyLevelsIsRefusedAtOnce() {
        refused("limit", () -> nested(20, shape -> shape.union(shape)));
        refused("limit", () -> nested(20, shape -> shape.union(shape.translate(1, 0, 0), Blend.smooth(0.1))));
    }

    /** Every public way to make a shape, with NaN or null in each place in turn. */
    @Test
    void noArgumentGoesUnchecked() {
        Map<Class<?>, Object> good = new HashMap<>(Map.of(
                double.class,
                1.0,
                int.class,
                3,
                Scalar.class,
                Scalar.of(1),
                Shape.class,
                BALL,
                Shape2D.class,
                Shapes2D.circle(1),
                Blend.class,
                Blend.smooth(1),
                Axis.class,
                Axis.X,
                Material.class,
                Material.color(0),
                Matrix4fc.class,
                new Matrix4f(),
                Matrix4dc.class,
                new Matrix4d()));
        good.putAll(Map.of(
                Vector3fc.class,
                new Vector3f(1),
                Vector3dc.class,
                new Vector3d(1),
                Vec3.class,
                Vec3.of(1, 1, 1),
                Vector2fc.class,
                new Vector2f(1),
                Vector2dc.class,
                new Vector2d(1),
                Vec2.class,
                Vec2.of(1, 1),
                List.class,
                List.of(),
                Function.class,
                (Function<Vec3, Scalar>) Vec3::x,
                UnaryOperator.class,
                UnaryOperator.identity()));
        List<Method> methods = Stream.of(
                        Shapes.class, Shapes2D.class, Shape.class, Shape2D.class, Blend.class, Fold.class, Custom.class)
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(method -> method.getDeclaringClass() != Object.class)
                .toList();
        assertThat(methods).hasSizeGreaterThan(200);
        for (Method method : methods) {
            Parameter[] parameters = method.getParameters();
            Object target = Modifier.isStatic(method.getModifiers())
                    ? null
                    : good.getOrDefault(method.getDeclaringClass(), BALL);
            for (int i = 0; i < parameters.length; i++) {
                Object[] arguments = Stream.of(parameters)
                        .map(parameter -> good.get(parameter.getType()))
                        .toArray();
                Class<?> type = parameters[i].getType();
                arguments[i] = type == double.class
                        ? (Object) Double.NaN
                        : type == int.class ? (Object) Integer.MIN_VALUE : null;
                assertThat(catchThrowable(() -> method.invoke(target, arguments)))
                        .as("argument %d of %s", i, method)
                        .hasCauseInstanceOf(IllegalArgumentException.class);
            }
        }
    }

    @Test
    void aSawtoothOfTheTimeIsKnownToStayWithinItsPeriod() {
        for (Scalar sawtooth :
                List.of(Scalar.time().fract(), Scalar.time().mul(3).mod(1))) {
            assertThat(Oracles.distance(sphere(sawtooth.add(0.5)), 2, 0, 0)).isEqualTo(1.5);
            refused("radius must not be negative", () -> sphere(sawtooth.sub(0.5)));
        }
    }
}
