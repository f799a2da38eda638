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
 * @param across one side of a pixel, in the space of that input
 * @param along the other side
 * @param isPreciseFarOut whether far points are read from an anchor, or in doubles
 */
public record Footprint(Vec3 point, Vec3 normal, Vec3 across, Vec3 along, boolean isPreciseFarOut) {
    /** As a renderer sees it. For a mesh it is a cell, and for a query it has no size. */
    public static Footprint ofHost(Vec3 point, Vec3 normal) {
        return new Footprint(
                point, normal, (Vec3) HostInput.PIXEL_ACROSS.call(), (Vec3) HostInput.PIXEL_ALONG.call(), true);
    }

    /** A pixel that faces the surface squarely. */
    public static Footprint square(Vec3 point, Vec3 normal, Scalar width) {
        Vec3 aside = normal.x().abs().lessThan(0.5).select(Axes.unit(Axis.X), Axes.unit(Axis.Y));
        Vec3 across = normal.cross(aside).normalize().mul(width);
        return new Footprint(point, normal, across, normal.cross(across), false);
    }

    /** The same pixel in the space of another point, which is a formula of this one. */
    Footprint carriedTo(Vec3 local) {
        return new Footprint(local, normal, carried(across, local), carried(along, local), isPreciseFarOut);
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
