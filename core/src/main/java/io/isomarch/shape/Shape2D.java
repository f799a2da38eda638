package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.curve.PathSweep;
import io.isomarch.shape.curve.ScrewThread;
import io.isomarch.shape.flat.Extrude;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.flat.Loft;
import io.isomarch.shape.flat.Revolve;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.operator.LatheAxis;
import java.util.List;
import org.joml.Vector3dc;

/**
 * A region of the XY plane, as an immutable value. It becomes a {@link Shape} by {@link #extrude(double)}, {@link
 * #revolve()} or {@link #loft(Shape2D, double)}. Start at {@link Shapes2D}.
 */
public sealed interface Shape2D permits Flat {
    /**
     * {@return what is in either}
     *
     * @param other the other shape
     */
    default Shape2D union(Shape2D other) {
        return union(other, Joint.HARD);
    }

    /**
     * {@return what is in either, with a blended seam}
     *
     * @param other the other shape
     * @param blend how they meet
     */
    default Shape2D union(Shape2D other, Blend blend) {
        return Flat.of(node().union(Flat.node("other", other), blend));
    }

    /**
     * {@return what is in both}
     *
     * @param other the other shape
     */
    default Shape2D intersect(Shape2D other) {
        return intersect(other, Joint.HARD);
    }

    /**
     * {@return what is in both, with a blended seam}
     *
     * @param other the other shape
     * @param blend how they meet
     */
    default Shape2D intersect(Shape2D other, Blend blend) {
        return Flat.of(node().intersect(Flat.node("other", other), blend));
    }

    /**
     * {@return this less the other}
     *
     * @param other the other shape
     */
    default Shape2D subtract(Shape2D other) {
        return subtract(other, Joint.HARD);
    }

    /**
     * {@return this less the other, with a blended seam}
     *
     * @param other the other shape
     * @param blend how they meet
     */
    default Shape2D subtract(Shape2D other, Blend blend) {
        return Flat.of(node().subtract(Flat.node("other", other), blend));
    }

    /**
     * {@return what is in one and not in the other}
     *
     * @param other the other shape
     */
    default Shape2D xor(Shape2D other) {
        return Flat.of(node().xor(Flat.node("other", other)));
    }

    /**
     * {@return this, grown}
     *
     * @param distance how far, or negative to shrink
     */
    default Shape2D offset(double distance) {
        return offset(constant(distance));
    }

    /**
     * {@return as {@link #offset(double)}}
     *
     * @param distance how far, or negative to shrink
     */
    default Shape2D offset(Scalar distance) {
        return Flat.of(node().offset(distance));
    }

    /**
     * {@return a band along the outline}
     *
     * @param thickness its width, half to each side
     */
    default Shape2D shell(double thickness) {
        return shell(constant(thickness));
    }

    /**
     * {@return as {@link #shell(double)}}
     *
     * @param thickness its width, half to each side
     */
    default Shape2D shell(Scalar thickness) {
        return Flat.of(node().shell(thickness));
    }

    /**
     * {@return this, moved}
     *
     * @param x how far along X
     * @param y how far along Y
     */
    default Shape2D translate(double x, double y) {
        return translate(constant(x), constant(y));
    }

    /**
     * {@return as {@link #translate(double,double)}}
     *
     * @param x how far along X
     * @param y how far along Y
     */
    default Shape2D translate(Scalar x, Scalar y) {
        return Flat.of(node().translate(x, y, Terms.ZERO));
    }

    /**
     * {@return this, turned about the origin from X towards Y}
     *
     * @param radians the angle
     */
    default Shape2D rotate(double radians) {
        return rotate(constant(radians));
    }

    /**
     * {@return as {@link #rotate(double)}}
     *
     * @param radians the angle
     */
    default Shape2D rotate(Scalar radians) {
        return Flat.of(node().rotate(radians, Axis.Z));
    }

    /**
     * {@return this, scaled about the origin}
     *
     * @param factor above 0
     */
    default Shape2D scale(double factor) {
        return scale(constant(factor));
    }

    /**
     * {@return as {@link #scale(double)}}
     *
     * @param factor above 0
     */
    default Shape2D scale(Scalar factor) {
        return Flat.of(node().scale(factor));
    }

    /**
     * {@return this, stretched about the origin}
     *
     * @param sx the factor along X, above 0
     * @param sy the factor along Y, above 0
     */
    default Shape2D scale(double sx, double sy) {
        return scale(constant(sx), constant(sy));
    }

    /**
     * {@return as {@link #scale(double,double)}}
     *
     * @param sx the factor along X, above 0
     * @param sy the factor along Y, above 0
     */
    default Shape2D scale(Scalar sx, Scalar sy) {
        return Flat.of(node().scale(sx, sy, Checks.given("sx", sx).max(Checks.given("sy", sy))));
    }

    /**
     * {@return the half on the positive side of an axis, and its reflection}
     *
     * @param axis X or Y, the coordinate that changes sign
     */
    default Shape2D mirror(Axis axis) {
        return Flat.of(node().mirror(inPlane(axis)));
    }

