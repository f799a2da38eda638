package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.curve.Helix;
import io.isomarch.shape.curve.PathTube;
import io.isomarch.shape.fractal.Mandelbox;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.operator.Elongate;
import io.isomarch.shape.primitive.BezierTube;
import io.isomarch.shape.primitive.BoxFrame;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.CappedTorus;
import io.isomarch.shape.primitive.CutSphere;
import io.isomarch.shape.primitive.EndlessCylinder;
import io.isomarch.shape.primitive.Gyroid;
import io.isomarch.shape.primitive.Polyhedron;
import io.isomarch.shape.primitive.Prism;
import io.isomarch.shape.primitive.Pyramid;
import io.isomarch.shape.primitive.RoundCone;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Slab;
import io.isomarch.shape.primitive.Torus;
import io.isomarch.shape.primitive.Triangle;
import java.util.List;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** The less common primitives and fractals. {@link Shapes} inherits them, so its static import brings them too. */
public sealed class Solids permits Shapes {
    Solids() {}

    /**
     * {@return the twelve edges of a box, as square bars}
     *
     * @param hx half its width
     * @param hy half its height
     * @param hz half its depth
     * @param thickness of a bar, at most the least half extent
     */
    public static Shape boxFrame(double hx, double hy, double hz, double thickness) {
        return boxFrame(constant(hx), constant(hy), constant(hz), constant(thickness));
    }

    /**
     * {@return as {@link #boxFrame(double,double,double,double)}}
     *
     * @param hx half its width
     * @param hy half its height
     * @param hz half its depth
     * @param thickness of a bar, at most the least half extent
     */
    public static Shape boxFrame(Scalar hx, Scalar hy, Scalar hz, Scalar thickness) {
        return BoxFrame.of(hx, hy, hz, thickness);
    }

    /**
     * {@return a cone along Y, with its point up}
     *
     * @param radius of its base
     * @param halfHeight half its height
     */
    public static Shape cone(double radius, double halfHeight) {
        return cone(constant(radius), constant(halfHeight));
    }

    /**
     * {@return as {@link #cone(double,double)}}
     *
     * @param radius of its base
     * @param halfHeight half its height
     */
    public static Shape cone(Scalar radius, Scalar halfHeight) {
        return CappedCone.of(Checks.nonNegative("radius", radius), Terms.ZERO, halfHeight);
    }

    /**
     * {@return two balls on the Y axis and the cone that touches both}
     *
     * @param rBottom the lower ball's radius
     * @param rTop the upper ball's radius
     * @param halfHeight from the origin to each ball's centre
     */
    public static Shape roundCone(double rBottom, double rTop, double halfHeight) {
        return roundCone(constant(rBottom), constant(rTop), constant(halfHeight));
    }

    /**
     * {@return as {@link #roundCone(double,double,double)}}
     *
     * @param rBottom the lower ball's radius
     * @param rTop the upper ball's radius
     * @param halfHeight from the origin to each ball's centre
     */
    public static Shape roundCone(Scalar rBottom, Scalar rTop, Scalar halfHeight) {
        return RoundCone.of(rBottom, rTop, halfHeight);
    }

    /**
     * {@return a cylinder along Y with rounded rims, of the same outer size}
     *
     * @param radius its radius
     * @param halfHeight half its height
     * @param rounding the rims' radius, at most the other two
     */
    public static Shape roundedCylinder(double radius, double halfHeight, double rounding) {
        return roundedCylinder(constant(radius), constant(halfHeight), constant(rounding));
    }

    /**
     * {@return as {@link #roundedCylinder(double,double,double)}}
     *
     * @param radius its radius
     * @param halfHeight half its height
     * @param rounding the rims' radius, at most the other two
     */
    public static Shape roundedCylinder(Scalar radius, Scalar halfHeight, Scalar rounding) {
        return RoundedCylinder.of(radius, halfHeight, rounding);
    }

    /**
     * {@return a part of a ring about Y, with round ends}
     *
     * @param major the radius of the ring
     * @param minor the radius of its tube
     * @param halfAngle how far it reaches each way from +Z, up to π
     */
    public static Shape cappedTorus(double major, double minor, double halfAngle) {
        return cappedTorus(constant(major), constant(minor), constant(halfAngle));
    }

