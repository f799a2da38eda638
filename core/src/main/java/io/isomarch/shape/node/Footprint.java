package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.Map;
import java.util.function.Function;

/**
 * A pixel's footprint on the surface, over which a material filters its patterns.
 *
 * @param point the input that every probe's point is a formula of
 * @param normal in the world
 * @param outwards the normal in the space of that input, of any length; or zero if it is not known
 * @param across one side of a pixel, in the space of that input
 * @param along the other side
 * @param isPreciseFarOut whether far points are read from an anchor, or in doubles
 */
public record Footprint(Vec3 point, Vec3 normal, Vec3 outwards, Vec3 across, Vec3 along, boolean isPreciseFarOut) {
    /** As a renderer sees it. For a mesh it is a cell, and for a query it has no size. */
    public static Footprint ofHost(Vec3 point, Vec3 normal, Vec3 outwards) {
        return new Footprint(
                point,
                normal,
                outwards,
                (Vec3) HostInput.PIXEL_ACROSS.call(),
                (Vec3) HostInput.PIXEL_ALONG.call(),
                true);
    }

    /** A pixel that faces the surface squarely. */
    public static Footprint square(Vec3 point, Vec3 normal, Scalar width) {
        Vec3 aside = normal.x().abs().lessThan(0.5).select(Axes.unit(Axis.X), Axes.unit(Axis.Y));
        Vec3 across = normal.cross(aside).normalize().mul(width);
        return new Footprint(point, normal, Vec3.all(Terms.ZERO), across, normal.cross(across), false);
    }

    /** The same pixel in the space of another point, which is a formula of this one. */
    Footprint carriedTo(Vec3 local) {
        return new Footprint(
                local, normal, outwardsAt(local), carried(across, local), carried(along, local), isPreciseFarOut);
    }

    /** {@link #outwards} in the space of another point, which is a formula of this one. */
    public Vec3 outwardsAt(Vec3 local) {
        if (local.equals(point) || ((Term) outwards).is(0)) {
            return outwards;
        }
        Scalar step = stepAt(point.abs().max(local.abs()));
        Vec3 x = carried(Axes.unit(Axis.X).mul(step), local).div(step);
        Vec3 y = carried(Axes.unit(Axis.Y).mul(step), local).div(step);
        Vec3 z = carried(Axes.unit(Axis.Z).mul(step), local).div(step);
        // Normals go by the Jacobian's cofactors, which a mirror turns over.
        Vec3 turned = y.cross(z)
                .mul(outwards.x())
                .add(z.cross(x).mul(outwards.y()))
                .add(x.cross(y).mul(outwards.z()));
        return turned.mul(x.dot(y.cross(z)).sign());
    }

    /** A step for differences. It grows with the spacing of floats, but where far points are precise, it must not blur their detail. */
    Scalar stepAt(Vec3 place) {
        Scalar size = place.abs().maxComponent();
        Scalar ofFloats = size.mul(1e-4).max(1e-7);
        return isPreciseFarOut
                ? ofFloats.min(width().mul(2).max(size.mul(1e-12)).max(0.02))
                : ofFloats;
    }

    /** The shorter of two differences, since one may reach over a jump, such as that between copies of a repeat. */
    private Vec3 carried(Vec3 side, Vec3 local) {
        Function<Vec3, Vec3> image =
                other -> (Vec3) Graph.substitute(Terms.list(local), Map.of((Term) point, (Term) other))
                        .get(0);
        if (local.equals(point)) {
            return side;
        }
        Vec3 forwards = image.apply(point.add(side)).sub(local);
        Vec3 backwards = local.sub(image.apply(point.sub(side)));
        return forwards.dot(forwards).lessThan(backwards.dot(backwards)).select(forwards, backwards);
    }

    /** The side of a square of the same area. */
    Scalar width() {
        return across.cross(along).length().sqrt();
    }

    /** How far it reaches along each axis. */
    Vec3 span() {
        return across.square().add(along.square()).sqrt();
    }

    /** A gradient's components along its two sides, and then 0. */
    Vec3 alongSides(Vec3 gradient) {
        return Vec3.of(
                gradient.dot(across).div(across.length().max(1e-18)),
                gradient.dot(along).div(along.length().max(1e-18)),
                Terms.ZERO);
    }
}
