package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;

/** Exact: a regular polygon, drawn out along Y. */
public record Prism(int sides) implements Upright, Support.Faceted {
    public static final int MAX_SIDES = 1024;

    public static Node of(int sides, Scalar radius, Scalar halfHeight) {
        return Node.of(
                new Prism(Checks.count("sides", sides, 3, MAX_SIDES)),
                Checks.nonNegative("radius", radius),
                Checks.nonNegative("halfHeight", halfHeight));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        return Cuboid.distance(Vec2.of(
                Distances.toRegularPolygon(p.xz(), sides, node.number(0)),
                p.y().abs().sub(node.number(1))));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED.unless(axis == Axis.Z && sides % 2 == 1);
    }

    @Override
    public int weight() {
        return 2;
    }

    @Override
    public Code code(Node node) {
        return Code.function("prism", sides, node.numbers());
    }

    @Override
    public int halfLength(Node node, Axis axis) {
        return axis == Axis.Y ? 1 : -1;
    }

    @Override
    public Support support(Node node) {
        return direction -> Distances.acrossRegularPolygon(direction.xz(), sides, node.number(0))
                .add(direction.y().abs().mul(node.number(1)));
    }
}
