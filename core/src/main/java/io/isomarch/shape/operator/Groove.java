package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;

/**
 * A channel in the first shape, along the line where the second's surface meets it. The numbers are its depth
 * and width.
 */
public record Groove(boolean pointed) implements Operator {
    public static Node square(Node shape, Node guide, Scalar depth, Scalar width) {
        return of(
                false, "groove", shape, guide, Checks.nonNegative("depth", depth), Checks.nonNegative("width", width));
    }

    public static Node pointed(Node shape, Node guide, Scalar depth) {
        return of(true, "engrave", shape, guide, Checks.nonNegative("depth", depth), depth.mul(2));
    }

    private static Node of(boolean pointed, String name, Node shape, Node guide, Scalar depth, Scalar width) {
        return Node.of(
                new Groove(pointed),
                Lengthened.deepened(shape.withSlope(name).trueWithin(depth), depth),
                guide.withSlope(name).trueWithin(width.mul(0.5)),
                depth,
                width);
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.add(node.number(0).max(node.number(1)));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Probe wider = at.forChildOf(node);
        Sample shape = node.child().sample(wider);
        Sample guide = node.children().get(1).sample(wider);
        Scalar solid = shape.field();
        Scalar walls = node.number(1).mul(0.5).sub(guide.field().abs());
        Scalar cut = pointed ? walls.add(solid).mul(0.5) : walls;
        return shape.displaced(
                node.grade(),
                cut.clamp(solid, solid.add(node.number(0))),
                Terms.ZERO,
                node.number(0),
                Lipschitz.of(shape.slope().max(guide.slope())));
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.symmetryOfChildren(axis).and(Symmetry.MIRRORED);
    }

    @Override
    public Code code(Node node) {
        return Code.call(
                node.child(),
                pointed ? "engrave" : "groove",
                node.children().get(1),
                node.numbers().subList(0, pointed ? 1 : 2));
    }
}
