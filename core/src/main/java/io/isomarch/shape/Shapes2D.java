package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.flat.Java2D;
import io.isomarch.shape.flat.Outline;
import io.isomarch.shape.flat.PathOutline;
import io.isomarch.shape.flat.Polygon;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.primitive.BezierTube;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Prism;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector2dc;
import org.joml.Vector2fc;

/** Where shapes of the plane begin. Import these statically, then compose them with the methods of {@link Shape2D}. */
public final class Shapes2D {
    private Shapes2D() {}

    /**
     * {@return a disc}
     *
     * @param radius its radius
     */
    public static Shape2D circle(double radius) {
        return circle(constant(radius));
    }

    /**
     * {@return as {@link #circle(double)}}
     *
     * @param radius its radius
     */
    public static Shape2D circle(Scalar radius) {
        return Flat.of(Shapes.sphere(radius));
    }

    /**
     * {@return a rectangle}
     *
     * @param hx half its width
     * @param hy half its height
     */
    public static Shape2D rectangle(double hx, double hy) {
        return rectangle(constant(hx), constant(hy));
    }

    /**
     * {@return as {@link #rectangle(double,double)}}
     *
     * @param hx half its width
     * @param hy half its height
     */
    public static Shape2D rectangle(Scalar hx, Scalar hy) {
        return Flat.of(Shapes.box(hx, hy, depth(hx, hy)));
    }

    /**
     * {@return a rectangle with rounded corners, of the same outer size}
     *
     * @param hx half its width
     * @param hy half its height
     * @param radius of the corners, at most the lesser half extent
     */
    public static Shape2D roundedRectangle(double hx, double hy, double radius) {
        return roundedRectangle(constant(hx), constant(hy), constant(radius));
    }

    /**
     * {@return as {@link #roundedRectangle(double,double,double)}}
     *
     * @param hx half its width
     * @param hy half its height
     * @param radius of the corners, at most the lesser half extent
     */
    public static Shape2D roundedRectangle(Scalar hx, Scalar hy, Scalar radius) {
        return Flat.of(Shapes.roundedBox(hx, hy, depth(hx, hy), radius));
    }

    /**
     * {@return an ellipse}
     *
     * @param rx its radius along X
     * @param ry its radius along Y
     */
    public static Shape2D ellipse(double rx, double ry) {
        return ellipse(constant(rx), constant(ry));
    }

    /**
     * {@return as {@link #ellipse(double,double)}}
     *
     * @param rx its radius along X
     * @param ry its radius along Y
     */
    public static Shape2D ellipse(Scalar rx, Scalar ry) {
        return Flat.of(Shapes.ellipsoid(rx, ry, Checks.given("rx", rx).max(Checks.given("ry", ry))));
    }

    /**
     * {@return everything within a radius of a segment}
     *
     * @param a one end
     * @param b the other end
     * @param radius half its width
     */
    public static Shape2D segment(Vector2fc a, Vector2fc b, double radius) {
        return segment(Points.of("a", a), Points.of("b", b), constant(radius));
    }

    /**
     * {@return as {@link #segment(Vector2fc,Vector2fc,double)}}
     *
     * @param a one end
     * @param b the other end
     * @param radius half its width
     */
    public static Shape2D segment(Vector2dc a, Vector2dc b, double radius) {
        return segment(Points.of("a", a), Points.of("b", b), constant(radius));
    }

    /**
     * {@return as {@link #segment(Vector2fc,Vector2fc,double)}}
     *
     * @param a one end
     * @param b the other end
     * @param radius half its width
     */
    public static Shape2D segment(Vec2 a, Vec2 b, Scalar radius) {
        return Flat.of(Capsule.of(Points.inPlane("a", a), Points.inPlane("b", b), radius));
    }

