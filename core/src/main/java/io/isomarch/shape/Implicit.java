package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.custom.ImplicitSurface;
import io.isomarch.shape.custom.Unsloped;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * The solid where any function is negative, cut to a box. No slope is known, so it is not a {@link Shape}: it joins a
 * scene as a whole object. Rays cross its box in fixed steps, and refine a change of sign. {@code Field.distance}
 * knows only the box.
 */
public sealed interface Implicit permits ImplicitSurface {
    /**
     * {@return an implicit solid}
     *
     * @param function negative inside
     * @param min the least corner of the box
     * @param max its greatest corner
     * @param step the thinnest feature that a ray is sure to meet, at least 1/2,000 of the box's diagonal
     */
    static Implicit of(Function<Vec3, Scalar> function, Vector3fc min, Vector3fc max, double step) {
        return of(function, Points.of("min", min), Points.of("max", max), constant(step));
    }

    /**
     * {@return as {@link #of(Function,Vector3fc,Vector3fc,double)}}
     *
     * @param function negative inside
     * @param min the least corner of the box
     * @param max its greatest corner
     * @param step the thinnest feature that a ray is sure to meet, at least 1/2,000 of the box's diagonal
     */
    static Implicit of(Function<Vec3, Scalar> function, Vector3dc min, Vector3dc max, double step) {
        return of(function, Points.of("min", min), Points.of("max", max), constant(step));
    }

    /**
     * {@return as {@link #of(Function,Vector3fc,Vector3fc,double)}}
     *
     * @param function negative inside
     * @param min the least corner of the box
     * @param max its greatest corner
     * @param step the thinnest feature that a ray is sure to meet, at least 1/2,000 of the box's diagonal
     */
    static Implicit of(Function<Vec3, Scalar> function, Vec3 min, Vec3 max, Scalar step) {
        return Unsloped.of(function, min, max, step);
    }
    /**
     * {@return this, in a material, unless it has one}
     *
     * @param material the material
     */
    default Implicit material(Material material) {
        return new ImplicitSurface((Node) ((ImplicitSurface) this).node().material(material));
    }
}
