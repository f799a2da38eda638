package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An operator whose Lipschitz constant and bounds are declared by the user, and not proven. */
public interface Declared extends Operator {
    Vec3 POINT = (Vec3) Terms.input(Argument.POINT, 3);

    /** Something declared of every pair of points in a region. The excess is positive for a pair that disproves it. */
    record Claim(String text, Box region, BiFunction<Vec3, Vec3, Scalar> excess) {
        /** Rounding, as a share of a slope or of a length. */
        private static final double SLACK = 1e-6;

        static Claim slope(String name, Box region, Scalar limit, UnaryOperator<Vec3> function) {
            return new Claim(name + " of " + Checks.describe(limit), region, (a, b) -> {
                Scalar apart =
                        a.sub(b).length().max(region.finiteSize().length().mul(1e-8));
                return function.apply(a)
                        .sub(function.apply(b))
                        .length()
                        .div(apart)
                        .sub(limit.mul(1 + SLACK));
            });
        }

        static Claim bounds(Box box, Function<Vec3, Scalar> field) {
            return new Claim("bounds", surroundings(box), (a, b) -> {
                Scalar depth = field.apply(a).negate();
                // Beyond its box a formula is free to be undefined.
                Scalar defined = depth.abs().lessThan(Far.ENDLESS).select(depth, Scalar.of(-1));
                return defined.min(box.signedDistance(a))
                        .sub(box.finiteSize().length().mul(SLACK));
            });
        }

        /** The box and as much again on every side. An endless side counts as 10 from the origin. */
        static Box surroundings(Box box) {
            UnaryOperator<Vec3> finite = corner -> Axes.each(axis -> Axes.get(corner, axis)
                    .abs()
                    .lessThan(Far.HORIZON)
                    .select(
                            Axes.get(corner, axis),
                            Axes.get(corner, axis).sign().mul(10)));
            Box inner = Box.around(List.of(finite.apply(box.min()), finite.apply(box.max())));
            return inner.at(inner.finiteSize().maxComponent());
        }
    }

    List<Claim> claims(Node node);

    @Override
    default boolean isDeclared() {
        return true;
    }

    static <T> Formula.Bound capture(String name, Function<Vec3, T> function) {
        Object result = Checks.given(
                "the result of " + name, Checks.given(name, function).apply(POINT));
        return Formula.capture(name, Terms.list(POINT), Terms.list(result));
    }

    /** The formula at a point. Its numbers are the node's, from an index on. */
    static Term apply(Formula formula, Node node, int firstNumber, Vec3 p) {
        return formula.apply(
                        Terms.list(p),
                        node.numbers().subList(firstNumber, node.numbers().size()))
                .get(0);
    }

    /** A user's function of {@link #POINT}. */
    record Lambda(Term body) {
        @Override
        public String toString() {
            return "p -> " + body;
        }
    }

    /** The formula as the user wrote it. */
    static Lambda lambda(Formula formula, Node node, int firstNumber) {
        return new Lambda(formula.asWritten(
                        node.numbers().subList(firstNumber, node.numbers().size()))
                .get(0));
    }

    /** The six numbers of a box. */
    static List<Scalar> corners(Vec3 min, Vec3 max) {
        Checks.numbers("min", min);
        Checks.numbers("max", max);
        for (Axis axis : Axis.values()) {
            Checks.atMost("min along " + axis, Axes.get(min, axis), "max", Axes.get(max, axis));
        }
        Vec3 low = Axes.each(axis -> Axes.get(min, axis));
        Vec3 high = Axes.each(axis -> Axes.get(max, axis).max(Axes.get(low, axis)));
        return Box.between(low, high).sides();
    }

    /** The box in a node's first six numbers. */
    static Box box(Node node) {
        return Box.between(node.vector(0), node.vector(3));
    }

    /** A sphere takes about ten operations. */
    static int weight(Formula formula) {
        return 1 + formula.size() / 10;
    }
}
