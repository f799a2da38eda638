package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.patch.Faces;
import io.isomarch.shape.patch.Patched;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** The ways in which a {@link Copying} operator can close the seams between its copies. */
public final class Seams {
    /** A heavier child is not doubled, so that a shape keeps within the limits that it would keep as it was written. */
    private static final int MAX_WEIGHT = Node.MAX_WEIGHT / 16;

    private final Regulariser how;
    private final double margin;

    Seams(Regulariser how, double margin) {
        this.how = how;
        this.margin = margin;
    }

    /** How far from the surface the field is read. */
    public double reach() {
        return margin / Regulariser.MARGIN;
    }

    /** The same with copies that overlap by some times as much. */
    public Seams wider(double factor) {
        return new Seams(how, factor * margin);
    }

    /** The node over a child that is mended within itself. The child may be another than its own. */
    public Node over(Node node, Node child) {
        return node.over(List.of(how.apply(child)));
    }

    /** For a child that is reflected in a plane, and read only behind it. Its flat ends there are moved on through the plane. */
    public Node throughMirror(Node child, Vector3dc normal, Scalar height) {
        double snap =
                PlacedOperand.SNAP * Math.min(child.extent(), child.featureSize() > 0 ? child.featureSize() : margin);
        return how.inside() ? Caps.raised(child, normal, height, Scalar.of(margin), snap) : child;
    }

    /** The node over a child that has gone {@link #throughMirror}, with its ridges as round as they were written. */
    public Node lengthened(Node node, Node longer) {
        return needsRidges(node, longer) ? filled(over(node, node.child()), over(node, longer)) : over(node, longer);
    }

    /** The same for a mirror, with patches for any end that a cut has made and that could not move. */
    public Node reflected(Node node, Node longer) {
        Node done = lengthened(node, longer);
        return Caps.reachesCutter(longer) && canPatch(done) ? patched(done) : done;
    }

    /** Whether a longer child has sides that may slant, and so would mitre a ridge, and {@link #filled} can serve. */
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
                : node.children().stream().flatMap(Seams::slanted);
    }

    /** A shape with its own field outside, and within it that of a filling wherever that is the deeper. */
    public static Node filled(Node shape, Node filling) {
        return Node.of(new Patched(true), shape, filling).standingFor(shape);
    }

    /** Whether a longer child would mitre the ridge where two copies meet, as a cone's base does, and a patch can serve instead. */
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

    /** Whether a child may be read twice. */
    public boolean mayDouble(Node child) {
        return how.inside() && child.weight() <= MAX_WEIGHT && child.nesting() < Node.MAX_NESTING / 2;
    }

    /**
     * A mended child joined with its next copy, so that copies of the pair overlap. It is the very child if the two have no seam.
     */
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

    /** Whether {@link #patched} can see all of a shape. */
    public boolean canPatch(Node node) {
        return how.inside() && Faces.of(node) != null;
    }

    /** With patches over all the seams within it. */
    public Node patched(Node node) {
        return new Junction(node, node, true, margin, true).patched(node, node);
    }
}
