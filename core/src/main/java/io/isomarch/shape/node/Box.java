package io.isomarch.shape.node;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Axis;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Bounds for every level of a field: the places where it is at most ℓ ≥ 0 lie within {@code min − ℓ·spread} and
 * {@code max + ℓ·spread}. The spread is 1 for an exact field, and more for one that rises slowly.
 */
public record Box(Vec3 min, Vec3 max, Vec3 spread) {
    public static Box between(Vec3 min, Vec3 max) {
        return new Box(min, max, Vec3.all(Terms.ONE));
    }

    public static Box centred(Vec3 half) {
        return between(half.negate(), half);
    }

    public static Box centred(Scalar hx, Scalar hy, Scalar hz) {
        return centred(Vec3.of(hx, hy, hz));
    }

    public static Box around(List<Vec3> points) {
        return between(
                points.stream().reduce(Vec3::min).orElseThrow(),
                points.stream().reduce(Vec3::max).orElseThrow());
    }

    /** The bounds of the field less this level. */
    public Box at(Scalar level) {
        return new Box(min.sub(spread.mul(level)), max.add(spread.mul(level)), spread);
    }

    public Box hull(Box other) {
        return new Box(min.min(other.min), max.max(other.max), spread.max(other.spread));
    }

    /** Where the two do not meet, a box of no thickness. */
    public Box overlap(Box other) {
        Vec3 low = min.max(other.min);
        return new Box(low, max.min(other.max).max(low), spread.max(other.spread));
    }

    public Box moved(Vec3 by) {
        return new Box(min.add(by), max.add(by), spread);
    }

    /** For a shape and its field both scaled by the factor. */
    public Box scaled(Scalar factor) {
        return new Box(min.mul(factor), max.mul(factor), spread);
    }

    public Box grown(Vec3 by) {
        return new Box(min.sub(by), max.add(by), spread);
    }

    /** The image under positive factors along the axes. */
    public Box stretched(Vec3 factors) {
        return new Box(min.mul(factors), max.mul(factors), spread.mul(factors));
    }

    /** The image under the matrix with these rows. */
    public Box transformed(Function<Axis, Vec3> rows) {
        Vec3 sum = Vec3.all(Terms.ONE);
        return new Box(
                Axes.each(axis ->
                        rows.apply(axis).mul(min).min(rows.apply(axis).mul(max)).dot(sum)),
                Axes.each(axis ->
                        rows.apply(axis).mul(min).max(rows.apply(axis).mul(max)).dot(sum)),
                Axes.each(axis -> rows.apply(axis).abs().dot(spread)));
    }

    /** Along each axis, how far a point is outside. */
    public Vec3 gaps(Vec3 p) {
        return min.sub(p).max(p.sub(max)).max(0);
    }

    /** Along each axis, the furthest that the box gets from the origin. */
    public Vec3 reach() {
        return min.abs().max(max.abs());
    }

    /** The distance outside, and inside minus the distance to the nearest side. */
    public Scalar signedDistance(Vec3 p) {
        return gaps(p).length().add(min.sub(p).max(p.sub(max)).maxComponent().min(0));
    }

    /** Its sides, with 0 for an endless one. */
    public Vec3 finiteSize() {
        Vec3 size = max.sub(min);
        return Axes.each(axis -> Axes.get(size, axis).lessThan(Far.HORIZON).select(Axes.get(size, axis), Terms.ZERO));
    }

    /** The box in numbers, given the value of each parameter and the time. */
    public Aabb evaluate(ToDoubleFunction<Param> values, double time) {
        ToDoubleFunction<Term> leaves = leaf -> leaf instanceof Param param ? values.applyAsDouble(param) : time;
        return Bounds.toAabb(sides().stream()
                .mapToDouble(side -> new Interpreter(side).evaluate(leaves))
                .toArray());
    }

    /** The least corner, and then the greatest. */
    public List<Scalar> sides() {
        return List.of(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }
}
