package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.operator.Groove;
import io.isomarch.shape.operator.Morph;
import io.isomarch.shape.operator.Xor;
import io.isomarch.shape.regular.Regularised;
import java.util.Locale;

/** The methods of a {@link Shape} that take a second shape. */
public sealed interface Combinable permits Shape {
    /**
     * {@return what is in either}
     *
     * @param other the other shape
     */
    default Shape union(Shape other) {
        return union(other, Joint.HARD);
    }

    /**
     * {@return what is in either, with the seam filled in}
     *
     * @param other the other shape
     * @param blend how they meet
     */
    default Shape union(Shape other, Blend blend) {
        return combined(Combine.Mode.UNION, other, blend);
    }

    /**
     * {@return what is in both, in this shape's material}
     *
     * @param other the other shape
     */
    default Shape intersect(Shape other) {
        return intersect(other, Joint.HARD);
    }

    /**
     * {@return what is in both, with the edge worn away}
     *
     * @param other the other shape
     * @param blend how they meet
     */
    default Shape intersect(Shape other, Blend blend) {
        return combined(Combine.Mode.INTERSECT, other, blend);
    }

    /**
     * {@return this less the other; the cut face keeps this shape's material}
     *
     * @param other the cutter
     */
    default Shape subtract(Shape other) {
        return subtract(other, Joint.HARD);
    }

    /**
     * {@return this less the other, with the edge worn away}
     *
     * @param other the cutter
     * @param blend how they meet
     */
    default Shape subtract(Shape other, Blend blend) {
        return combined(Combine.Mode.SUBTRACT, other, blend);
    }

    /**
     * {@return what is in one and not in the other}
     *
     * @param other the other shape
     */
    default Shape xor(Shape other) {
        return Node.of(new Xor(), node(), Node.from("other", other));
    }

    /**
     * {@return this, with a square channel along the line where another shape's surface meets its own} A fractal
     * is refused.
     *
     * @param guide the other shape, which does not show
     * @param depth the channel's depth
     * @param width its width
     */
    default Shape groove(Shape guide, double depth, double width) {
        return groove(guide, constant(depth), constant(width));
    }

    /**
     * {@return as {@link #groove(Shape,double,double)}}
     *
     * @param guide the other shape, which does not show
     * @param depth the channel's depth
     * @param width its width
     */
    default Shape groove(Shape guide, Scalar depth, Scalar width) {
        return Groove.square(node(), Node.from("guide", guide), depth, width)
                .writtenAs(node(), "groove", guide, depth, width);
    }

    /**
     * {@return this, with a V-shaped cut along the line where another shape's surface meets its own} A fractal is
     * refused.
     *
     * @param guide the other shape, which does not show
     * @param depth the cut's depth, which is half its width
     */
    default Shape engrave(Shape guide, double depth) {
        return engrave(guide, constant(depth));
    }

    /**
     * {@return as {@link #engrave(Shape,double)}}
     *
     * @param guide the other shape, which does not show
     * @param depth the cut's depth, which is half its width
     */
    default Shape engrave(Shape guide, Scalar depth) {
        return Groove.pointed(node(), Node.from("guide", guide), depth).writtenAs(node(), "engrave", guide, depth);
    }

    /**
     * {@return a shape between this and another, {@code (1 − t)a + tb}, in a mix of their materials} A fractal is
     * refused.
     *
     * @param other the shape at t = 1
     * @param t from 0 to 1
     */
    default Shape morph(Shape other, double t) {
        return morph(other, constant(t));
    }

    /**
     * {@return as {@link #morph(Shape,double)}}
     *
     * @param other the shape at t = 1
     * @param t from 0 to 1
     */
    default Shape morph(Shape other, Scalar t) {
        return Morph.of(node(), Node.from("other", other), t).writtenAs(node(), "morph", other, t);
    }

    private Node combined(Combine.Mode mode, Shape other, Blend blend) {
        Node link = Regularised.blend(Combine.of(mode, node(), other, blend));
        boolean rewritten = !link.numbers().isEmpty()
                && !(link.child().isIdentical(node()) && link.children().get(1).isIdentical((Node) other));
        return rewritten ? link.writtenAs(node(), mode.name().toLowerCase(Locale.ROOT), other, blend) : link;
    }

    private Node node() {
        return (Node) this;
    }
}
