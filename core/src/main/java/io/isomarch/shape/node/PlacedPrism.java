package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A box, a cylinder or an extrusion where it has been placed. It can be lengthened along an axis of its own without
 * any change to its cross-section.
 *
 * @param placed the solid, with no material
 */
record PlacedPrism(Node placed) {
    private static final Placement UNMOVED = new Placement(false, false);

    Node solid() {
        return placed.operator() instanceof Placement ? placed.child() : placed;
    }

    private Placement placement() {
        return placed.operator() instanceof Placement how ? how : UNMOVED;
    }

    /** The axes along which it can be lengthened: none, if the solid is no prism after all. */
    List<Axis> axes() {
        return Stream.of(Axis.values())
                .filter(axis -> solid().operator().halfLength(solid(), axis) >= 0)
                .toList();
    }

    /** Longer by these amounts at its upper and lower ends. It always gets a move, so that they do not decide its kind. */
    PlacedPrism lengthened(Axis axis, Scalar above, Scalar below) {
        if (((Term) above).is(0) && ((Term) below).is(0) && placed.operator() instanceof Placement) {
            return this;
        }
        Scalar perUnit = Scalar.of(0.5).div(placement().factor(placed));
        List<Scalar> numbers = new ArrayList<>(solid().numbers());
        int index = solid().operator().halfLength(solid(), axis);
        numbers.set(index, numbers.get(index).add(above.add(below).mul(perUnit)));
        Node longer = Node.of(solid().operator(), numbers, solid().children());
        longer = Placement.translate(
                longer, Axes.with(Vec3.all(Terms.ZERO), axis, above.sub(below).mul(perUnit)));
        return new PlacedPrism(placed.operator() instanceof Placement ? Placement.like(placed, longer) : longer);
    }
}