    /**
     * {@return everything within a radius of a quadratic Bézier curve}
     *
     * @param start one end
     * @param control where the tangents at the ends meet
     * @param end the other end
     * @param radius half its width
     */
    public static Shape2D bezier(Vector2fc start, Vector2fc control, Vector2fc end, double radius) {
        return bezier(
                Points.of("start", start), Points.of("control", control), Points.of("end", end), constant(radius));
    }

    /**
     * {@return as {@link #bezier(Vector2fc,Vector2fc,Vector2fc,double)}}
     *
     * @param start one end
     * @param control where the tangents at the ends meet
     * @param end the other end
     * @param radius half its width
     */
    public static Shape2D bezier(Vector2dc start, Vector2dc control, Vector2dc end, double radius) {
        return bezier(
                Points.of("start", start), Points.of("control", control), Points.of("end", end), constant(radius));
    }

    /**
     * {@return as {@link #bezier(Vector2fc,Vector2fc,Vector2fc,double)}}
     *
     * @param start one end
     * @param control where the tangents at the ends meet
     * @param end the other end
     * @param radius half its width
     */
    public static Shape2D bezier(Vec2 start, Vec2 control, Vec2 end, Scalar radius) {
        return Flat.of(BezierTube.of(
                Points.inPlane("start", start),
                Points.inPlane("control", control),
                Points.inPlane("end", end),
                radius));
    }

    /**
     * {@return a triangle}
     *
     * @param a a corner
     * @param b the next
     * @param c the last
     */
    public static Shape2D triangle(Vector2fc a, Vector2fc b, Vector2fc c) {
        return triangle(Points.of("a", a), Points.of("b", b), Points.of("c", c));
    }

    /**
     * {@return as {@link #triangle(Vector2fc,Vector2fc,Vector2fc)}}
     *
     * @param a a corner
     * @param b the next
     * @param c the last
     */
    public static Shape2D triangle(Vector2dc a, Vector2dc b, Vector2dc c) {
        return triangle(Points.of("a", a), Points.of("b", b), Points.of("c", c));
    }

    /**
     * {@return as {@link #triangle(Vector2fc,Vector2fc,Vector2fc)}}
     *
     * @param a a corner
     * @param b the next
     * @param c the last
     */
    public static Shape2D triangle(Vec2 a, Vec2 b, Vec2 c) {
        return polygon(a, b, c);
    }

    /**
     * {@return any polygon; where it crosses itself, what is enclosed an odd number of times}
     *
     * @param corners from 3 to 100,000, either way round
     */
    public static Shape2D polygon(List<? extends Vector2fc> corners) {
        return polygon(Checks.given("corners", corners).stream()
                .map(corner -> Points.of("corner", corner))
                .toArray(Vec2[]::new));
    }

    /**
     * {@return as {@link #polygon(List)}}
     *
     * @param corners from 3 to 100,000, either way round
     */
    public static Shape2D polygon(Vector2dc... corners) {
        return polygon(Stream.of(Checks.given("corners", corners))
                .map(corner -> Points.of("corner", corner))
                .toArray(Vec2[]::new));
    }

    /**
     * {@return as {@link #polygon(List)}}
     *
     * @param corners from 3 to 100,000, or to 256 if any follows a parameter
     */
    public static Shape2D polygon(Vec2... corners) {
        return Flat.of(Polygon.of(Arrays.asList(Checks.given("corners", corners))));
    }

    /**
     * {@return what a path of Java 2D encloses, by its own winding rule and in its own coordinates} Its distance is exact, with
     * curves followed to a millionth of its size. Java 2D's pictures have Y down, so one of those comes out upside down.
     *
     * <p>Only this and {@link #text} need the module {@code java.desktop}.
     *
     * @param path it is copied, and each of its subpaths is closed
     * @throws IllegalArgumentException if it encloses nothing, or comes to over a million edges
     */
    public static Shape2D outline(java.awt.Shape path) {
        return Flat.of(PathOutline.of(Java2D.path(Checks.given("path", path))));
    }