    /**
     * {@return as {@link #cappedTorus(double,double,double)}}
     *
     * @param major the radius of the ring
     * @param minor the radius of its tube
     * @param halfAngle how far it reaches each way from +Z, up to π
     */
    public static Shape cappedTorus(Scalar major, Scalar minor, Scalar halfAngle) {
        return CappedTorus.of(major, minor, halfAngle);
    }

    /**
     * {@return a link of a chain: a ring about Y, drawn out along X}
     *
     * @param major the radius of the ring
     * @param minor the radius of its tube
     * @param halfLength half the length of its straight sides
     */
    public static Shape link(double major, double minor, double halfLength) {
        return link(constant(major), constant(minor), constant(halfLength));
    }

    /**
     * {@return as {@link #link(double,double,double)}}
     *
     * @param major the radius of the ring
     * @param minor the radius of its tube
     * @param halfLength half the length of its straight sides
     */
    public static Shape link(Scalar major, Scalar minor, Scalar halfLength) {
        return Elongate.of(
                Torus.of(major, minor), Checks.nonNegative("halfLength", halfLength), Terms.ZERO, Terms.ZERO);
    }

    /**
     * {@return a regular prism along Y, with a side towards +Z}
     *
     * @param sides from 3 to 1,024
     * @param radius from the axis to an edge
     * @param halfHeight half its height
     */
    public static Shape prism(int sides, double radius, double halfHeight) {
        return prism(sides, constant(radius), constant(halfHeight));
    }

    /**
     * {@return as {@link #prism(int,double,double)}}
     *
     * @param sides from 3 to 1,024
     * @param radius from the axis to an edge
     * @param halfHeight half its height
     */
    public static Shape prism(int sides, Scalar radius, Scalar halfHeight) {
        return Prism.of(sides, radius, halfHeight);
    }

    /**
     * {@return a square pyramid along Y, with its point up}
     *
     * @param halfBase half the side of its base
     * @param halfHeight half its height
     */
    public static Shape pyramid(double halfBase, double halfHeight) {
        return pyramid(constant(halfBase), constant(halfHeight));
    }

    /**
     * {@return as {@link #pyramid(double,double)}}
     *
     * @param halfBase half the side of its base
     * @param halfHeight half its height
     */
    public static Shape pyramid(Scalar halfBase, Scalar halfHeight) {
        return Pyramid.of(halfBase, halfHeight);
    }

    /**
     * {@return a regular tetrahedron, with a corner towards (1, 1, 1)}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape tetrahedron(double vertexDistance) {
        return tetrahedron(constant(vertexDistance));
    }

    /**
     * {@return as {@link #tetrahedron(double)}}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape tetrahedron(Scalar vertexDistance) {
        return Polyhedron.of(Polyhedron.Solid.TETRAHEDRON, vertexDistance);
    }

    /**
     * {@return a regular dodecahedron, with the middle of an edge on each axis}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape dodecahedron(double vertexDistance) {
        return dodecahedron(constant(vertexDistance));
    }

    /**
     * {@return as {@link #dodecahedron(double)}}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape dodecahedron(Scalar vertexDistance) {
        return Polyhedron.of(Polyhedron.Solid.DODECAHEDRON, vertexDistance);
    }

    /**
     * {@return a regular icosahedron, with the middle of an edge on each axis}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape icosahedron(double vertexDistance) {
        return icosahedron(constant(vertexDistance));
    }

    /**
     * {@return as {@link #icosahedron(double)}}
     *
     * @param vertexDistance from the centre to a corner
     */
    public static Shape icosahedron(Scalar vertexDistance) {
        return Polyhedron.of(Polyhedron.Solid.ICOSAHEDRON, vertexDistance);
    }

    /**
     * {@return the part of a ball below a height}
     *
     * @param radius its radius
     * @param height where it is cut, within ±radius
     */
    public static Shape cutSphere(double radius, double height) {
        return cutSphere(constant(radius), constant(height));
    }

    /**
     * {@return as {@link #cutSphere(double,double)}}
     *
     * @param radius its radius
     * @param height where it is cut, within ±radius
     */
    public static Shape cutSphere(Scalar radius, Scalar height) {
        return CutSphere.of(radius, height);
    }

    /**
     * {@return an endless level layer}
     *
     * @param halfHeight half its thickness
     */
    public static Shape slab(double halfHeight) {
        return slab(constant(halfHeight));
    }

