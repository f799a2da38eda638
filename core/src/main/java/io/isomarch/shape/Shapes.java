package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.fractal.Folded;
import io.isomarch.shape.fractal.Mandelbox;
import io.isomarch.shape.fractal.Mandelbulb;
import io.isomarch.shape.fractal.Menger;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.operator.SymbolicCell;
import io.isomarch.shape.operator.VariedRepeat;
import io.isomarch.shape.operator.VariedRing;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Ellipsoid;
import io.isomarch.shape.primitive.Plane;
import io.isomarch.shape.primitive.Polyhedron;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;
import io.isomarch.shape.sampled.HeightMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * Where shapes begin. Import these statically, then compose them with the methods of {@link Shape}.
 *
 * <p>Each fractal has three orbit traps, which a material reads by {@link Patterns#traps()}: x is the least distance of
 * the point's orbit from the origin, y its least distance from a coordinate plane, and z the share of the iterations
 * that it spends within the unit ball.
 */
public final class Shapes extends Solids {
    private Shapes() {}

    /**
     * {@return a ball}
     *
     * @param radius its radius
     */
    public static Shape sphere(double radius) {
        return sphere(constant(radius));
    }

    /**
     * {@return a ball}
     *
     * @param radius its radius
     */
    public static Shape sphere(Scalar radius) {
        return Sphere.of(radius);
    }

    /**
     * {@return a box}
     *
     * @param hx half its width
     * @param hy half its height
     * @param hz half its depth
     */
    public static Shape box(double hx, double hy, double hz) {
        return box(constant(hx), constant(hy), constant(hz));
    }

    /**
     * {@return a box}
     *
     * @param hx half its width
     * @param hy half its height
     * @param hz half its depth
     */
    public static Shape box(Scalar hx, Scalar hy, Scalar hz) {
        return Cuboid.of(hx, hy, hz);
    }

    /**
     * {@return a box with rounded edges, of the same outer size}
     *
     * @param hx half its width
     * @param hy half its height
     * @param hz half its depth
     * @param radius of the edges, at most the least half extent
     */
    public static Shape roundedBox(double hx, double hy, double hz, double radius) {
        return roundedBox(constant(hx), constant(hy), constant(hz), constant(radius));
    }

    /**
     * {@return a box with rounded edges, of the same outer size}
     *
     * @param hx half its width
     * @param hy half its height
     * @param hz half its depth
     * @param radius of the edges, at most the least half extent
     */
    public static Shape roundedBox(Scalar hx, Scalar hy, Scalar hz, Scalar radius) {
        return RoundedBox.of(hx, hy, hz, radius);
    }

    /**
     * {@return a ring about Y}
     *
     * @param major the radius of the ring
     * @param minor the radius of its tube
     */
    public static Shape torus(double major, double minor) {
        return torus(constant(major), constant(minor));
    }

    /**
     * {@return a ring about Y}
     *
     * @param major the radius of the ring
     * @param minor the radius of its tube
     */
    public static Shape torus(Scalar major, Scalar minor) {
        return Torus.of(major, minor);
    }

    /**
     * {@return a cylinder along Y}
     *
     * @param radius its radius
     * @param halfHeight half its height
     */
    public static Shape cylinder(double radius, double halfHeight) {
        return cylinder(constant(radius), constant(halfHeight));
    }

    /**
     * {@return a cylinder along Y}
     *
     * @param radius its radius
     * @param halfHeight half its height
     */
    public static Shape cylinder(Scalar radius, Scalar halfHeight) {
        return Cylinder.of(radius, halfHeight);
    }

    /**
     * {@return everything within a radius of the segment from a to b}
     *
     * @param ax x of a
     * @param ay y of a
     * @param az z of a
     * @param bx x of b
     * @param by y of b
     * @param bz z of b
     * @param radius the radius
     */
    public static Shape capsule(double ax, double ay, double az, double bx, double by, double bz, double radius) {
        return capsule(
                constant(ax), constant(ay), constant(az), constant(bx), constant(by), constant(bz), constant(radius));
    }

    /**
     * {@return everything within a radius of the segment from a to b}
     *
     * @param ax x of a
     * @param ay y of a
     * @param az z of a
     * @param bx x of b
     * @param by y of b
     * @param bz z of b
     * @param radius the radius
     */
    public static Shape capsule(Scalar ax, Scalar ay, Scalar az, Scalar bx, Scalar by, Scalar bz, Scalar radius) {
        return Capsule.of(Checks.numbers("a", ax, ay, az), Checks.numbers("b", bx, by, bz), radius);
    }

    /**
     * {@return everything within a radius of a segment}
     *
     * @param a one end
     * @param b the other end
     * @param radius the radius
     */
    public static Shape capsule(Vector3fc a, Vector3fc b, double radius) {
        return Capsule.of(Points.of("a", a), Points.of("b", b), constant(radius));
    }

    /**
     * {@return everything within a radius of a segment}
     *
     * @param a one end
     * @param b the other end
     * @param radius the radius
     */
    public static Shape capsule(Vector3dc a, Vector3dc b, double radius) {
        return Capsule.of(Points.of("a", a), Points.of("b", b), constant(radius));
    }

    /**
     * {@return a cone along Y, cut off square at both ends}
     *
     * @param rBottom its lower radius
     * @param rTop its upper radius
     * @param halfHeight half its height
     */
    public static Shape cappedCone(double rBottom, double rTop, double halfHeight) {
        return cappedCone(constant(rBottom), constant(rTop), constant(halfHeight));
    }

    /**
     * {@return as {@link #cappedCone(double,double,double)}}
     *
     * @param rBottom its lower radius
     * @param rTop its upper radius
     * @param halfHeight half its height
     */
    public static Shape cappedCone(Scalar rBottom, Scalar rTop, Scalar halfHeight) {
        return CappedCone.of(rBottom, rTop, halfHeight);
    }

    /**
     * {@return a regular octahedron, with its corners on the axes}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape octahedron(double vertexDistance) {
        return octahedron(constant(vertexDistance));
    }

    /**
     * {@return as {@link #octahedron(double)}}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape octahedron(Scalar vertexDistance) {
        return Polyhedron.of(Polyhedron.Solid.OCTAHEDRON, vertexDistance);
    }

    /**
     * {@return an ellipsoid}
     *
     * @param rx its radius along X
     * @param ry its radius along Y
     * @param rz its radius along Z
     */
    public static Shape ellipsoid(double rx, double ry, double rz) {
        return ellipsoid(constant(rx), constant(ry), constant(rz));
    }

    /**
     * {@return as {@link #ellipsoid(double,double,double)}}
     *
     * @param rx its radius along X
     * @param ry its radius along Y
     * @param rz its radius along Z
     */
    public static Shape ellipsoid(Scalar rx, Scalar ry, Scalar rz) {
        return Ellipsoid.of(rx, ry, rz);
    }

    /**
     * {@return the half-space where {@code n·p < offset}, with n normalised}
     *
     * @param nx x of the normal
     * @param ny y of the normal
     * @param nz z of the normal
     * @param offset the plane's signed distance from the origin
     */
    public static Shape plane(double nx, double ny, double nz, double offset) {
        return plane(constant(nx), constant(ny), constant(nz), constant(offset));
    }

    /**
     * {@return the half-space where {@code n·p < offset}, with n normalised}
     *
     * @param nx x of the normal
     * @param ny y of the normal
     * @param nz z of the normal
     * @param offset the plane's signed distance from the origin
     */
    public static Shape plane(Scalar nx, Scalar ny, Scalar nz, Scalar offset) {
        return Plane.of(Checks.numbers("normal", nx, ny, nz), offset);
    }

    /**
     * {@return the half-space where {@code n·p < offset}, with n normalised}
     *
     * @param normal points out of the solid
     * @param offset the plane's signed distance from the origin
     */
    public static Shape plane(Vector3fc normal, double offset) {
        return Plane.of(Points.of("normal", normal), constant(offset));
    }

    /**
     * {@return the half-space where {@code n·p < offset}, with n normalised}
     *
     * @param normal points out of the solid
     * @param offset the plane's signed distance from the origin
     */
    public static Shape plane(Vector3dc normal, double offset) {
        return Plane.of(Points.of("normal", normal), constant(offset));
    }

    /**
     * {@return the Mandelbox} It fills a cube of half side 2 for a negative scale, and {@code 2(s + 1)/(s − 1)}
     * for a positive one. It has the {@linkplain Shapes three orbit traps}, taken after each box fold.
     *
     * @param scale always below −1 or always above 1, and within ±16
     * @param iterations from 1 to 256
     */
    public static Shape mandelbox(double scale, int iterations) {
        return mandelbox(constant(scale), iterations);
    }

    /**
     * {@return as {@link #mandelbox(double,int)}}
     *
     * @param scale always below −1 or always above 1, and within ±16
     * @param iterations from 1 to 256
     */
    public static Shape mandelbox(Scalar scale, int iterations) {
        return Mandelbox.of(scale, iterations);
    }

    /**
     * {@return the Mandelbulb, with its pole along Y} It lies within {@code 2^(1/(power − 1))} of the origin. It
     * has the {@linkplain Shapes three orbit traps}.
     *
     * @param power from 2 to 16, and classically 8
     * @param iterations from 1 to 256
     */
    public static Shape mandelbulb(int power, int iterations) {
        return Mandelbulb.of(power, iterations);
    }

    /**
     * {@return the Menger sponge, of half side 1} It has the {@linkplain Shapes three orbit traps}, of the point's
     * place in its cell at each scale.
     *
     * @param iterations from 0 to 20
     */
    public static Shape menger(int iterations) {
        return Menger.of(iterations);
    }

    /**
     * {@return a base shape, read at a point that has been through the folds in order, again and again} It is a
     * loop in the shader. It has the {@linkplain Shapes three orbit traps}, taken after each iteration.
     *
     * @param folds up to 64, whose scale over all iterations is at most 1e12
     * @param iterations from 0 to 64
     * @param base what is left to draw after the last
     */
    public static Shape fold(List<? extends Fold> folds, int iterations, Shape base) {
        return Folded.of(folds, iterations, Node.from("base", base), null);
    }

    /**
     * {@return as {@link #fold(List,int,Shape)}, drawn by your own distance estimator} The base decides what is solid, and the
     * estimator how far rays step. {@code Field.distance} stays a proven bound, whatever it gives.
     *
     * @param folds up to 64
     * @param iterations from 0 to 64
     * @param base holds the ends of the orbits of the solid's points
     * @param estimator takes the orbit's end, and a bound on how fast that moves with the starting point. It should give 0 on
     *     the base's surface. It is called once.
     */
    public static Shape fold(
            List<? extends Fold> folds, int iterations, Shape base, BiFunction<Vec3, Scalar, Scalar> estimator) {
        return Folded.of(folds, iterations, Node.from("base", base), Checks.given("estimator", estimator));
    }

    /**
     * {@return the Julia set of q² + c among the quaternions, in the slice w = 0} X is the real axis. It is an example of
     * {@link #fold(List,int,Shape,BiFunction)}, and has the {@linkplain Shapes three orbit traps}.
     *
     * @param cx the real part of c
     * @param cy its part along i
     * @param cz its part along j
     * @param cw its part along k
     * @param iterations from 0 to 64
     */
    public static Shape julia(double cx, double cy, double cz, double cw, int iterations) {
        return julia(constant(cx), constant(cy), constant(cz), constant(cw), iterations);
    }

    /**
     * {@return as {@link #julia(double,double,double,double,int)}}
     *
     * @param cx the real part of c
     * @param cy its part along i
     * @param cz its part along j
     * @param cw its part along k
     * @param iterations from 0 to 64
     */
    public static Shape julia(Scalar cx, Scalar cy, Scalar cz, Scalar cw, int iterations) {
        return fold(
                List.of(Fold.square(), Fold.addQuaternion(cx, cy, cz, cw)),
                iterations,
                sphere(2),
                (q, derivative) -> q.length()
                        .mul(q.length().log())
                        .mul(0.5)
                        .sub(Math.log(2))
                        .div(derivative));
    }

    /**
     * {@return an Apollonian packing of the unit ball} It starts from four equal balls. Those that would be images of the outer
     * sphere, such as the central one, hold a packing of their own. It is an example of {@link #fold(List,int,Shape,BiFunction)},
     * and has the {@linkplain Shapes three orbit traps}.
     *
     * @param iterations from 1 to 64
     */
    public static Shape apollonian(int iterations) {
        double radius = Math.sqrt(6) - 2;
        double centre = (1 - radius) / Math.sqrt(3);
        double out = Math.sqrt(3);
        // Each inversion is in the sphere through the points where four of the first five spheres touch.
        List<Fold> folds = List.of(
                Fold.sierpinski(),
                Fold.translate(-out, -out, out),
                Fold.sphere(1, Math.sqrt(8)),
                Fold.translate(out, out, -out),
                Fold.sierpinski(),
                Fold.sphere(centre * centre, centre));
        Shape ball = sphere(radius).translate(centre, centre, centre);
        return fold(
                        folds,
                        Checks.count("iterations", iterations, 1, Folded.MAX_ITERATIONS),
                        ball,
                        (z, derivative) ->
                                z.sub(centre).length().sub(radius).mul(0.7).div(derivative))
                .intersect(sphere(1));
    }

    /**
     * {@return endless copies on a grid, each made from its own {@link Cell}} Cell (0, 0, 0) is centred on the origin. Copies may
     * be off-centre and may overlap, but cost least if they stay clear of the sides of their cells.
     *
     * @param sx the spacing along X, or 0 for no repeat along it
     * @param sy the same along Y
     * @param sz the same along Z
     * @param copy makes a copy from its cell; called once
     */
    public static Shape tile(double sx, double sy, double sz, Function<Cell, Shape> copy) {
        return tile(constant(sx), constant(sy), constant(sz), copy);
    }

    /**
     * {@return as {@link #tile(double,double,double,Function)}}
     *
     * @param sx the spacing along X, or 0 for no repeat along it
     * @param sy the same along Y
     * @param sz the same along Z
     * @param copy makes a copy from its cell; called once
     */
    public static Shape tile(Scalar sx, Scalar sy, Scalar sz, Function<Cell, Shape> copy) {
        return VariedRepeat.tile(sx, sy, sz, SymbolicCell.Maker.of(copy));
    }

    /**
     * {@return a row of copies, centred on the origin, each made from its own {@link Cell}} They are numbered from 0, along the
     * axis.
     *
     * @param axis the row's direction
     * @param spacing from one copy to the next
     * @param count from 1 to a million
     * @param copy makes a copy from its cell; called once
     */
    public static Shape repeat(Axis axis, double spacing, int count, Function<Cell, Shape> copy) {
        return repeat(axis, constant(spacing), count, copy);
    }

    /**
     * {@return as {@link #repeat(Axis,double,int,Function)}}
     *
     * @param axis the row's direction
     * @param spacing from one copy to the next
     * @param count from 1 to a million
     * @param copy makes a copy from its cell; called once
     */
    public static Shape repeat(Axis axis, Scalar spacing, int count, Function<Cell, Shape> copy) {
        return VariedRepeat.counted(axis, spacing, count, SymbolicCell.Maker.of(copy));
    }

    /**
     * {@return copies evenly spaced about an axis through the origin, each made from its own {@link Cell}} Copy 0 stays where it
     * is, and the others follow right-handedly.
     *
     * @param axis the axis
     * @param count from 1 to 10,000
     * @param copy makes a copy from its cell; called once
     */
    public static Shape repeatAround(Axis axis, int count, Function<Cell, Shape> copy) {
        return VariedRing.of(axis, count, SymbolicCell.Maker.of(copy));
    }

    /**
     * {@return everything that is in any of the shapes}
     *
     * @param shapes one or more
     */
    public static Shape union(List<? extends Shape> shapes) {
        return union(shapes, Joint.HARD);
    }

    /**
     * {@return the shapes, blended from left to right}
     *
     * @param shapes one or more
     * @param blend how each meets those before it
     */
    public static Shape union(List<? extends Shape> shapes, Blend blend) {
        Checks.given("blend", blend);
        Shape all = null;
        for (Shape shape : Checks.given("shapes", shapes)) {
            all = all == null ? Checks.given("shapes[0]", shape) : all.union(shape, blend);
        }
        if (all == null) {
            throw new IllegalArgumentException("shapes must hold at least one shape, but is empty");
        }
        return all;
    }

    /**
     * {@return smooth ground through a grid of heights, centred in X and Z, and solid down to one spacing under its lowest
     * sample} Between samples it stays within their heights. Maps differ only in data, so a new one compiles nothing.
     *
     * @param heights along X, and row after row along Z; from 2 by 2 up to 8,388,608 in all. They are copied.
     * @param columns the samples in a row
     * @param spacing the distance between samples
     */
    public static Shape heightMap(float[] heights, int columns, double spacing) {
        return HeightMap.of(heights, columns, spacing);
    }
}
