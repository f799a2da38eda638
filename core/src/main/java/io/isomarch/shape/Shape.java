package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.operator.Repeat;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * A solid. It is an immutable value: each method returns a new shape, and shapes built alike are equal.
 *
 * <p>However shapes are composed, their distance is a true bound, so there is no step factor to tune.
 */
public interface Shape {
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
        return Combine.of(Combine.Mode.UNION, node(), other, blend);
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
        return Combine.of(Combine.Mode.INTERSECT, node(), other, blend);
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
        return Combine.of(Combine.Mode.SUBTRACT, node(), other, blend);
    }

    /**
     * {@return this, moved}
     *
     * @param x how far along X
     * @param y how far along Y
     * @param z how far along Z
     */
    default Shape translate(double x, double y, double z) {
        return translate(constant(x), constant(y), constant(z));
    }

    /**
     * {@return this, moved}
     *
     * @param x how far along X
     * @param y how far along Y
     * @param z how far along Z
     */
    default Shape translate(Scalar x, Scalar y, Scalar z) {
        return Placement.translate(node(), Checks.numbers("translation", x, y, z));
    }

    /**
     * {@return this, moved}
     *
     * @param by how far
     */
    default Shape translate(Vector3fc by) {
        return translate(by.x(), by.y(), by.z());
    }

    /**
     * {@return this, moved}
     *
     * @param by how far
     */
    default Shape translate(Vector3dc by) {
        return translate(by.x(), by.y(), by.z());
    }

    /**
     * {@return this, turned right-handedly about an axis through the origin}
     *
     * @param radians the angle
     * @param ax x of the axis
     * @param ay y of the axis
     * @param az z of the axis
     */
    default Shape rotate(double radians, double ax, double ay, double az) {
        return rotate(constant(radians), constant(ax), constant(ay), constant(az));
    }

    /**
     * {@return this, turned right-handedly about an axis through the origin}
     *
     * @param radians the angle
     * @param ax x of the axis
     * @param ay y of the axis
     * @param az z of the axis
     */
    default Shape rotate(Scalar radians, Scalar ax, Scalar ay, Scalar az) {
        return Placement.rotate(node(), radians, Checks.numbers("axis", ax, ay, az));
    }

    /**
     * {@return this, turned right-handedly about an axis through the origin}
     *
     * @param radians the angle
     * @param axis the axis, of any length
     */
    default Shape rotate(double radians, Vector3fc axis) {
        return rotate(radians, axis.x(), axis.y(), axis.z());
    }

    /**
     * {@return this, turned right-handedly about a coordinate axis}
     *
     * @param radians the angle
     * @param axis the axis
     */
    default Shape rotate(double radians, Axis axis) {
        return rotate(constant(radians), axis);
    }

    /**
     * {@return this, turned right-handedly about a coordinate axis}
     *
     * @param radians the angle
     * @param axis the axis
     */
    default Shape rotate(Scalar radians, Axis axis) {
        return Placement.rotate(node(), radians, Axes.unit(Checks.given("axis", axis)));
    }

    /**
     * {@return this, scaled about the origin}
     *
     * @param factor above 0
     */
    default Shape scale(double factor) {
        return scale(constant(factor));
    }

    /**
     * {@return this, scaled about the origin}
     *
     * @param factor above 0
     */
    default Shape scale(Scalar factor) {
        return Placement.scale(node(), factor);
    }

    /**
     * {@return endless copies on a grid; they may be off-centre and may overlap}
     *
     * @param sx the spacing along X
     * @param sy the spacing along Y
     * @param sz the spacing along Z
     */
    default Shape repeat(double sx, double sy, double sz) {
        return repeat(constant(sx), constant(sy), constant(sz));
    }

    /**
     * {@return endless copies on a grid; they may be off-centre and may overlap}
     *
     * @param sx the spacing along X
     * @param sy the spacing along Y
     * @param sz the spacing along Z
     */
    default Shape repeat(Scalar sx, Scalar sy, Scalar sz) {
        return Repeat.grid(node(), sx, sy, sz);
    }

    /**
     * {@return endless copies in a row}
     *
     * @param axis the row's direction
     * @param spacing from one copy to the next
     */
    default Shape repeat(Axis axis, double spacing) {
        return repeat(axis, constant(spacing));
    }

    /**
     * {@return endless copies in a row}
     *
     * @param axis the row's direction
     * @param spacing from one copy to the next
     */
    default Shape repeat(Axis axis, Scalar spacing) {
        return Repeat.endless(node(), axis, spacing);
    }

    /**
     * {@return a row of copies, centred on this shape's place}
     *
     * @param axis the row's direction
     * @param spacing from one copy to the next
     * @param count from 1 to a million
     */
    default Shape repeat(Axis axis, double spacing, int count) {
        return repeat(axis, constant(spacing), count);
    }

    /**
     * {@return a row of copies, centred on this shape's place}
     *
     * @param axis the row's direction
     * @param spacing from one copy to the next
     * @param count from 1 to a million
     */
    default Shape repeat(Axis axis, Scalar spacing, int count) {
        return Repeat.counted(node(), axis, spacing, count);
    }

    /**
     * {@return this, with a material on every part that has none yet}
     *
     * @param material the material
     */
    default Shape material(Material material) {
        return Painted.of(node(), (Paint) Checks.given("material", material));
    }

    private Node node() {
        return (Node) this;
    }
}
