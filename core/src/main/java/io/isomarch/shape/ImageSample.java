package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;

/**
 * What an {@link Image} shows at a point of a surface.
 *
 * @param color linear red, green and blue
 * @param alpha from 0, where it is transparent, to 1
 * @param slope what it means as a normal map, for {@link Material#slope}
 */
public record ImageSample(Vec3 color, Scalar alpha, Vec3 slope) {
    /**
     * Creates a sample with no slope.
     *
     * @param color linear red, green and blue
     * @param alpha from 0 to 1
     */
    public ImageSample(Vec3 color, Scalar alpha) {
        this(color, alpha, Vec3.all(Terms.ZERO));
    }
    /**
     * {@return its colour, with another showing where it is transparent}
     *
     * @param under a linear colour
     */
    public Vec3 over(Vec3 under) {
        return Checks.given("under", under).mix(color, alpha);
    }
}
