package io.isomarch.shape.flat;

import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Distances;

/** Sweeps the half of an outline with x ≥ 0 about Y. */
public record Revolve() implements Lathe {
    @Override
    public Sample sample(Node node, Probe at) {
        return Flat.sample(node.child(), at, Distances.profile(at.point()));
    }

    @Override
    public Box bounds(Node node) {
        Box box = node.child().box();
        Vec2 half = Vec2.all(box.max().x().max(0));
        return new Box(
                Axes.join(half.negate(), Axis.Y, box.min().y()),
                Axes.join(half, Axis.Y, box.max().y()),
                Axes.with(box.spread(), Axis.Z, box.spread().x()));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return axis == Axis.Y ? node.child().symmetry(axis) : Symmetry.MIRRORED;
    }

    @Override
    public Code code(Node node) {
        return Code.call(new Flat(node.child()), "revolve");
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return axis != Axis.Y;
    }
}
