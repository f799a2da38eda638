package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Capped;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Lifted;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Varied;
import io.isomarch.shape.operator.Mended;
import io.isomarch.shape.operator.Stretch;
import io.isomarch.shape.operator.Xor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Moves the flat ends of any shape, also through its repeats, twists, tapers and hard booleans. */
final class Caps {
    private Caps() {}

    /**
     * The same solid up to a height along the normal, with the flat ends raised that lie at that height, or less than the
     * rise above it. It is the very node if it has none.
     */
    static Node raised(Node node, Vector3dc normal, Scalar height, Scalar by, double snap) {
        return raised(node, normal, height, by, snap, false);
    }

    /** A cutter that begins at the height has made a flat end there, and is moved away from it. */
    private static Node raised(Node node, Vector3dc normal, Scalar height, Scalar by, double snap, boolean cuts) {
        Operator operator = node.operator();
        Scalar away = cuts && !Chain.isLong(node)
                ? at(
                        PlacedOperand.of(node)
                                .support(normal.negate(new Vector3d()))
                                .negate(),
                        height,
                        by,
                        snap)
                : Terms.ZERO;
        if (Conditions.holdsAtFirst(away.greaterThan(0))) {
            Node rest = ((Term) away).isLiteral() ? node : raised(node, normal, height, by, snap, false);
            return Placement.translate(rest, Points.of("normal", normal).mul(away));
        }
        Axis axis = Axes.at(normal.maxComponent());
        boolean upright = Math.abs(normal.get(normal.maxComponent())) > 1 - 1e-12;
        if (operator instanceof Placement how) {
            boolean still = ((Term) how.rotation(node).vector()).isLiteral();
            if (!still && !(upright && how.turnsAbout(node, axis))) {
                return node;
            }
            Scalar factor = how.factor(node);
            Node child = raised(
                    node.child(),
                    still ? how.constantRotation(node).transformInverse(normal, new Vector3d()) : normal,
                    height.sub(PlacedOperand.dot(node.numbers(), normal)).div(factor),
                    by.div(factor),
                    snap / Node.highest(factor),
                    cuts);
            // The turn leaves a shift along its axis as it is. Written through it, that would follow its parameters.
            if (!still
                    && child.operator().equals(new Placement(false, false))
                    && ((Term) Axes.across(child.vector(0), axis)).is(0)) {
                return Placement.translate(
                        Placement.like(node, child.child()), child.vector(0).mul(factor));
            }
            return child.isIdentical(node.child()) ? node : Placement.like(node, child);
        }
        Operator map = operator instanceof Mended mended && node.children().size() == 1 ? mended.map() : operator;
        if (map instanceof Stretch && upright) {
            Scalar factor = Axes.get(node.vector(0), axis);
            return node.with(List.of(raised(
                    node.child(), normal, height.div(factor), by.div(factor), snap / Node.highest(factor), cuts)));
        }
        if (operator.isPlane()) {
            boolean faces = ((Term) node.vector(0)).isLiteral()
                    && Points.constant(node.vector(0)).dot(normal) > 1 - 1e-12;
            return faces
                    ? Node.of(operator, node.vector(0), node.number(3).add(at(node.number(3), height, by, snap)))
                    : node;
        }
        if (operator instanceof Polygonal edges) {
            boolean inPlane = Math.abs(normal.z()) < 1e-9;
            return inPlane
                    ? edges.raised(node, new Polygonal.Lift(Vec2.of(normal.x(), normal.y()), height, by, snap))
                    : node;
        }
        int length = operator.halfLength(node, axis);
        if (upright && (length >= 0 || (operator instanceof Capped capped && capped.hasCap(axis)))) {
            boolean up = normal.get(normal.maxComponent()) > 0;
            Scalar end = up
                    ? Axes.get(node.box().max(), axis)
                    : Axes.get(node.box().min(), axis).negate();
            Scalar more = at(end, height, by, snap);
            if (Node.highest(more) == 0) {
                return node;
            }
            if (operator instanceof Capped capped) {
                return capped.lengthened(node, axis, up ? more : Terms.ZERO, up ? Terms.ZERO : more);
            }
            List<Scalar> numbers = new ArrayList<>(node.numbers());
            numbers.set(length, numbers.get(length).add(more.mul(0.5)));
            return Placement.translate(
                    Node.of(operator, numbers, node.children()), Axes.unit(axis).mul(more.mul(up ? 0.5 : -0.5)));
        }
        // A patch holds only for the operands before it as they are.
        boolean keepsHeights = node.links() <= Regulariser.SHORT
                && node.children().stream().noneMatch(Lifted::isPatch)
                && (operator.isLink()
                        || operator instanceof Xor
                        || Stream.of(Axis.values()).anyMatch(operator::copiesAcross))
                && Stream.of(Axis.values())
                        .noneMatch(across -> operator.copiesAcross(across)
                                && Math.abs(normal.dot(Points.constant(Axes.unit(across)))) > 1e-9)
                && ((Term) operator.childLevel(node, Terms.ZERO)).is(0);
        if (!keepsHeights) {
            return node;
        }
        boolean subtracts = operator instanceof Combine how && how.mode() == Combine.Mode.SUBTRACT;
        Node longer = node.with(IntStream.range(0, node.children().size())
                .mapToObj(i -> raised(
                        node.children().get(i),
                        normal,
                        height,
                        by,
                        snap,
                        operator instanceof Xor || cuts != (subtracts && i == 1)))
                .toList());
        return operator instanceof Varied varied && !longer.isIdentical(node)
                ? varied.over(node, longer.child(), Points.of("normal", normal).mul(by))
                : longer;
    }

    /** Whether {@link #raised} may lengthen a cutter in it, and so take solid away above the height. */
    static boolean reachesCutter(Node node) {
        return node.links() <= Regulariser.SHORT
                && (node.operator() instanceof Xor
                        || (node.operator() instanceof Combine how && how.mode() == Combine.Mode.SUBTRACT)
                        || node.children().stream().anyMatch(Caps::reachesCutter));
    }

    private static Scalar at(Scalar end, Scalar height, Scalar by, double snap) {
        return height.sub(end)
                .greaterThan(snap)
                .or(end.sub(height).greaterThan(by.add(snap)))
                .select(Terms.ZERO, by);
    }
}
