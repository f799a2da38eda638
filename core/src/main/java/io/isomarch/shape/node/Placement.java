package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Scales, then turns, then moves. Consecutive placements merge into one, and pass inside a plain material, so the
 * order in which a user writes them makes no new kind.
 *
 * <p>The numbers are the translation; if turned, a unit quaternion; and if scaled, the factor.
 */
public record Placement(boolean turned, boolean scaled) implements Operator {
    private static final Vec3 ORIGIN = Vec3.all(Terms.ZERO);
    private static final Turn NO_TURN = new Turn(ORIGIN, Terms.ONE);

    /** A unit quaternion. */
    public record Turn(Vec3 vector, Scalar w) {
        Turn after(Turn first) {
            return new Turn(
                    first.vector.mul(w).add(vector.mul(first.w)).add(vector.cross(first.vector)),
                    w.mul(first.w).sub(vector.dot(first.vector)));
        }

        Vec3 apply(Vec3 p) {
            return p.add(vector.cross(vector.cross(p).add(p.mul(w))).mul(2));
        }

        /** A column of the matrix. Rounding dust is dropped, lest it make an endless side out of a finite one. */
        Vec3 column(Axis axis) {
            Vec3 column = apply(Axes.unit(axis));
            return Axes.each(
                    row -> Axes.get(column, row).abs().lessThan(1e-12).select(Terms.ZERO, Axes.get(column, row)));
        }

        public Vec3 row(Axis axis) {
            return Axes.each(other -> Axes.get(column(other), axis));
        }
    }

    public static Node translate(Node child, Vec3 by) {
        return new Placement(false, false).place(child, by, NO_TURN, Terms.ONE);
    }

    public static Node rotate(Node child, Scalar radians, Vec3 axis) {
        Scalar half = Checks.number("radians", radians).mul(0.5);
        return turn(child, new Turn(Checks.direction("axis", axis).normalize().mul(half.sin()), half.cos()));
    }

    public static Node turn(Node child, Turn turn) {
        return new Placement(true, false).place(child, ORIGIN, turn, Terms.ONE);
    }

    public static Node scale(Node child, Scalar factor) {
        return new Placement(false, true).place(child, ORIGIN, NO_TURN, Checks.positive("scale factor", factor));
    }

    /** The child, placed as another placement node places its own. */
    public static Node like(Node placed, Node child) {
        Placement how = (Placement) placed.operator();
        return how.place(child, placed.vector(0), how.turn(placed), how.factor(placed));
    }

    /**
     * Applies an operation that commutes with moves to the shape as it was before its last move, which may be
     * symmetric.
     */
    public static Node unmoved(Node shape, UnaryOperator<Node> operation) {
        Node placed = Painted.isPlain(shape) ? shape.child() : shape;
        if (!(placed.operator() instanceof Placement how)) {
            return operation.apply(shape);
        }
        Node inner = how.turned || how.scaled
                ? how.place(placed.child(), ORIGIN, how.turn(placed), how.factor(placed))
                : placed.child();
        Node moved = translate(operation.apply(inner), placed.vector(0));
        return Painted.isPlain(shape) ? Painted.like(shape, moved) : moved;
    }

    private Node place(Node child, Vec3 shift, Turn turn, Scalar factor) {
        if (Painted.isPlain(child)) {
            return Node.of(child.operator(), child.numbers(), List.of(place(child.child(), shift, turn, factor)));
        }
        if (child.operator() instanceof Placement inner) {
            Vec3 innerShift = child.vector(0).mul(factor);
            Turn both = turned ? turn.after(inner.turn(child)) : inner.turn(child);
            return new Placement(turned || inner.turned, scaled || inner.scaled)
                    .place(
                            child.child(),
                            shift.add(turned ? turn.apply(innerShift) : innerShift),
                            both,
                            scaled
                                    ? Checks.positive("the combined scale factor", factor.mul(inner.factor(child)))
                                    : inner.factor(child));
        }
        return Node.of(
                this,
                child,
                shift,
                turned ? List.of(turn.vector.x(), turn.vector.y(), turn.vector.z(), turn.w) : List.<Scalar>of(),
                scaled ? List.of(factor) : List.<Scalar>of());
    }

    public Turn turn(Node node) {
        return turned ? new Turn(node.vector(3), node.number(6)) : NO_TURN;
    }

    public Scalar factor(Node node) {
        return scaled ? node.number(turned ? 7 : 3) : Terms.ONE;
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.div(factor(node));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar factor = factor(node);
        Vec3 moved = at.point().sub(node.vector(0));
        Vec3 local =
                turned ? Axes.each(axis -> moved.dot(turn(node).column(axis).div(factor))) : moved.div(factor);
        return node.child().sample(at.at(local).shrunk(factor)).map(value -> value.mul(factor));
    }

    @Override
    public Box bounds(Node node) {
        return image(node, node.child().bounds());
    }

    /** Bounds for a box of the child's space, once it is placed. */
    Box image(Node node, Box local) {
        Box box = local.scaled(factor(node));
        Map<Axis, Vec3> rows = new EnumMap<>(Axis.class);
        return (turned ? box.transformed(axis -> rows.computeIfAbsent(axis, turn(node)::row)) : box)
                .moved(node.vector(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        if (!Axes.isZero(node.vector(0), axis)) {
            return Symmetry.NONE;
        }
        Vec3 row = turn(node).row(axis);
        List<Axis> sources = Stream.of(Axis.values())
                .filter(source -> !Axes.isZero(row, source))
                .toList();
        return sources.size() == 1 ? node.child().symmetry(sources.get(0)) : Symmetry.NONE;
    }

    @Override
    public double girth(Node node) {
        return node.child().girth() * (scaled ? node.least(turned ? 7 : 3) : 1);
    }

    @Override
    public double extent(Node node) {
        int count = node.numbers().size();
        return Math.max(node.greatest(0, 3), node.child().extent() * (scaled ? node.greatest(count - 1, count) : 1));
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }
}
