package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Extrude;
import io.isomarch.shape.flat.Outline;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.flat.Revolve;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Seam;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.BoxFrame;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.CappedTorus;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.CutSphere;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Ellipsoid;
import io.isomarch.shape.primitive.Polyhedron;
import io.isomarch.shape.primitive.Prism;
import io.isomarch.shape.primitive.Pyramid;
import io.isomarch.shape.primitive.RoundCone;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;
import io.isomarch.shape.primitive.Triangle;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The distance to a shape that is scaled by s along one direction, from its own field f along a line in that direction.
 *
 * <p>For s > 1 its square is the greatest value of {@code f(t)² − t²·s²/(s² − 1)}, the dual of the problem of the nearest
 * point. For s < 1 it is the least of {@code max(f(t), 0)² + t²·s²/(1 − s²)}. Both are 1-Lipschitz. The first is concave
 * if the shape {@link #isExact}, and the second convex if it {@link #isConvex}, so a golden-section search finds them.
 */
final class LineSearch {
    /** The first form subtracts squares, and past this ratio a float would keep nothing of them. */
    private static final double MAX_RATIO = 256;

    /** Only an optimum at a crease needs them all. */
    private static final int MAX_ROUNDS = 80;

    /** On the square of the distance. */
    private static final double TOLERANCE = 3e-10;

    private static final double GOLDEN = (3 - Math.sqrt(5)) / 2;

    private static final Set<Class<?>> CONVEX = Set.of(
            CappedCone.class,
            Capsule.class,
            Cuboid.class,
            CutSphere.class,
            Cylinder.class,
            Ellipsoid.class,
            Outline.RegularPolygon.class,
            Polyhedron.class,
            Prism.class,
            Pyramid.class,
            RoundCone.class,
            RoundedBox.class,
            RoundedCylinder.class,
            Sphere.class,
            StretchedRoundedBox.class,
            Triangle.class);

    private static final Set<Class<?>> EXACT_OUTSIDE =
            Set.of(BoxFrame.class, CappedTorus.class, Outline.Arc.class, Torus.class);

    private LineSearch() {}

    /** Whether it is convex, and its field is its distance on both sides. */
    static boolean isConvex(Node node) {
        Operator operator = node.operator();
        boolean keeps = passesOn(node)
                || (operator instanceof Offset offset && !offset.hollow() && isNeverNegative(node.number(0)))
                || (operator instanceof Revolve && node.child().symmetry(Axis.X) != Symmetry.NONE);
        return keeps ? isConvex(node.child()) : CONVEX.contains(operator.getClass());
    }

    /** Whether the size of its field is the distance to its surface, on both sides. */
    static boolean isExact(Node node) {
        Operator operator = node.operator();
        if (operator instanceof Revolve) {
            Node profile = node.child();
            boolean whole = profile.symmetry(Axis.X) != Symmetry.NONE
                    || isNeverNegative(profile.box().min().x());
            return (bare(profile).operator() instanceof Polygonal edges && edges.isHalf())
                    || (whole && isExact(profile));
        }
        return isConvex(node)
                || (passesOn(node) && isExact(node.child()))
                || (operator instanceof Torus && isNeverNegative(node.number(0).sub(node.number(1))))
                || (operator instanceof Polygonal edges && !edges.isHalf())
                || operator instanceof Outline.Star
                || operator instanceof Outline.Pie;
    }

    /**
     * Whether the first form is concave outside it. A smooth union keeps that: its formula is concave, and no greater than
     * either operand.
     */
    static boolean isSemiconcave(Node node) {
        Operator operator = node.operator();
        boolean unites = operator instanceof Combine link
                && link.mode() == Combine.Mode.UNION
                && (link.seam() instanceof Seam.Hard || link.seam() instanceof Seam.Smooth)
                && !Chain.isLong(node);
        boolean grows = operator instanceof Offset offset && !offset.hollow() && isNeverNegative(node.number(0));
        return (unites || grows || passesOn(node))
                ? node.children().stream().allMatch(LineSearch::isSemiconcave)
                : isExact(node) || EXACT_OUTSIDE.contains(operator.getClass());
    }

    private static boolean passesOn(Node node) {
        Operator operator = node.operator();
        return operator instanceof Placement || operator instanceof Painted || isSharpExtrusion(node);
    }

    private static boolean isSharpExtrusion(Node node) {
        return node.operator() instanceof Extrude && ((Term) node.number(1)).is(0);
    }

    /** The shape beneath its placements and materials. */
    static Node bare(Node node) {
        return node.operator() instanceof Placement || node.operator() instanceof Painted ? bare(node.child()) : node;
    }

    static boolean isNeverNegative(Scalar number) {
        return Ranges.stays(number, 0, Double.MAX_VALUE) == Ranges.Verdict.ALWAYS;
    }

    /**
     * The distance's size, in the child's units across the direction. Past the horizon it is a lower bound.
     *
     * @param here the child's field at the probe; 0 spares the search
     */
    static Scalar distance(Node child, Probe at, Scalar here, Vec3 direction, Scalar ratio) {
        Condition longer = ratio.greaterThan(1);
        Scalar side = longer.select(Terms.ONE, Scalar.of(-1));
        Line line = new Line(direction, ratio);
        Vec3 values = greatest(
                line,
                here.abs(),
                here.square().mul(side),
                (t, best) -> field(child, at, at.point().add(direction.mul(t)), here)
                        .square()
                        .mul(side),
                found -> isSettled(found, lowest(found, longer), at));
        return lowest(values, longer).max(here.mul(ratio.min(1)).square()).sqrt();
    }

    /**
     * The same for a shape that is drawn out along two directions, the first by more. The function is concave over their
     * plane, so its greatest value along each second line is concave along the first.
     */
    static Scalar distance(Node child, Probe at, Scalar here, Line first, Line second) {
        Vec3 values = greatest(
                first,
                here.abs().mul(second.ratio.min(MAX_RATIO)),
                null,
                (t, best) -> {
                    Vec3 p = at.point().add(first.direction.mul(t));
                    Scalar size = field(child, at, p, here);
                    Scalar penalty = first.penalty(t);
                    return greatest(
                                    second,
                                    size,
                                    size.square(),
                                    (u, unused) -> field(child, at, p.add(second.direction.mul(u)), here)
                                            .square(),
                                    found -> {
                                        Scalar value = found.y().sub(penalty);
                                        // A line that cannot beat the best so far needs little care.
                                        Scalar slack = best.sub(value)
                                                .mul(0.1)
                                                .max(here.square().mul(TOLERANCE / 30));
                                        return doubt(found)
                                                .lessThan(isFar(value, at)
                                                        .select(value.mul(0.1), Terms.ZERO)
                                                        .max(slack));
                                    })
                            .y();
                },
                found -> isSettled(found, found.y(), at));
        return values.y().max(here.square()).sqrt();
    }

    /** A direction, and the factor along it. */
    record Line(Vec3 direction, Scalar ratio) {
        private Scalar spare() {
            return ratio.min(MAX_RATIO).square().sub(1).abs().max(1e-12);
        }

        private Scalar penalty(Scalar t) {
            return t.square().mul(ratio.min(MAX_RATIO).square().div(spare()));
        }

        /** How far off the optimum can be, for a field of 1. */
        private Scalar range() {
            return spare().sqrt()
                    .mul(ratio.min(MAX_RATIO).max(Terms.ONE.div(ratio)))
                    .mul(1.5);
        }
    }

    /** Its size on the side of the probe, and 0 on the other. */
    private static Scalar field(Node child, Probe at, Vec3 p, Scalar here) {
        return child.sample(at.exact().at(p)).field().mul(here.sign()).max(0);
    }

    /**
     * The values at the nearer end of the last bracket, at the best place, and at the further end.
     *
     * @param size no less than the field's size at 0
     * @param start the value at 0, or null to spend the first round on it
     * @param gain before the penalty, given a place and the best value so far
     */
    private static Vec3 greatest(
            Line line,
            Scalar size,
            @Nullable Scalar start,
            BinaryOperator<Scalar> gain,
            Function<Vec3, Condition> done) {
        Loop loop = Loop.times(size.greaterThan(0).select(Scalar.of(MAX_ROUNDS), Terms.ZERO));
        Loop.Variable<Vec3> places =
                loop.variable(Vec3.of(-1, 0, 1).mul(line.range().mul(size)));
        Scalar unknown = size.square().mul(-1e6);
        Loop.Variable<Vec3> values = loop.variable(Vec3.of(unknown, start == null ? unknown : start, unknown));
        Condition opens = start == null ? loop.index().lessThan(0.5) : Terms.FALSE;
        Scalar t = opens.select(Terms.ZERO, places.get().y().mix(places.get().z(), Scalar.of(GOLDEN)));
        Scalar value = gain.apply(t, values.get().y()).sub(line.penalty(t));
        Condition better = value.greaterThan(values.get().y());
        places.set(opens.select(places.get(), narrowed(places.get(), t, better)));
        values.set(narrowed(values.get(), value, better));
        loop.stopAfter(done.apply(values.get()));
        // A float never gets close enough, and stops when a share of the doubt is lost in its rounding.
        Scalar best = values.get().y().abs();
        loop.stopAfter(
                best.add(doubt(values.get()).mul(0.005)).greaterThan(best).not());
        loop.end();
        return values.get();
    }

    private static Condition isSettled(Vec3 values, Scalar lowest, Probe at) {
        return doubt(values)
                .lessThan(values.y().abs().mul(isFar(lowest, at).select(Scalar.of(0.3), Scalar.of(TOLERANCE))));
    }

    private static Condition isFar(Scalar square, Probe at) {
        return square.greaterThan(at.level().add(at.horizon()).min(Far.HORIZON).square());
    }

    private static Vec3 narrowed(Vec3 old, Scalar next, Condition better) {
        return better.select(Vec3.of(old.y(), next, old.z()), Vec3.of(next, old.y(), old.x()));
    }

    /** The most by which a concave function can pass the middle value, since neither side is 3 times the other. */
    private static Scalar doubt(Vec3 values) {
        return values.y().sub(values.x().min(values.z())).mul(3);
    }

    private static Scalar lowest(Vec3 values, Condition longer) {
        return longer.select(values.y(), values.y().negate().sub(doubt(values)));
    }
}
