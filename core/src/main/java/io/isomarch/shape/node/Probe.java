package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;

/**
 * Where, and how exactly, a shape is to be evaluated. Lengths are in that shape's own units.
 *
 * @param point the point to evaluate
 * @param level the field must be the true one wherever it lies within ±level. Elsewhere it need only stay beyond
 *     that, which lets a warp stop growing steeper. It depends on neither the point nor any slope.
 * @param tolerance a fractal swells by up to this, so that it has no finer detail
 * @param horizon the caller needs only a lower bound for a field above level + horizon
 * @param footprint for materials
 */
public record Probe(Vec3 point, Scalar level, Scalar tolerance, Scalar horizon, Footprint footprint) {
    public Probe at(Vec3 other) {
        return new Probe(other, level, tolerance, horizon, footprint);
    }

    /** At the level that the node's operator asks of its children. */
    public Probe forChildOf(Node node) {
        return withLevel(node.operator().childLevel(node, level));
    }

    public Probe withLevel(Scalar other) {
        return new Probe(point, other, tolerance, horizon, footprint);
    }

    /** For a child whose field will be multiplied by this factor. The point stays. */
    public Probe shrunk(Scalar factor) {
        return new Probe(point, level.div(factor), tolerance.div(factor), horizon.div(factor), footprint);
    }

    /** For a child whose field counts however far it is from the surface. */
    public Probe exact() {
        return new Probe(point, level, tolerance, Scalar.of(Far.ENDLESS), footprint);
    }

    /** For a child that is grown by a distance, which leaves a fractal that much less to swell. */
    public Probe grownBy(Scalar distance) {
        Scalar left = ((Term) tolerance).is(0)
                ? tolerance
                : tolerance.sub(distance.max(0)).max(0);
        return new Probe(point, level, left, horizon, footprint);
    }

    /** For geometry alone, with nothing left out. */
    public static Probe plain(Vec3 point) {
        return new Probe(
                point, Terms.ZERO, Terms.ZERO, Scalar.of(Far.ENDLESS), Footprint.square(point, point, Terms.ZERO));
    }
}
