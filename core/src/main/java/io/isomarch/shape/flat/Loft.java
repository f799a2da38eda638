package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Cuboid;
import java.util.List;

/**
 * A morph from one outline to another along Z. Their difference is held to the size of both, which bounds the
 * slope.
 */
public record Loft() implements Operator {
    public static Node of(Node back, Node front, Scalar halfDepth) {
        return Node.of(new Loft(), back, front, Checks.positive("halfDepth", halfDepth));
    }

    private static Scalar size(Node node) {
        return node.hullOfChildren().finiteSize().xy().length();
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.add(size(node));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Probe wider = at.forChildOf(node);
        Sample back = Flat.sample(node.child(), wider, at.point().xy());
        Sample front = Flat.sample(node.children().get(1), wider, at.point().xy());
        Scalar size = size(node);
        Scalar depth = node.number(0).mul(2);
        Scalar t = at.point().z().div(depth).add(0.5).clamp(0, 1);
        Scalar side = back.field()
                .add(front.field().sub(back.field()).clamp(size.negate(), size).mul(t));
        Scalar pastEnd = at.point().z().abs().sub(node.number(0));
        return Sample.between(
                        back, front, side, size.div(depth).hypot(back.slope().max(front.slope())), Surface.BARE)
                .map(value -> Cuboid.distance(Vec2.of(value, pastEnd)));
    }

    @Override
    public Box bounds(Node node) {
        return Flat.thickened(node.hullOfChildren(), node.number(0));
    }

    @Override
    public Grade grade(List<Node> children) {
        return Grade.STEEP;
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.symmetryOfChildren(axis).and(Symmetry.MIRRORED).unless(axis == Axis.Z);
    }

    @Override
    public int weight() {
        return 2;
    }

    @Override
    public Code code(Node node) {
        return Code.call(
                new Flat(node.child()), "loft", new Flat(node.children().get(1)), node.numbers());
    }
}
