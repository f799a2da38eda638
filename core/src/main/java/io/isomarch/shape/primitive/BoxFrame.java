package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Symmetry;

/** Exact outside: three bars that meet at a corner, mirrored. */
public record BoxFrame() implements Boxlike {
    public static Node of(Scalar hx, Scalar hy, Scalar hz, Scalar thickness) {
        return Cuboid.withEdges(new BoxFrame(), Cuboid.halfExtents(hx, hy, hz), "thickness", thickness);
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar halfBar = node.number(3).min(node.vector(0).minComponent()).mul(0.5);
        Vec3 along = p.abs().sub(node.vector(0));
        Vec3 across = along.add(halfBar).abs().sub(halfBar);
        return Axes.each(axis -> Cuboid.distance(Axes.with(across, axis, Axes.get(along, axis))))
                .minComponent();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.MIRRORED;
    }

    @Override
    public int weight() {
        return 3;
    }

    @Override
    public double featureSize(Node node) {
        return Boxlike.super.featureSize(node) > 0 ? node.least(3) : 0;
    }
}
