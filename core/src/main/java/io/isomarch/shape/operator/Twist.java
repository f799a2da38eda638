package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.function.UnaryOperator;

/** Turns each slice about Y. At radius ρ that is a shear by x = kρ, whose greatest stretch is (x + √(x² + 4))/2. */
public record Twist() implements Steep {
    public static Node of(Node child, Scalar rate) {
        return Node.of(new Twist(), Checks.number("radiansPerUnit", rate), Tube.require(child, Axis.Y, "twist"));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Tube tube = new Tube(node.child().box().at(at.level()), Axis.Y);
        Scalar rate = node.number(0).abs();
        UnaryOperator<Scalar> stretch = radius -> {
            Scalar half = radius.mul(rate.mul(0.5));
            return half.add(half.hypot(Terms.ONE));
        };
        Scalar here = stretch.apply(Axes.across(at.point(), Axis.Y).length().min(tube.radius()));
        Scalar most = stretch.apply(tube.radius());
        Scalar change = rate.mul(most.square().div(most.square().add(1)));
        return Sample.extended(
                at.point(),
                tube.nearest(at.point()),
                p -> node.child()
                        .sample(at.at(Axes.join(
                                Axes.across(p, Axis.Y)
                                        .rotate(p.y().mul(node.number(0).negate())),
                                Axis.Y,
                                p.y())))
                        .stretched(new Lipschitz(most, here, change)));
    }

    @Override
    public Box bounds(Node node) {
        return new Tube(node.child().box(), Axis.Y).bounds();
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return axis != Axis.Y;
    }
}
