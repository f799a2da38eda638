package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Scales, then rotates, then moves. Consecutive placements merge into one, and pass inside a plain material, so the
 * order in which a user writes them makes no new kind.
 *
 * <p>The numbers are the translation; if rotated, a unit quaternion; and if scaled, the factor.
 */
public record Placement(boolean rotated, boolean scaled) implements Operator {
    private static final Vec3 ORIGIN = Vec3.all(Terms.ZERO);
    private static final Quaternion IDENTITY = new Quaternion(ORIGIN, Terms.ONE);

    /** A unit quaternion. */
    public record Quaternion(Vec3 vector, Scalar w) {
        Quaternion after(Quaternion first) {
            return new Quaternion(
                    first.vector.mul(w).add(vector.mul(first.w)).add(vector.cross(first.vector)),
                    w.mul(first.w).sub(vector.dot(first.vector)));
        }

        public Quaternion inverse() {
            return new Quaternion(vector, w.negate());
        }

        public Vec3 apply(Vec3 p) {
            return p.add(vector.cross(vector.cross(p).add(p.mul(w))).mul(2));
        }

        /**
         * A column of the matrix. Entries that are only rounding error become 0: times an endless side of a box, they
         * would make a finite side endless.
         */
        Vec3 column(Axis axis) {
            Vec3 column = apply(Axes.unit(axis));
            return Axes.each(
                    row -> Axes.get(column, row).abs().lessThan(1e-12).select(Terms.ZERO, Axes.get(column, row)));
        }

        /** As the arguments of {@code rotate}. */
        List<Object> angleAndAxis() {
            Scalar angle = vector.length().atan2(w).mul(2);
            Vec3 axis = ((Term) vector).is(0) ? Axes.unit(Axis.Z) : vector.normalize();
            Predicate<Term> isWave = term -> term.op() == Op.SIN || term.op() == Op.COS;
            List<Term> waves =
                    Graph.postOrder(Terms.list(vector), term -> isWave.test(term) ? List.of() : term.args()).stream()
                            .filter(isWave)
                            .toList();
            if (waves.size() == 1 && ((Term) w).isLive()) {
                // One rotation by an angle that varies: the vector is still the axis times sin(angle * 0.5).
                angle = (Scalar) waves.get(0).arg(0).arg(0);
                axis = (Vec3) Graph.substitute(Terms.list(vector), Map.of(waves.get(0), (Term) Terms.ONE))
                        .get(0);
            }
            for (Axis along : Axis.values()) {
                Scalar part = Axes.get(axis, along);
                if (((Term) Axes.across(axis, along)).is(0) && ((Term) axis).isLiteral()) {
                    return List.of(angle.mul(part.sign()), along);
                }
            }
            return List.of(angle, axis.x(), axis.y(), axis.z());
        }

        public Vec3 row(Axis axis) {
            return Axes.each(other -> Axes.get(column(other), axis));
        }
    }

    public static Node translate(Node child, Vec3 by) {
        return new Placement(false, false).place(child, by, IDENTITY, Terms.ONE);
    }

    public static Node rotate(Node child, Scalar radians, Vec3 axis) {
        Scalar half = Checks.number("radians", radians).mul(0.5);
        return rotate(
                child, new Quaternion(Checks.direction("axis", axis).normalize().mul(half.sin()), half.cos()));
    }

    public static Node rotate(Node child, Quaternion rotation) {
        return new Placement(true, false).place(child, ORIGIN, rotation, Terms.ONE);
    }

    public static Node scale(Node child, Scalar factor) {
        return new Placement(false, true).place(child, ORIGIN, IDENTITY, Checks.positive("scale factor", factor));
    }

    /** The child, placed as another placement node places its own. */
    public static Node like(Node placed, Node child) {
        Placement how = (Placement) placed.operator();
        return how.place(child, placed.vector(0), how.rotation(placed), how.factor(placed));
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
        Node inner = how.rotated || how.scaled
                ? how.place(placed.child(), ORIGIN, how.rotation(placed), how.factor(placed))
                : placed.child();
        Node moved = translate(operation.apply(inner), placed.vector(0));
        return Painted.isPlain(shape) ? Painted.like(shape, moved) : moved;
    }

