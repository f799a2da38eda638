package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Slope;
import io.isomarch.shape.node.Symmetry;

/** Reads its child at a point turned by kx about Z, which at radius ρ stretches by at most 1 + kρ. */
public record Bend() implements Steep {
    public static Node of(Node child, Scalar rate) {
        return Node.of(new Bend(), Checks.number("radiansPerUnit", rate), Tube.require(child, Axis.Z, "bend"));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Tube tube = new Tube(node.child().bounds().at(at.level()), Axis.Z);
        Scalar rate = node.number(0).abs();
        Scalar here = at.point().xy().length().min(tube.radius()).mul(rate).add(1);
        return Sample.extended(
                at.point(),
                tube.nearest(at.point()),
                p -> node.child()
                        .sample(at.at(Axes.join(p.xy().rotate(p.x().mul(node.number(0))), Axis.Z, p.z())))
                        .stretched(new Slope(tube.radius().mul(rate).add(1), here, rate)));
    }

    @Override
    public Box bounds(Node node) {
        return new Tube(node.child().bounds(), Axis.Z).bounds();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis).and(Symmetry.MIRRORED).unless(axis == Axis.Y);
    }
}
