package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A primitive or an operation on shapes. Implementations are records that hold only what shapes the generated code,
 * such as an axis or an iteration count. Numbers belong to the {@link Node}, and reach the code as data.
 */
public interface Operator {
    /** The formula and its slope. See {@link Sample} for what it must promise. */
    Sample sample(Node node, Probe at);

    /**
     * A cheaper formula that holds in some places, or null if there is none. A shader's rays follow it for as long as it
     * does, and then turn to {@link #sample}. It is asked only of a part's outermost operator, at level 0.
     *
     * <p>Its field is 0 where it does not hold. Elsewhere that has the sample's sign, and near the surface its value. Its
     * stride is a safe step outside the solid, and otherwise 0.
     */
    default @Nullable Sample shortcut(Node node, Probe at) {
        return null;
    }

    Box bounds(Node node);

    /**
     * The call that makes the node, for {@code toString}. Unless overridden it is the method of the operator's name,
     * called on the first child, with the other children and then the numbers.
     */
    default Code code(Node node) {
        List<Node> children = node.children();
        return children.isEmpty()
                ? Code.function(Code.methodFor(this), node.numbers())
                : Code.call(node.child(), Code.methodFor(this), children.subList(1, children.size()), node.numbers());
    }

    /** Must not depend on the node's numbers. */
    default Grade grade(List<Node> children) {
        Grade worst = Grade.UNIT;
        for (Node child : children) {
            worst = worst.or(child.grade());
        }
        return worst;
    }

    /** May depend on the node's numbers, where they are constants. */
    default Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.NONE;
    }

    /** The level up to which it needs its children's fields, if its own is needed up to this one. */
    default Scalar childLevel(Node node, Scalar level) {
        return level;
    }

    /** Whether {@link #copies} can be more than 1. */
    default boolean searches() {
        return false;
    }

    /** How many times one sample at this level reads the child. */
    default Scalar copies(Node node, Scalar level) {
        return Terms.ONE;
    }

    /** Whether it continues the chain of booleans in its first child, as a boolean or a material does. */
    default boolean isLink() {
        return false;
    }

    /** Whether it is a union with no blend, whose operands can be taken one by one. */
    default boolean isHardUnion() {
        return false;
    }

    /** Whether any operator but a material may stand above it. */
    default boolean composes() {
        return true;
    }

    /** Roughly what the formula costs, where a sphere is 1. */
    default int weight() {
        return 1;
    }

    /** How many times the usual step cap a ray may spend on a whole object of this kind. */
    default int stepBudget() {
        return 1;
    }

    /** Whether it is a half-space, with its unit normal and its offset for numbers, which rays can meet by formula. */
    default boolean isPlane() {
        return false;
    }

    /** Whether it is a sphere about the origin, with its radius for its number. */
    default boolean isSphere() {
        return false;
    }

    /** Whether its bounds are likely to hold much open space, through which rays march for long. */
    default boolean isPorous() {
        return false;
    }

    /** About how wide the solid's thinnest piece is, at the least values of its parameters; 0 if that is not known. */
    default double featureSize(Node node) {
        double featureSize = node.children().isEmpty() ? 0 : Far.ENDLESS;
        for (Node child : node.children()) {
            featureSize = Math.min(featureSize, child.featureSize());
        }
        return featureSize;
    }

    /**
     * Whether its field is low only near the solid. A cut, or a piece of no size, can leave a <i>phantom</i>: a field
     * of 0, or nearly, where there is nothing. Queries on such a field sample behind each surface that they find, to
     * check that there is solid.
     */
    default boolean isTight(Node node) {
        return false;
    }

    /** About the greatest length that the formula works with, which sets how much a float loses in it. */
    default double extent(Node node) {
        double extent = 0;
        for (Node child : node.children()) {
            extent = Math.max(extent, child.extent());
        }
        return extent;
    }

    /** Whether its slope and its bounds are a user's claims, and not proven. */
    default boolean isDeclared() {
        return false;
    }

    /** Whether it has detail at every scale, and so swells to the probe's tolerance. */
    default boolean isFractal() {
        return false;
    }

    /** Whether the solid is likely to have no end. It is a hint, which costs far less than the bounds. */
    default boolean isEndless(Node node) {
        return node.children().stream().anyMatch(Node::isEndless);
    }

    /** Whether its field is much lower than the distance, so that {@link #trueWithin} has something to mend. */
    default boolean understates(Node node) {
        return false;
    }

    /** Whether {@link #trueWithin} mends only as far as the reach, so that each operator above that reads further asks again. */
    default boolean followsReach() {
        return false;
    }

    /** The same solid with a field that is about the distance, up to the reach. It is asked if it {@link #understates}. */
    default Node trueWithin(Node node, Scalar reach) {
        return node;
    }

    /** If the solid is a prism along the axis, the index of the number that is half its length; otherwise −1. */
    default int halfLength(Node node, Axis axis) {
        return -1;
    }

    /** Whether it moves or copies its child only along the axis, or along others for which this holds. */
    default boolean copiesAcross(Axis axis) {
        return false;
    }

    /** The node without any material that its own numbers hold. */
    default Node withoutPaint(Node node) {
        return node;
    }

    /** Whether it puts one of the {@link SurfaceProperty#OPTIONAL} properties on the surface. */
    default boolean gives(SurfaceProperty property) {
        return false;
    }
}
