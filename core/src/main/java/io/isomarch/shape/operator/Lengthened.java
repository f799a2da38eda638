package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;

/**
 * An exact shape, drawn out along the axis with the greatest factor; the other two factors are alike. A {@link LineSearch}
 * gives its distance.
 *
 * @param lathe whether the shape is instead a body of revolution about Y, with the same factor along X and Z. In a plane
 *     through that axis, to flatten it is to draw it out along the radius.
 */
public record Lengthened(boolean lathe) implements Mended {
    @Override
    public Linear map() {
        return new Stretch();
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return map().childLevel(node, level);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar least = map().leastScale(node);
        Probe inner = at.at(map().undo(node, at.point())).shrunk(least);
        Sample plain = node.child().sample(inner.exact());
        Scalar ratio = map().greatestScale(node).div(least).max(1 + 1e-6);
        Scalar size = LineSearch.distance(
                node.child(), inner, plain.field(), direction(node.vector(0), inner.point()), ratio);
        return Sample.unit(size.mul(plain.field().sign()).mul(least), plain.surface())
                .heldOff(gap(node, at), Terms.ZERO);
    }

    private Vec3 direction(Vec3 factors, Vec3 p) {
        Vec3 across = factors.z().greaterThan(factors.x()).select(Axes.unit(Axis.Z), Axes.unit(Axis.X));
        if (lathe) {
            Condition offAxis = p.xz().length().greaterThan(1e-15);
            across = offAxis.select(Axes.with(p, Axis.Y, Terms.ZERO).normalize(), across);
        }
        return factors.y().greaterThan(factors.xz().maxComponent()).select(Axes.unit(Axis.Y), across);
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public int weight() {
        return 6;
    }
}