    /**
     * {@return as {@link #slab(double)}}
     *
     * @param halfHeight half its thickness
     */
    public static Shape slab(Scalar halfHeight) {
        return Slab.of(halfHeight);
    }

    /**
     * {@return everything within a radius of a triangle}
     *
     * @param a a corner
     * @param b the next
     * @param c the last
     * @param radius half its thickness
     */
    public static Shape triangle(Vector3fc a, Vector3fc b, Vector3fc c, double radius) {
        return triangle(Points.of("a", a), Points.of("b", b), Points.of("c", c), constant(radius));
    }

    /**
     * {@return as {@link #triangle(Vector3fc,Vector3fc,Vector3fc,double)}}
     *
     * @param a a corner
     * @param b the next
     * @param c the last
     * @param radius half its thickness
     */
    public static Shape triangle(Vector3dc a, Vector3dc b, Vector3dc c, double radius) {
        return triangle(Points.of("a", a), Points.of("b", b), Points.of("c", c), constant(radius));
    }

    /**
     * {@return as {@link #triangle(Vector3fc,Vector3fc,Vector3fc,double)}}
     *
     * @param a a corner
     * @param b the next
     * @param c the last
     * @param radius half its thickness
     */
    public static Shape triangle(Vec3 a, Vec3 b, Vec3 c, Scalar radius) {
        return Triangle.of(a, b, c, radius);
    }

    /**
     * {@return everything within a radius of a quadratic Bézier curve}
     *
     * @param start one end
     * @param control where the tangents at the ends meet
     * @param end the other end
     * @param radius the tube's radius
     */
    public static Shape bezierTube(Vector3fc start, Vector3fc control, Vector3fc end, double radius) {
        return bezierTube(
                Points.of("start", start), Points.of("control", control), Points.of("end", end), constant(radius));
    }

    /**
     * {@return as {@link #bezierTube(Vector3fc,Vector3fc,Vector3fc,double)}}
     *
     * @param start one end
     * @param control where the tangents at the ends meet
     * @param end the other end
     * @param radius the tube's radius
     */
    public static Shape bezierTube(Vector3dc start, Vector3dc control, Vector3dc end, double radius) {
        return bezierTube(
                Points.of("start", start), Points.of("control", control), Points.of("end", end), constant(radius));
    }

    /**
     * {@return as {@link #bezierTube(Vector3fc,Vector3fc,Vector3fc,double)}}
     *
     * @param start one end
     * @param control where the tangents at the ends meet
     * @param end the other end
     * @param radius the tube's radius
     */
    public static Shape bezierTube(Vec3 start, Vec3 control, Vec3 end, Scalar radius) {
        return BezierTube.of(start, control, end, radius);
    }

    /**
     * {@return a cylinder along the whole Y axis}
     *
     * @param radius its radius
     */
    public static Shape endlessCylinder(double radius) {
        return endlessCylinder(constant(radius));
    }

    /**
     * {@return as {@link #endlessCylinder(double)}}
     *
     * @param radius its radius
     */
    public static Shape endlessCylinder(Scalar radius) {
        return EndlessCylinder.of(radius);
    }

    /**
     * {@return a wire that winds about Y, right-handed, through (radius, 0, 0)} Its ends are round.
     *
     * @param radius from the axis to the middle of the wire
     * @param pitch how far it rises in each turn, above 0
     * @param wireRadius half the wire's thickness
     * @param halfHeight how far the middle of the wire reaches each way along Y
     */
    public static Shape helix(double radius, double pitch, double wireRadius, double halfHeight) {
        return helix(constant(radius), constant(pitch), constant(wireRadius), constant(halfHeight));
    }

    /**
     * {@return as {@link #helix(double,double,double,double)}}
     *
     * @param radius from the axis to the middle of the wire
     * @param pitch how far it rises in each turn, above 0
     * @param wireRadius half the wire's thickness
     * @param halfHeight how far the middle of the wire reaches each way along Y
     */
    public static Shape helix(Scalar radius, Scalar pitch, Scalar wireRadius, Scalar halfHeight) {
        return Helix.of(radius, pitch, wireRadius, halfHeight);
    }

