package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;

/**
 * What an {@link Image} shows at a point of a surface.
 *
 * @param color linear red, green and blue
 * @param alpha from 0, where it is transparent, to 1
 */
public record ImageSample(Vec3 color, Scalar alpha) {
    /**
     * {@return its colour, with another showing where it is transparent}
     *
     * @param under a linear colour
     */
    public Vec3 over(Vec3 under) {
        return Checks.given("under", under).mix(color, alpha);
    }
}