    /**
     * {@return a row of copies, centred on this shape's place}
     *
     * @param axis X or Y
     * @param spacing from one copy to the next
     * @param count from 1 to a million
     */
    default Shape2D repeat(Axis axis, double spacing, int count) {
        return repeat(axis, constant(spacing), count);
    }

    /**
     * {@return as {@link #repeat(Axis,double,int)}}
     *
     * @param axis X or Y
     * @param spacing from one copy to the next
     * @param count from 1 to a million
     */
    default Shape2D repeat(Axis axis, Scalar spacing, int count) {
        return Flat.of(node().repeat(inPlane(axis), spacing, count));
    }

    /**
     * {@return this and copies of it, evenly spaced about the origin}
     *
     * @param count from 1 to 10,000
     */
    default Shape2D repeatAround(int count) {
        return Flat.of(node().repeatAround(Axis.Z, count));
    }

    /**
     * {@return this, drawn out along Z}
     *
     * @param halfDepth how far each way
     */
    default Shape extrude(double halfDepth) {
        return extrude(constant(halfDepth));
    }

    /**
     * {@return as {@link #extrude(double)}}
     *
     * @param halfDepth how far each way
     */
    default Shape extrude(Scalar halfDepth) {
        return extrude(halfDepth, Terms.ZERO);
    }

    /**
     * {@return this, drawn out along Z, with the edges of both ends rounded off}
     *
     * @param halfDepth how far each way
     * @param rounding the edges' radius, at most halfDepth
     */
    default Shape extrude(double halfDepth, double rounding) {
        return extrude(constant(halfDepth), constant(rounding));
    }

    /**
     * {@return as {@link #extrude(double,double)}}
     *
     * @param halfDepth how far each way
     * @param rounding the edges' radius, at most halfDepth
     */
    default Shape extrude(Scalar halfDepth, Scalar rounding) {
        return Extrude.of(node(), halfDepth, rounding).writtenAs(node(), "extrude", halfDepth, rounding);
    }

    /** {@return the part of this with x ≥ 0, swept about Y} */
    default Shape revolve() {
        return Node.of(new Revolve(), LatheAxis.Y.open(node())).writtenAs(node(), "revolve");
    }

    /**
     * {@return a solid that changes from this, at the back, to another outline at the front}
     *
     * @param front the outline at z = halfDepth
     * @param halfDepth how far it reaches each way along Z
     */
    default Shape loft(Shape2D front, double halfDepth) {
        return loft(front, constant(halfDepth));
    }

    /**
     * {@return as {@link #loft(Shape2D,double)}}
     *
     * @param front the outline at z = halfDepth
     * @param halfDepth how far it reaches each way along Z
     */
    default Shape loft(Shape2D front, Scalar halfDepth) {
        return Loft.of(node(), Flat.node("front", front), halfDepth);
    }

    /**
     * {@return this, carried round Y as it rises, right-handed and with no end} It is as it was in the half-plane of +X. As on a
     * lathe, what lies at x &lt; 0 is left out.
     *
     * @param pitch how far it rises in each turn, above 0
     */
    default Shape thread(double pitch) {
        return thread(constant(pitch));
    }

    /**
     * {@return as {@link #thread(double)}}
     *
     * @param pitch how far it rises in each turn, above 0
     */
    default Shape thread(Scalar pitch) {
        return ScrewThread.of(node(), pitch).writtenAs(node(), "thread", pitch);
    }

    /**
     * {@return a {@linkplain #thread(double) thread}, cut off flat}
     *
     * @param pitch how far it rises in each turn, above 0
     * @param halfHeight how far it reaches each way along Y
     */
    default Shape thread(double pitch, double halfHeight) {
        return thread(constant(pitch), constant(halfHeight));
    }

    /**
     * {@return as {@link #thread(double,double)}}
     *
     * @param pitch how far it rises in each turn, above 0
     * @param halfHeight how far it reaches each way along Y
     */
    default Shape thread(Scalar pitch, Scalar halfHeight) {
        return thread(pitch).intersect(Shapes.slab(halfHeight));
    }

    /**
     * {@return this, carried along a path, with mitred corners and flat ends} Its origin follows the path and its Z points along
     * it. Its Y starts as near to up as it can, and it twists as little as it can. A path that ends where it began has no seam.
     *
     * @param path from 2 to 100,000 points, which are copied; it may cross itself
     * @throws IllegalArgumentException if the path bends so tightly that this shape's bounds would cross themselves
     */
    default Shape sweep(List<? extends Vector3dc> path) {
        return PathSweep.of(node(), path);
    }

    private Node node() {
        return Flat.node("this", this);
    }

    private static Axis inPlane(Axis axis) {
        if (axis == Axis.Z) {
            throw new IllegalArgumentException("axis must be X or Y for a shape of the plane, but is Z");
        }
        return axis;
    }
}
