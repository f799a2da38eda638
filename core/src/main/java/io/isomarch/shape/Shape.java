package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.BoneParams;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.RepeatAround;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * A solid. It is an immutable value: each method returns a new shape, and shapes built alike are equal.
 *
 * <p>However shapes are composed, their distance is a true bound, so there is no step factor to tune.
 *
 * <p>{@code toString} gives code that makes the same solid, such as {@code box(1, 0.5, 1).translate(0, 1, 0)}, cut off
 * after 2,000 characters. It is for people to read, and its form may change.
 */
public sealed interface Shape extends Combinable, Deformable permits Node {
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
        return Placement.translate(node(), Points.of("translation", by));
    }

    /**
     * {@return this, moved}
     *
     * @param by how far
     */
    default Shape translate(Vector3dc by) {
        return Placement.translate(node(), Points.of("translation", by));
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
        return Placement.rotate(node(), constant(radians), Points.of("axis", axis));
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
     * {@return this, moved and turned by a bone} The bone's matrix takes this shape's space to the one around it. To hang
     * one bone from another, follow the child and then the parent.
     *
     * @param bone the bone
     */
    default Shape follow(Bone bone) {
        return ((BoneParams) Checks.given("bone", bone)).carry(node());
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
     * {@return this and copies of it, evenly spaced about an axis through the origin} They may overlap. A shape
     * that is endless across the axis is refused.
     *
     * @param axis the axis
     * @param count from 1 to 10,000
     */
    default Shape repeatAround(Axis axis, int count) {
        return RepeatAround.of(node(), axis, count);
    }

    /**
     * {@return this, with a material on every part that has none yet} {@link #repaint} replaces the others too.
     *
     * @param material the material
     */
    default Shape material(Material material) {
        return Painted.of(node(), (Paint) Checks.given("material", material));
    }

    /**
     * {@return this, all in one material, in place of any that it has}
     *
     * @param material the material
     */
    default Shape repaint(Material material) {
        return node().unpainted().material(material);
    }

    /** {@return a box that holds this, with each parameter at its initial value and the time at 0} */
    default Aabb bounds() {
        return node().box().evaluate(Param::initial, 0);
    }

    private Node node() {
        return (Node) this;
    }
}
