package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Capped;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.operator.Seams;
import io.isomarch.shape.patch.Faces;
import io.isomarch.shape.patch.Patched;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** Closes the seams between copies, by making them overlap by a margin. */
record SeamCloser(Regulariser how, double margin) implements Seams {
    /** A heavier child is not doubled, so that a shape keeps within the limits that it would keep as it was written. */
    private static final int MAX_WEIGHT = Node.MAX_WEIGHT / 16;

    @Override
    public double reach() {
        return margin / Regulariser.MARGIN;
    }

    @Override
    public Seams wider(double factor) {
        return new SeamCloser(how, factor * margin);
    }

    @Override
    public Node over(Node node, Node child) {
        return node.over(List.of(how.apply(child)));
    }

    @Override
    public Node throughMirror(Node child, Vector3dc normal, Scalar height) {
        double snap =
                PlacedOperand.SNAP * Math.min(child.extent(), child.featureSize() > 0 ? child.featureSize() : margin);
        return how.inside() ? Caps.raised(child, normal, height, Scalar.of(margin), snap) : child;
    }

    @Override
    public Node lengthened(Node node, Node longer) {
        return needsRidges(node, longer) ? filled(over(node, node.child()), over(node, longer)) : over(node, longer);
    }

    @Override
    public Node reflected(Node node, Node longer) {
        Node done = lengthened(node, longer);
        return Caps.reachesCutter(longer) && canPatch(done) ? patched(done) : done;
    }

    @Override
    public boolean needsRidges(Node node, Node longer) {
        Node child = node.child();
        return how.outside()
                && mayDouble(child)
                && child.size() <= Sides.MAX_BODIES
                && child.isTight()
                && node.grade() == Grade.UNIT
                && !slanted(child).toList().equals(slanted(longer).toList());
    }

    private static Stream<Node> slanted(Node node) {
        return node.operator() instanceof Capped || node.operator() instanceof Polygonal
                ? Stream.of(node)
                : node.children().stream().flatMap(SeamCloser::slanted);
    }

    @Override
    public Node filled(Node shape, Node filling) {
        return Node.of(new Patched(true), shape, filling).standingFor(shape);
    }

    @Override
    public boolean mitres(Node child, Node longer, Axis along) {
        return how.outside()
                && !longer.isIdentical(child)
                && canPatch(child)
                && Node.highest(Axes.across(size(longer).sub(size(child)), along)
                                .maxComponent())
                        > PlacedOperand.SNAP * margin;
    }

    private static Vec3 size(Node node) {
        Box box = node.box();
        return box.max().sub(box.min());
    }

    @Override
    public boolean mayDouble(Node child) {
        return how.inside() && child.weight() <= MAX_WEIGHT && child.nesting() < Node.MAX_NESTING / 2;
    }

    @Override
    public Node paired(Node child, UnaryOperator<Node> step) {
        if (!mayDouble(child) || !child.cellLeaves().isEmpty()) {
            return child;
        }
        Combine union = new Combine(Combine.Mode.UNION, Joint.HARD.seam());
        Node next = step.apply(child);
        Junction junction = new Junction(child, child, true, margin, true);
        Node grown = junction.add(next);
        Node pair = junction.patched(Node.of(union, child, grown), grown);
        return pair.equals(Node.of(union, child, next)) ? child : pair;
    }

    @Override
    public boolean canPatch(Node node) {
        return how.inside() && Faces.of(node) != null;
    }

    @Override
    public Node patched(Node node) {
        return new Junction(node, node, true, margin, true).patched(node, node);
    }
}
