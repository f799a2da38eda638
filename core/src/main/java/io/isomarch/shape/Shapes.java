package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.fractal.Mandelbox;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Plane;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;
import java.util.List;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** Where shapes begin. Import these statically, then compose them with the methods of {@link Shape}. */
public final class Shapes {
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
        return capsule(a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), radius);
    }

    /**
     * {@return everything within a radius of a segment}
     *
     * @param a one end
     * @param b the other end
     * @param radius the radius
     */
    public static Shape capsule(Vector3dc a, Vector3dc b, double radius) {
        return capsule(a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), radius);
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
        return plane(normal.x(), normal.y(), normal.z(), offset);
    }

    /**
     * {@return the half-space where {@code n·p < offset}, with n normalised}
     *
     * @param normal points out of the solid
     * @param offset the plane's signed distance from the origin
     */
    public static Shape plane(Vector3dc normal, double offset) {
        return plane(normal.x(), normal.y(), normal.z(), offset);
    }

    /**
     * {@return the Mandelbox} It fills a cube of half side 2 for a negative scale, and {@code 2(s + 1)/(s − 1)} for a
     * positive one.
     *
     * @param scale below −1 or above 1, and within ±16
     * @param iterations from 1 to 256
     */
    public static Shape mandelbox(double scale, int iterations) {
        return mandelbox(constant(scale), iterations);
    }

    /**
     * {@return the Mandelbox, as {@link #mandelbox(double, int)}}
     *
     * @param scale always below −1 or always above 1
     * @param iterations from 1 to 256
     */
    public static Shape mandelbox(Scalar scale, int iterations) {
        return Mandelbox.of(scale, iterations);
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
}
