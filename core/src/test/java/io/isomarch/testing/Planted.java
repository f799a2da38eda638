package io.isomarch.testing;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Builtin;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.primitive.Cuboid;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3d;

/** Wrong shapes, to show that the properties can fail. */
public final class Planted {
    private Planted() {}

    private record Wrong(Function<Vec3, Scalar> formula, double halfSide) implements Primitive {
        @Override
        public Scalar field(Node node, Vec3 p) {
            return formula.apply(p);
        }

        @Override
        public Box bounds(Node node) {
            return Box.centred(Vec3.all(Scalar.of(halfSide)));
        }
    }

    /** A length that is 1% greater on the CPU than in GLSL. */
    private record TwoFaced() implements Builtin {
        /** GLSL has the function already. */
        @Override
        public String chunk() {
            return "row";
        }

        @Override
        public String glslName() {
            return "length";
        }

        @Override
        public List<Integer> results() {
            return List.of(1);
        }

        @Override
        public void evaluate(double[] numbers) {
            numbers[0] = 1.01 * Vector3d.length(numbers[0], numbers[1], numbers[2]);
        }
    }

    /** A twist that is not divided by its stretch. */
    public static Shape naiveTwist() {
        return Node.of(new Wrong(
                p -> Cuboid.distance(Axes.join(p.xz().rotate(p.y().mul(3)), Axis.Y, p.y()), Vec3.of(0.2, 1, 1)), 1.1));
    }

    /** Off-centre balls, of which only the one in the point's own cell counts. Its gradient is 1 everywhere. */
    public static Shape naiveRepeat() {
        return Node.of(new Wrong(
                p -> Vec3.of(p.x().add(1).mod(2).sub(1.7), p.y(), p.z())
                        .length()
                        .sub(0.2),
                Far.ENDLESS));
    }

    public static Shape ballInTooSmallABox() {
        return Node.of(new Wrong(p -> p.length().sub(1), 0.8));
    }

    public static Shape ballThatDiffersOnTheGpu() {
        return Node.of(new Wrong(p -> ((Scalar) Terms.call(new TwoFaced(), p).get(0)).sub(1), 1));
    }

    /** An estimate with a bound that is always 0, which is safe and useless. */
    public static Shape fractalWithNoBound() {
        return Node.of(new Unbounded());
    }

    private record Unbounded() implements Operator {
        @Override
        public Sample sample(Node node, Probe at) {
            Scalar ball = at.point().length().sub(1);
            return Sample.fractal(at, ball, Terms.ZERO, ball, at.point());
        }

        @Override
        public Box bounds(Node node) {
            return Box.centred(Vec3.of(1, 1, 1));
        }

        @Override
        public Grade grade(List<Node> children) {
            return Grade.ESTIMATED;
        }
    }
}