    private Node place(Node child, Vec3 shift, Quaternion rotation, Scalar factor) {
        if (Painted.isPlain(child)) {
            return Node.of(child.operator(), child.numbers(), List.of(place(child.child(), shift, rotation, factor)));
        }
        if (child.operator() instanceof Placement inner) {
            Vec3 innerShift = child.vector(0).mul(factor);
            Quaternion both = rotated ? rotation.after(inner.rotation(child)) : inner.rotation(child);
            return new Placement(rotated || inner.rotated, scaled || inner.scaled)
                    .place(
                            child.child(),
                            shift.add(rotated ? rotation.apply(innerShift) : innerShift),
                            both,
                            scaled
                                    ? Checks.positive("the combined scale factor", factor.mul(inner.factor(child)))
                                    : inner.factor(child));
        }
        return Node.of(
                this,
                child,
                shift,
                rotated
                        ? List.of(rotation.vector.x(), rotation.vector.y(), rotation.vector.z(), rotation.w)
                        : List.<Scalar>of(),
                scaled ? List.of(factor) : List.<Scalar>of());
    }

    public Quaternion rotation(Node node) {
        return rotated ? new Quaternion(node.vector(3), node.number(6)) : IDENTITY;
    }

    /** Whether its rotation leaves an axis as it is, for all values of its parameters. */
    public boolean turnsAbout(Node node, Axis axis) {
        return Node.highest(Axes.across(rotation(node).vector(), axis).abs().maxComponent()) == 0;
    }

    /** For a rotation that follows no parameter. */
    public Quaterniond constantRotation(Node node) {
        Quaternion rotation = rotation(node);
        Vector3d vector = Points.constant(rotation.vector);
        return new Quaterniond(vector.x, vector.y, vector.z, ((Term) rotation.w).value());
    }

    public Scalar factor(Node node) {
        return scaled ? node.number(rotated ? 7 : 3) : Terms.ONE;
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.div(factor(node));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar factor = factor(node);
        Vec3 moved = at.point().sub(node.vector(0));
        Vec3 local = rotated
                ? Axes.each(axis -> moved.dot(rotation(node).column(axis).div(factor)))
                : moved.div(factor);
        return node.child().sample(at.at(local).shrunk(factor)).map(value -> value.mul(factor));
    }

    @Override
    public Box bounds(Node node) {
        Box box = node.child().box().scaled(factor(node));
        if (rotated) {
            Map<Axis, Vec3> columns = new EnumMap<>(Axis.class);
            Stream.of(Axis.values())
                    .forEach(axis -> columns.put(axis, rotation(node).column(axis)));
            box = box.transformed(
                    row -> Axes.each(column -> Axes.get(Objects.requireNonNull(columns.get(column)), row)));
        }
        return box.moved(node.vector(0));
    }

    /** The support of a solid in the child's space, once it is placed. */
    public Support placed(Node node, Support local) {
        return direction -> local.along(rotated ? rotation(node).inverse().apply(direction) : direction)
                .mul(factor(node))
                .add(node.vector(0).dot(direction));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        if (!Axes.isZero(node.vector(0), axis)) {
            return Symmetry.NONE;
        }
        Vec3 row = rotation(node).row(axis);
        List<Axis> sources = Stream.of(Axis.values())
                .filter(source -> !Axes.isZero(row, source))
                .toList();
        return sources.size() == 1 ? node.child().symmetry(sources.get(0)) : Symmetry.NONE;
    }

    @Override
    public double featureSize(Node node) {
        return node.child().featureSize() * (scaled ? node.least(rotated ? 7 : 3) : 1);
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

    @Override
    public Code code(Node node) {
        Object shape = scaled ? Code.call(node.child(), "scale", factor(node)) : node.child();
        shape = rotated ? Code.call(shape, "rotate", rotation(node).angleAndAxis()) : shape;
        return shape instanceof Code code && ((Term) node.vector(0)).is(0)
                ? code
                : Code.call(shape, "translate", node.numbers().subList(0, 3));
    }
}