    /**
     * {@return the union of capsules along a path} The path is data, so a new one compiles nothing.
     *
     * @param path from 2 to 100,000 points, which are copied
     * @param radius half its thickness
     */
    public static Shape tube(List<? extends Vector3dc> path, double radius) {
        return tube(path, constant(radius));
    }

    /**
     * {@return as {@link #tube(List,double)}}
     *
     * @param path from 2 to 100,000 points, which are copied
     * @param radius half its thickness
     */
    public static Shape tube(List<? extends Vector3dc> path, Scalar radius) {
        return PathTube.of(path, radius);
    }

    /**
     * {@return a tube whose radius changes evenly from each point to the next}
     *
     * @param path from 2 to 100,000 points, which are copied
     * @param radii one for each point
     */
    public static Shape tube(List<? extends Vector3dc> path, double[] radii) {
        return PathTube.of(path, radii);
    }

    /**
     * {@return an endless curved sheet that divides space into two mazes}
     *
     * @param period the length after which it repeats along each axis
     * @param thickness the sheet's, where it is thinnest
     */
    public static Shape gyroid(double period, double thickness) {
        return gyroid(constant(period), constant(thickness));
    }

    /**
     * {@return as {@link #gyroid(double,double)}}
     *
     * @param period the length after which it repeats along each axis
     * @param thickness the sheet's, where it is thinnest
     */
    public static Shape gyroid(Scalar period, Scalar thickness) {
        return Gyroid.of(period, thickness);
    }

    /**
     * {@return the Mandelbox with folds of your choice} The usual ones are 1, 0.5 and 1. Its cube grows with the
     * fold limit. It has the {@linkplain Shapes three orbit traps}.
     *
     * @param scale always below −1 or always above 1, and within ±16
     * @param iterations from 1 to 256
     * @param foldLimit of the box fold, from 0.01 to 100
     * @param minRadius of the sphere fold, from a thousandth of fixedRadius to all of it
     * @param fixedRadius of the sphere fold
     */
    public static Shape mandelbox(
            double scale, int iterations, double foldLimit, double minRadius, double fixedRadius) {
        return mandelbox(constant(scale), iterations, constant(foldLimit), constant(minRadius), constant(fixedRadius));
    }

    /**
     * {@return as {@link #mandelbox(double,int,double,double,double)}}
     *
     * @param scale always below −1 or always above 1, and within ±16
     * @param iterations from 1 to 256
     * @param foldLimit of the box fold, from 0.01 to 100
     * @param minRadius of the sphere fold, from a thousandth of fixedRadius to all of it
     * @param fixedRadius of the sphere fold
     */
    public static Shape mandelbox(
            Scalar scale, int iterations, Scalar foldLimit, Scalar minRadius, Scalar fixedRadius) {
        return Mandelbox.of(scale, iterations, foldLimit, minRadius, fixedRadius);
    }

    /**
     * {@return the Sierpinski tetrahedron, with a corner at (1, 1, 1)} It has the {@linkplain Shapes three orbit
     * traps}.
     *
     * @param iterations from 0 to 32
     */
    public static Shape sierpinski(int iterations) {
        return Shapes.fold(
                        List.of(Fold.sierpinski(), Fold.scale(2), Fold.translate(-1, -1, -1)),
                        Checks.count("iterations", iterations, 0, 32),
                        tetrahedron(Math.sqrt(3)))
                .intersect(Shapes.box(1, 1, 1));
    }

    /**
     * {@return a Menger-like fractal, about 1 in half side, whose every level is turned} It is an example of
     * {@link Shapes#fold}. It has the {@linkplain Shapes three orbit traps}.
     *
     * @param radians the turn
     * @param iterations from 0 to 20
     */
    public static Shape kaleidoscope(double radians, int iterations) {
        return kaleidoscope(constant(radians), iterations);
    }

    /**
     * {@return as {@link #kaleidoscope(double,int)}}
     *
     * @param radians the turn
     * @param iterations from 0 to 20
     */
    public static Shape kaleidoscope(Scalar radians, int iterations) {
        return Shapes.fold(
                List.of(
                        Fold.menger(),
                        Fold.rotate(radians, Terms.ONE, Terms.ONE, Terms.ZERO),
                        Fold.scale(3),
                        Fold.translate(-2, -2, 0),
                        Fold.plane(0, 0, -1, -1)),
                Checks.count("iterations", iterations, 0, 20),
                Shapes.box(1, 1, 1));
    }
}
