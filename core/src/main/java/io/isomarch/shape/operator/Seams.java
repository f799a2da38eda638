package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Node;
import java.util.function.UnaryOperator;
import org.joml.Vector3dc;

/** The ways in which a {@link Copying} operator can close the seams between its copies. */
public interface Seams {
    /** How far from the surface the field is read. */
    double reach();

    /** The same with copies that overlap by some times as much. */
    Seams wider(double factor);

    /** The node over a child that is mended within itself. The child may be another than its own. */
    Node over(Node node, Node child);

    /** For a child that is reflected in a plane, and read only behind it. Its flat ends there are moved on through the plane. */
    Node throughMirror(Node child, Vector3dc normal, Scalar height);

    /** The node over a child that has gone {@link #throughMirror}, with its ridges as round as they were written. */
    Node lengthened(Node node, Node longer);

    /** The same for a mirror, with patches for any end that a cut has made and that could not move. */
    Node reflected(Node node, Node longer);

    /** Whether a longer child has sides that may slant, and so would mitre a ridge, and {@link #filled} can serve. */
    boolean needsRidges(Node node, Node longer);

    /** A shape with its own field outside, and within it that of a filling wherever that is the deeper. */
    Node filled(Node shape, Node filling);

    /** Whether a longer child would mitre the ridge where two copies meet, as a cone's base does, and a patch can serve instead. */
    boolean mitres(Node child, Node longer, Axis along);

    /** Whether a child may be read twice. */
    boolean mayDouble(Node child);

    /**
     * A mended child joined with its next copy, so that copies of the pair overlap. It is the very child if the two have no seam.
     */
    Node paired(Node child, UnaryOperator<Node> step);

    /** Whether {@link #patched} can see all of a shape. */
    boolean canPatch(Node node);

    /** With patches over all the seams within it. */
    Node patched(Node node);
}
