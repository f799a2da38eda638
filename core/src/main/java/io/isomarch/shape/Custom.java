package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.custom.BoxedWarp;
import io.isomarch.shape.custom.CounterExampleSearch;
import io.isomarch.shape.custom.DerivedShape;
import io.isomarch.shape.custom.DerivedWarp;
import io.isomarch.shape.custom.NearWarp;
import io.isomarch.shape.custom.UserShape;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * Your own shapes and warps, written as formulas with no GLSL. They compose like any other.
 *
 * <pre>{@code
 * Shape egg = Custom.shape(p -> p.mul(Vec3.of(1.3, 1, 1.3)).length().sub(1), new Vector3f(-1), new Vector3f(1));
 * }</pre>
 *
 * <p>Where a call takes no slope, one is derived from the formula and proven. Where it takes one, the distance is a true bound
 * if what you declare is true: {@link #check} looks for a counter-example.
 *
 * <p>A formula is called once, at once, with a symbolic point. It may read parameters and time. Its constants become
 * code, so shapes that should share code take their differences from parameters.
 */
public final class Custom {
    private Custom() {}

    /**
     * {@return the shape with a given distance function}
     *
     * @param distance negative inside, with slope at most 1 everywhere
     * @param min the least corner of a box that holds the solid
     * @param max its greatest corner
     */
    public static Shape distance(Function<Vec3, Scalar> distance, Vector3fc min, Vector3fc max) {
        return distance(distance, Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #distance(Function,Vector3fc,Vector3fc)}}
     *
     * @param distance negative inside, with slope at most 1 everywhere
     * @param min the least corner of a box that holds the solid
     * @param max its greatest corner
     */
    public static Shape distance(Function<Vec3, Scalar> distance, Vector3dc min, Vector3dc max) {
        return distance(distance, Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #distance(Function,Vector3fc,Vector3fc)}}
     *
     * @param distance negative inside, with slope at most 1 everywhere
     * @param min the least corner of a box that holds the solid
     * @param max its greatest corner
     */
    public static Shape distance(Function<Vec3, Scalar> distance, Vec3 min, Vec3 max) {
        return UserShape.of(distance, Terms.ONE, min, max, true);
    }

    /**
     * {@return the part of a box where a field is negative} Its slope is derived. The field is read only inside the box and
     * continued outwards, so leave room in the box for any offset or blend.
     *
     * @param field negative inside
     * @param min the least corner of the box
     * @param max its greatest corner
     * @throws IllegalArgumentException naming the place, if the field jumps or has no finite slope in the box
     */
    public static Shape shape(Function<Vec3, Scalar> field, Vector3dc min, Vector3dc max) {
        return shape(field, Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #shape(Function,Vector3dc,Vector3dc)}}
     *
     * @param field negative inside
     * @param min the least corner of the box
     * @param max its greatest corner
     */
    public static Shape shape(Function<Vec3, Scalar> field, Vector3fc min, Vector3fc max) {
        return shape(field, Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #shape(Function,Vector3dc,Vector3dc)}}
     *
     * @param field negative inside
     * @param min the least corner of the box
     * @param max its greatest corner
     */
    public static Shape shape(Function<Vec3, Scalar> field, Vec3 min, Vec3 max) {
        return DerivedShape.of(field, min, max);
    }

    /**
     * {@return the shape where a field is negative} The field is read only inside the box and continued outwards,
     * so leave room in the box for any offset or blend.
     *
     * @param field negative inside
     * @param slope the field's greatest slope in the box
     * @param min the least corner of a box that holds the solid
     * @param max its greatest corner
     */
    public static Shape shape(Function<Vec3, Scalar> field, double slope, Vector3fc min, Vector3fc max) {
        return shape(field, constant(slope), Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #shape(Function,double,Vector3fc,Vector3fc)}}
     *
     * @param field negative inside
     * @param slope the field's greatest slope in the box
     * @param min the least corner of a box that holds the solid
     * @param max its greatest corner
     */
    public static Shape shape(Function<Vec3, Scalar> field, double slope, Vector3dc min, Vector3dc max) {
        return shape(field, constant(slope), Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #shape(Function,double,Vector3fc,Vector3fc)}}
     *
     * @param field negative inside
     * @param slope the field's greatest slope in the box
     * @param min the least corner of a box that holds the solid
     * @param max its greatest corner
     */
    public static Shape shape(Function<Vec3, Scalar> field, Scalar slope, Vec3 min, Vec3 max) {
        return UserShape.of(field, slope, min, max, false);
    }

    /**
     * {@return a shape, read at {@code map(p)}} How far the map moves points, and how much it stretches them, are derived.
     *
     * @param shape the shape
     * @param map defined everywhere, such as {@code p -> p.add(...)}
     * @throws IllegalArgumentException naming the place, if the map jumps, has no finite slope or moves points without
     *     limit
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map) {
        return DerivedWarp.of(Node.from("shape", shape), map);
    }

    /**
     * {@return a shape, read at {@code map(p)} and cut to a box} The stretch is derived. Leave room in the box for any offset or
     * blend.
     *
     * @param shape the shape
     * @param map read only inside the box
     * @param min the least corner of the box
     * @param max its greatest corner
     * @throws IllegalArgumentException naming the place, if the map jumps or has no finite slope in the box
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, Vector3dc min, Vector3dc max) {
        return warp(shape, map, Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #warp(Shape,UnaryOperator,Vector3dc,Vector3dc)}}
     *
     * @param shape the shape
     * @param map read only inside the box
     * @param min the least corner of the box
     * @param max its greatest corner
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, Vector3fc min, Vector3fc max) {
        return warp(shape, map, Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #warp(Shape,UnaryOperator,Vector3dc,Vector3dc)}}
     *
     * @param shape the shape
     * @param map read only inside the box
     * @param min the least corner of the box
     * @param max its greatest corner
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, Vec3 min, Vec3 max) {
        return DerivedWarp.of(Node.from("shape", shape), map, min, max);
    }

    /**
     * {@return a shape, read at {@code map(p)}}
     *
     * @param shape the shape
     * @param map defined everywhere
     * @param stretch the most by which it multiplies any length
     * @param reach the furthest that it moves any point
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, double stretch, double reach) {
        return warp(shape, map, constant(stretch), constant(reach));
    }

    /**
     * {@return as {@link #warp(Shape,UnaryOperator,double,double)}}
     *
     * @param shape the shape
     * @param map defined everywhere
     * @param stretch the most by which it multiplies any length
     * @param reach the furthest that it moves any point
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, Scalar stretch, Scalar reach) {
        return NearWarp.of(Node.from("shape", shape), map, stretch, reach);
    }

    /**
     * {@return a shape, read at {@code map(p)}, for a map that is tame only in a box} Leave room in the box for
     * any offset or blend.
     *
     * @param shape the shape
     * @param map read only inside the box
     * @param stretch the most by which it multiplies any length there
     * @param min the least corner of a box that holds the result
     * @param max its greatest corner
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, double stretch, Vector3fc min, Vector3fc max) {
        return warp(shape, map, constant(stretch), Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #warp(Shape,UnaryOperator,double,Vector3fc,Vector3fc)}}
     *
     * @param shape the shape
     * @param map read only inside the box
     * @param stretch the most by which it multiplies any length there
     * @param min the least corner of a box that holds the result
     * @param max its greatest corner
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, double stretch, Vector3dc min, Vector3dc max) {
        return warp(shape, map, constant(stretch), Points.of("min", min), Points.of("max", max));
    }

    /**
     * {@return as {@link #warp(Shape,UnaryOperator,double,Vector3fc,Vector3fc)}}
     *
     * @param shape the shape
     * @param map read only inside the box
     * @param stretch the most by which it multiplies any length there
     * @param min the least corner of a box that holds the result
     * @param max its greatest corner
     */
    public static Shape warp(Shape shape, UnaryOperator<Vec3> map, Scalar stretch, Vec3 min, Vec3 max) {
        return BoxedWarp.of(Node.from("shape", shape), map, stretch, min, max);
    }
    /**
     * {@return proof that a slope, stretch, reach or box declared anywhere in the shape is false, if a search
     * finds one} The search is seeded, and covers the parameters' ranges and the first 1,000 seconds. It can miss
     * a fault that is confined to a very small place.
     *
     * @param shape the shape
     */
    public static Optional<CounterExample> check(Shape shape) {
        return CounterExampleSearch.in(Node.from("shape", shape));
    }
}
