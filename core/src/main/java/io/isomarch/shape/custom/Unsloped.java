package io.isomarch.shape.custom;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.List;
import java.util.function.Function;

/**
 * A function with no known Lipschitz constant, cut to a box. Rays cross the box in fixed steps and refine a change of
 * sign. The
 * numbers are the box, the step and the formula's own.
 */
public record Unsloped(Formula formula) implements Operator {
    /** The most steps along the box's diagonal. */
    public static final int MAX_STEPS = 2_000;

    public static Implicit of(Function<Vec3, Scalar> function, Vec3 min, Vec3 max, Scalar step) {
        Formula.Bound bound = Declared.capture("function", function);
        List<Scalar> corners = Declared.corners(min, max);
        Scalar steps = max.sub(min).length().div(Checks.positive("step", step));
        Checks.within("the number of steps across the box, by its limit,", steps, 0, MAX_STEPS);
        return new ImplicitSurface(Node.of(new Unsloped(bound.formula()), corners, step, bound.numbers()));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Box box = bounds(node);
        Scalar step = node.number(6);
        Vec3 p = at.point().clamp(box.min(), box.max());
        // Divided by the length of its gradient, the function is about a distance, which shadows and the root finder
        // expect.
        Scalar reach = step.mul(0.25);
        Loop loop = Loop.times(4);
        Loop.Variable<Scalar> centre = loop.variable(Terms.ZERO);
        Loop.Variable<Vec3> ahead = loop.variable(Vec3.all(Terms.ZERO));
        Vec3 axis = Vec3.of(1, 2, 3).sub(loop.index()).abs().negate().add(1).max(0);
        Scalar value = (Scalar) Declared.apply(formula, node, 7, p.add(axis.mul(reach)));
        centre.set(loop.index().lessThan(1).select(value, centre.get()));
        ahead.set(ahead.get().add(axis.mul(value)));
        loop.end();
        Scalar gradient = ahead.get().sub(centre.get()).abs().min(1e18).length().div(reach);
        Scalar size = box.finiteSize().length();
        Scalar normalised =
                centre.get().div(gradient.max(centre.get().abs().div(size)).max(Term.TINY));
        // Where the function is undefined there is no solid.
        Scalar field =
                normalised.abs().lessThan(Far.ENDLESS).select(normalised, size).max(box.signedDistance(at.point()));
        Scalar gap = box.gaps(at.point()).length();
        return new Sample(field, gap, field.lessThan(0).select(step.negate(), gap.max(step)), Terms.ONE, Surface.BARE);
    }

    @Override
    public Box bounds(Node node) {
        return Declared.box(node);
    }

    @Override
    public Grade grade(List<Node> children) {
        return Grade.ESTIMATED;
    }

    @Override
    public boolean composes() {
        return false;
    }

    @Override
    public int stepBudget() {
        return 8;
    }

    @Override
    public int weight() {
        return 3 + Declared.weight(formula);
    }

    @Override
    public Code code(Node node) {
        return Code.function(
                "Implicit.of", Declared.lambda(formula, node, 7), node.vector(0), node.vector(3), node.number(6));
    }
}
