package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;

/**
 * A question to a shape. Lengths are in that shape's own units.
 *
 * @param point where
 * @param level the field must be the true one wherever it lies within ±level. Elsewhere it need only stay beyond
 *     that, which lets a warp stop growing steeper. It depends on neither the point nor any slope.
 * @param tolerance a fractal swells by up to this, so that it has no finer detail
 * @param horizon the caller needs only a lower bound for a field above level + horizon
 * @param normal the world normal, for materials
 */
public record Probe(Vec3 point, Scalar level, Scalar tolerance, Scalar horizon, Vec3 normal) {
    public Probe at(Vec3 other) {
        return new Probe(other, level, tolerance, horizon, normal);
    }

    /** At the level that the node's operator asks of its children. */
    public Probe forChildOf(Node node) {
        return new Probe(point, node.operator().childLevel(node, level), tolerance, horizon, normal);
    }

    /** For a child whose field will be multiplied by this factor. The point stays. */
    public Probe shrunk(Scalar factor) {
        return new Probe(point, level.div(factor), tolerance.div(factor), horizon.div(factor), normal);
    }

    /** For a child whose field counts however far it is from the surface. */
    public Probe exact() {
        return new Probe(point, level, tolerance, Scalar.of(Box.ENDLESS), normal);
    }
}
