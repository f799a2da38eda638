package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Mirrors;

/** The distances that several primitives are made of. */
public final class Distances {
    private Distances() {}

    /** To the segment from the origin to {@code along}, which may be zero. */
    public static Scalar toSegment(Vec3 p, Vec3 along) {
        Scalar t = p.dot(along).div(along.dot(along).max(Term.TINY)).clamp(0, 1);
        return p.sub(along.mul(t)).length();
    }

    public static Scalar toSegment(Vec2 p, Vec2 along) {
        Scalar t = p.dot(along).div(along.dot(along).max(Term.TINY)).clamp(0, 1);
        return p.sub(along.mul(t)).length();
    }

    /** To the arc of this radius that reaches the half angle each way from +y. */
    public static Scalar toArc(Vec2 p, Scalar radius, Scalar halfAngle) {
        Vec2 half = Vec2.of(p.x().abs(), p.y());
        Vec2 end = Vec2.of(halfAngle.sin(), halfAngle.cos());
        return half.cross(end)
                .lessThan(0)
                .select(p.length().sub(radius).abs(), half.sub(end.mul(radius)).length());
    }

    /** Signed, to a star about the origin with a tip at {@code (0, tip)} and its notches at the other radius. */
    public static Scalar toStar(Vec2 p, int points, Scalar tip, Scalar notch) {
        double sector = Math.PI / points;
        Vec2 fromTip = Mirrors.intoSector(p, points).sub(Vec2.of(Terms.ZERO, tip));
        Vec2 edge =
                Vec2.of(notch.mul(Math.sin(sector)), notch.mul(Math.cos(sector)).sub(tip));
        return toSegment(fromTip, edge).mul(edge.cross(fromTip).sign());
    }

    /** Signed, to a regular polygon with a side towards +y and its corners at the radius. */
    public static Scalar toRegularPolygon(Vec2 p, int sides, Scalar radius) {
        double sector = Math.PI / sides;
        Vec2 beyond = Mirrors.intoSector(p, sides)
                .sub(Vec2.of(Math.sin(sector), Math.cos(sector)).mul(radius));
        return beyond.max(0).length().add(beyond.y().min(0));
    }

    /** How far that polygon reaches along a direction. */
    public static Scalar acrossRegularPolygon(Vec2 direction, int sides, Scalar radius) {
        double sector = Math.PI / sides;
        return Mirrors.intoSector(direction, sides)
                .dot(Vec2.of(Math.sin(sector), Math.cos(sector)))
                .mul(radius);
    }

    /** The point as (distance from the Y axis, height). */
    public static Vec2 profile(Vec3 p) {
        return Vec2.of(p.xz().length(), p.y());
    }
}
