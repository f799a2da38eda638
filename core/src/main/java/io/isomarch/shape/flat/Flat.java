package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;

/**
 * A shape of the plane: the slice z = 0 of a solid. So it shares every operator with solids. Its node is always
 * bounded, and never a fractal.
 */
public record Flat(Node node) implements Shape2D {
    public static Flat of(Shape solid) {
        return new Flat((Node) solid);
    }

    public static Node node(String name, Shape2D shape) {
        return ((Flat) Checks.given(name, shape)).node;
    }

    static Sample sample(Node outline, Probe at, Vec2 p) {
        return outline.sample(at.at(Axes.join(p, Axis.Z, Terms.ZERO)));
    }

    /** An outline's bounds, reaching this far each way along Z. */
    static Box thickened(Box outline, Scalar half) {
        return new Box(
                Axes.with(outline.min(), Axis.Z, half.negate()),
                Axes.with(outline.max(), Axis.Z, half),
                Axes.with(outline.spread(), Axis.Z, Terms.ONE));
    }
}
