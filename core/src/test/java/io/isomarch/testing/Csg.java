package io.isomarch.testing;

import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A solid told twice: as the library's {@link #shape()}, and as a set of points that is worked out from the primitives'
 * geometry, with no field. The set is regularised, so a sheet, a thread or a sliver that rounding makes is no part of
 * it. {@link #toString()} gives the Java that builds it, and {@link RandomCsg} makes random ones.
 */
public final class Csg {
    /** A point is judged by eight others this near to it. It is far above rounding, and far below any tolerance. */
    private static final double NUDGE = 1e-10;

    /** A stretch of a ray that is shorter than this has no length. */
    private static final double NO_LENGTH = 1e-7;

    /** Lists every distance at which a line may cross or touch the surface. Spare ones do no harm. */
    private interface Crossings {
        void list(Vector3dc origin, Vector3dc direction, DoubleConsumer sink);
    }

    private final Shape shape;
    private final String source;
    private final Predicate<Vector3dc> inside;
    private final Crossings crossings;

    private Csg(Shape shape, String source, Predicate<Vector3dc> inside, Crossings crossings) {
        this.shape = shape;
        this.source = source;
        this.inside = inside;
        this.crossings = crossings;
    }

    public Shape shape() {
        return shape;
    }

    /** Whether the point is inside, and not on the surface. The seam between two solids that abut is inside. */
    public boolean contains(Vector3dc point) {
        return neighboursInside(point) == 8;
    }

    /** Whether the point is inside or on the surface. */
    public boolean touches(Vector3dc point) {
        return neighboursInside(point) > 0;
    }

    /** How far a ray goes before it is inside: 0 if it starts there, and infinity if it never is. */
    public double firstEntry(Vector3dc origin, Vector3dc direction) {
        return first(origin, direction, false);
    }

    /**
     * As {@link #firstEntry}, but to graze a face or an edge is enough. The two differ only for a ray that does, and
     * then any answer between them is right.
     */
    public double firstTouch(Vector3dc origin, Vector3dc direction) {
        return first(origin, direction, true);
    }

    private double first(Vector3dc origin, Vector3dc direction, boolean grazing) {
        Vector3d unit = direction.normalize(new Vector3d());
        DoubleStream.Builder all = DoubleStream.builder().add(0);
        crossings.list(origin, unit, all);
        double[] ts = all.build().filter(t -> t >= 0 && t < 1e9).sorted().toArray();
        Vector3d p = new Vector3d();
        for (int i = 0; i < ts.length; i++) {
            if (grazing && touches(origin.fma(ts[i], unit, p))) {
                return ts[i];
            }
            // Not the very middle, where a ray between round numbers is likely to touch something.
            if (i + 1 < ts.length && ts[i + 1] - ts[i] > NO_LENGTH) {
                origin.fma(ts[i] + 0.4817 * (ts[i + 1] - ts[i]), unit, p);
                if (grazing ? touches(p) : contains(p)) {
                    return ts[i];
                }
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    /** Every place where a line may cross a face of a primitive, whether or not the solid has a surface there. */
    public List<Vector3d> onFaces(Vector3dc origin, Vector3dc direction) {
        DoubleStream.Builder all = DoubleStream.builder();
        crossings.list(origin, direction, all);
        return all.build()
                .filter(t -> Math.abs(t) < 1e9)
                .distinct()
                .mapToObj(t -> origin.fma(t, direction, new Vector3d()))
                .toList();
    }

    /** All that is not in it, for rays that begin inside. It has no shape of its own. */
    public Csg complement() {
        return new Csg(shape, "not " + source, inside.negate(), crossings);
    }

    private int neighboursInside(Vector3dc point) {
        int count = 0;
        Vector3d p = new Vector3d();
        for (int i = 0; i < 8; i++) {
            // Unequal, so that no neighbour lies on a slanted face through the point.
            p.set((i & 1) == 0 ? 1 : -1, (i & 2) == 0 ? 0.771 : -0.771, (i & 4) == 0 ? 0.593 : -0.593);
            count += inside.test(p.mul(NUDGE).add(point)) ? 1 : 0;
        }
        return count;
    }

    public static Csg box(double hx, double hy, double hz) {
        Vector3d half = new Vector3d(hx, hy, hz);
        return new Csg(
                Shapes.box(hx, hy, hz),
                call("box", hx, hy, hz),
                p -> Math.abs(p.x()) < hx && Math.abs(p.y()) < hy && Math.abs(p.z()) < hz,
                (o, d, sink) -> {
                    for (int axis = 0; axis < 3; axis++) {
                        sink.accept((half.get(axis) - o.get(axis)) / d.get(axis));
                        sink.accept((-half.get(axis) - o.get(axis)) / d.get(axis));
                    }
                });
    }

    public static Csg sphere(double radius) {
        return new Csg(
                Shapes.sphere(radius),
                call("sphere", radius),
                p -> p.length() < radius,
                (o, d, sink) -> roots(1, o.dot(d), o.lengthSquared() - radius * radius, sink));
    }

    public static Csg cylinder(double radius, double halfHeight) {
        return revolved(
                Shapes.cylinder(radius, halfHeight),
                call("cylinder", radius, halfHeight),
                corners(0, -halfHeight, radius, -halfHeight, radius, halfHeight, 0, halfHeight));
    }

    /** A polygon revolved about Y. The numbers are the radius and the height of each corner in turn. */
    public static Csg lathe(double... profile) {
        Vector2d[] corners = corners(profile);
        return revolved(Shapes2D.polygon(corners).revolve(), call("lathe", profile), corners);
    }

    private static Vector2d[] corners(double... profile) {
        return IntStream.range(0, profile.length / 2)
                .mapToObj(i -> new Vector2d(profile[2 * i], profile[2 * i + 1]))
                .toArray(Vector2d[]::new);
    }

    private static Csg revolved(Shape shape, String source, Vector2d[] corners) {
        Predicate<Vector3dc> inside = p -> {
            double radius = Math.sqrt(p.x() * p.x() + p.z() * p.z());
            boolean odd = false;
            for (int i = 0; i < corners.length; i++) {
                Vector2d a = corners[i];
                Vector2d b = corners[(i + 1) % corners.length];
                odd ^= (a.y > p.y()) != (b.y > p.y()) && radius < a.x + (b.x - a.x) * (p.y() - a.y) / (b.y - a.y);
            }
            return odd;
        };
        return new Csg(shape, source, inside, (o, d, sink) -> {
            for (int i = 0; i < corners.length; i++) {
                Vector2d a = corners[i];
                Vector2d b = corners[(i + 1) % corners.length];
                sink.accept((a.y - o.y()) / d.y());
                if (a.y != b.y) {
                    // The edge sweeps a cone, whose radius beside the ray is start + rate * t.
                    double slope = (b.x - a.x) / (b.y - a.y);
                    double start = a.x + slope * (o.y() - a.y);
                    double rate = slope * d.y();
                    roots(
                            d.x() * d.x() + d.z() * d.z() - rate * rate,
                            o.x() * d.x() + o.z() * d.z() - start * rate,
                            o.x() * o.x() + o.z() * o.z() - start * start,
                            sink);
                }
            }
        });
    }

    /** The roots of a t² + 2 b t + c, and its turning point, where a tangent touches. */
    private static void roots(double a, double b, double c, DoubleConsumer sink) {
        double q = -(b + Math.copySign(Math.sqrt(b * b - a * c), b));
        sink.accept(q / a);
        sink.accept(c / q);
        sink.accept(-b / a);
    }

    public Csg union(Csg other) {
        return joined(shape.union(other.shape), "union", other, inside.or(other.inside));
    }

    public Csg subtract(Csg other) {
        return joined(shape.subtract(other.shape), "subtract", other, inside.and(other.inside.negate()));
    }

    public Csg intersect(Csg other) {
        return joined(shape.intersect(other.shape), "intersect", other, inside.and(other.inside));
    }

    public Csg xor(Csg other) {
        return joined(shape.xor(other.shape), "xor", other, p -> inside.test(p) != other.inside.test(p));
    }

    private Csg joined(Shape result, String name, Csg other, Predicate<Vector3dc> test) {
        return new Csg(result, source + "." + name + "(" + other + ")", test, (o, d, sink) -> {
            crossings.list(o, d, sink);
            other.crossings.list(o, d, sink);
        });
    }

    /** A shell of no thickness, which is nothing. */
    public Csg emptyShell() {
        return new Csg(shape.shell(0), source + ".emptyShell()", p -> false, (o, d, sink) -> {});
    }

    public Csg translate(double x, double y, double z) {
        return new Csg(
                shape.translate(x, y, z),
                source + "." + call("translate", x, y, z),
                p -> inside.test(p.sub(x, y, z, new Vector3d())),
                (o, d, sink) -> crossings.list(o.sub(x, y, z, new Vector3d()), d, sink));
    }

    /** A quarter turn, which the library rounds and the oracle does not. */
    public Csg quarterTurn(Axis axis) {
        UnaryOperator<Vector3dc> back = p -> switch (axis) {
            case X -> new Vector3d(p.x(), p.z(), -p.y());
            case Y -> new Vector3d(-p.z(), p.y(), p.x());
            case Z -> new Vector3d(p.y(), -p.x(), p.z());
        };
        return new Csg(
                shape.rotate(Math.PI / 2, axis),
                source + ".quarterTurn(Axis." + axis + ")",
                p -> inside.test(back.apply(p)),
                (o, d, sink) -> crossings.list(back.apply(o), back.apply(d), sink));
    }

    private static String call(String name, double... numbers) {
        return Arrays.stream(numbers).mapToObj(Double::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }

    @Override
    public String toString() {
        return source;
    }
}