    /**
     * {@return the {@linkplain #outline outline} of some text, upright and centred} A line of capitals reaches from −height/2 to
     * height/2. Each further line is centred below the last.
     *
     * @param string the text, with something visible in it
     * @param font a font of any size
     * @param height that of a capital H
     * @throws IllegalArgumentException if the font lacks one of the characters
     */
    public static Shape2D text(String string, java.awt.Font font, double height) {
        Checks.positive("height", constant(height));
        return Flat.of(PathOutline.of(Java2D.text(Checks.given("string", string), Checks.given("font", font), height)));
    }

    /**
     * {@return a regular polygon that stands on a side}
     *
     * @param sides from 3 to 1,024
     * @param radius from the centre to a corner
     */
    public static Shape2D regularPolygon(int sides, double radius) {
        return regularPolygon(sides, constant(radius));
    }

    /**
     * {@return as {@link #regularPolygon(int,double)}}
     *
     * @param sides from 3 to 1,024
     * @param radius from the centre to a corner
     */
    public static Shape2D regularPolygon(int sides, Scalar radius) {
        return Flat.of(Node.of(
                new Outline.RegularPolygon(Checks.count("sides", sides, 3, Prism.MAX_SIDES)),
                Checks.nonNegative("radius", radius)));
    }

    /**
     * {@return a star with a tip towards +Y}
     *
     * @param points from 2 to 1,024
     * @param outer from the centre to a tip
     * @param inner from the centre to a notch, at most outer
     */
    public static Shape2D star(int points, double outer, double inner) {
        return star(points, constant(outer), constant(inner));
    }

    /**
     * {@return as {@link #star(int,double,double)}}
     *
     * @param points from 2 to 1,024
     * @param outer from the centre to a tip
     * @param inner from the centre to a notch, at most outer
     */
    public static Shape2D star(int points, Scalar outer, Scalar inner) {
        return Flat.of(Node.of(
                new Outline.Star(Checks.count("points", points, 2, Prism.MAX_SIDES)),
                Checks.positive("outer", outer),
                Checks.atMost("inner", Checks.positive("inner", inner), "outer", outer)));
    }

    /**
     * {@return a part of a ring, with round ends}
     *
     * @param radius of the ring's middle
     * @param halfAngle how far it reaches each way from +Y, up to π
     * @param thickness the ring's width
     */
    public static Shape2D arc(double radius, double halfAngle, double thickness) {
        return arc(constant(radius), constant(halfAngle), constant(thickness));
    }

    /**
     * {@return as {@link #arc(double,double,double)}}
     *
     * @param radius of the ring's middle
     * @param halfAngle how far it reaches each way from +Y, up to π
     * @param thickness the ring's width
     */
    public static Shape2D arc(Scalar radius, Scalar halfAngle, Scalar thickness) {
        return Flat.of(Node.of(
                        new Outline.Arc(),
                        Checks.nonNegative("radius", radius),
                        Checks.within("halfAngle", halfAngle, 0, Math.PI),
                        Checks.nonNegative("thickness", thickness).mul(0.5))
                .writtenAs(null, "arc", radius, halfAngle, thickness));
    }

    /**
     * {@return a sector of a disc}
     *
     * @param radius its radius
     * @param halfAngle how far it reaches each way from +Y, up to π
     */
    public static Shape2D pie(double radius, double halfAngle) {
        return pie(constant(radius), constant(halfAngle));
    }

    /**
     * {@return as {@link #pie(double,double)}}
     *
     * @param radius its radius
     * @param halfAngle how far it reaches each way from +Y, up to π
     */
    public static Shape2D pie(Scalar radius, Scalar halfAngle) {
        return Flat.of(Node.of(
                new Outline.Pie(),
                Checks.nonNegative("radius", radius),
                Checks.within("halfAngle", halfAngle, 0, Math.PI)));
    }

    /** So deep that the ends of a box never show in its middle slice. */
    private static Scalar depth(Scalar hx, Scalar hy) {
        return Checks.given("hx", hx).max(Checks.given("hy", hy));
    }
}
