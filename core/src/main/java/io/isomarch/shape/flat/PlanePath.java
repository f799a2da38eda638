package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Subpaths of lines and Bézier curves, as a user gave them. It is a value, and needs nothing of Java 2D. */
public final class PlanePath {
    /** With curves cut into straight pieces, and edges cut where they cross. */
    public static final int MAX_EDGES = 1_000_000;

    /** The verbs are numbered as in Java 2D. Those between take as many points as their number. */
    static final byte MOVE = 0;

    static final byte CLOSE = 4;

    private static final List<String> VERBS = List.of("moveTo", "lineTo", "quadTo", "curveTo", "closePath");

    /** How far a straight piece may lie from its curve, as a share of the whole path's size and of the subpath's. */
    private static final double FLATNESS = 1e-6;

    private static final double SUBPATH_FLATNESS = 1e-4;

    /** What is inside. */
    public enum Rule {
        EVEN_ODD,
        NON_ZERO,
        /** As even-odd, but every edge is a boundary, so that an offset gives a polygon with no area a width. */
        POLYGON
    }

    public final Rule rule;
    private final byte[] verbs;
    private final double[] xy;

    /** Takes over the arrays. */
    public PlanePath(byte[] verbs, double[] xy, Rule rule) {
        this.verbs = verbs;
        this.xy = xy;
        this.rule = rule;
        int wanted = 0;
        for (int i = 0; i < verbs.length; i++) {
            boolean fits = i == 0 ? verbs[i] == MOVE : rule == Rule.POLYGON ? verbs[i] == 1 : verbs[i] >= 0;
            if (!fits || verbs[i] > CLOSE) {
                throw new IllegalArgumentException("segment " + i + " of the path cannot be of type " + verbs[i]);
            }
            wanted += numbers(verbs[i]);
        }
        if (wanted != xy.length) {
            throw new IllegalArgumentException("the path needs " + wanted + " coordinates, but has " + xy.length);
        }
        if (rule == Rule.POLYGON) {
            Checks.count("the number of corners", verbs.length, 3, Polygon.MAX_FIXED_CORNERS);
        }
        Arrays.stream(xy).forEach(number -> Checks.coordinate("each coordinate of the path", number));
    }

    /** Straight edges, through the corners of each subpath. */
    static PlanePath through(List<double[]> subpaths, Rule rule) {
        double[] xy = subpaths.stream().flatMapToDouble(Arrays::stream).toArray();
        byte[] verbs = new byte[xy.length / 2];
        int first = 0;
        for (double[] subpath : subpaths) {
            Arrays.fill(verbs, first + 1, first + subpath.length / 2, (byte) 1);
            first += subpath.length / 2;
        }
        return new PlanePath(verbs, xy, rule);
    }

    static int numbers(int verb) {
        return verb == CLOSE ? 0 : 2 * Math.max(verb, 1);
    }

    public byte[] verbs() {
        return verbs.clone();
    }

    public double[] coordinates() {
        return xy.clone();
    }

    /** The first so many of a polygon's, at most. */
    List<Vec2> corners(int limit) {
        return IntStream.range(0, Math.min(verbs.length, limit))
                .mapToObj(i -> Vec2.of(xy[2 * i], xy[2 * i + 1]))
                .toList();
    }

    static IllegalArgumentException tooManyEdges(int limit) {
        return new IllegalArgumentException("the path comes to more straight edges than the limit of " + limit
                + ", once its curves and crossings are cut up");
    }

    /** Each subpath as straight edges, none of which has no length unless it is alone. */
    List<Contour> flattened(int maxEdges) {
        double flatness = FLATNESS * Contour.size(Contour.bounds(xy));
        List<Contour> contours = new ArrayList<>();
        int room = maxEdges;
        int start = 0;
        for (int verb = 0, at = 0; verb < verbs.length; ) {
            // After a close, a path may go on from where that subpath began.
            if (verbs[verb] == MOVE || verbs[verb] == CLOSE) {
                start = verbs[verb] == MOVE ? at : start;
                at += numbers(verbs[verb++]);
            }
            int firstVerb = verb;
            int first = at;
            while (verb < verbs.length && verbs[verb] != MOVE && verbs[verb] != CLOSE) {
                at += numbers(verbs[verb++]);
            }
            if (verb > firstVerb) {
                double[] points = DoubleStream.concat(Arrays.stream(xy, start, start + 2), Arrays.stream(xy, first, at))
                        .toArray();
                double own = Math.min(flatness, SUBPATH_FLATNESS * Contour.size(Contour.bounds(points)));
                double[] corners = flatten(points, firstVerb, own, room + 1);
                room -= corners.length / 2;
                if (room < 0) {
                    throw tooManyEdges(maxEdges);
                }
                contours.add(new Contour(corners, new BitSet()));
            }
        }
        return contours;
    }

    /** It stops once it has more corners than are wanted. */
    private double[] flatten(double[] points, int firstVerb, double flatness, int wanted) {
        double[] corners = Arrays.copyOf(points, 16);
        int size = 2;
        for (int verb = firstVerb, at = 0; at + 2 < points.length && size <= 2 * wanted; at += 2 * verbs[verb++]) {
            int degree = verbs[verb];
            // Wang's bound, from the greatest second difference of the control points.
            double bend = 0;
            for (int i = at; i + 4 <= at + 2 * degree; i += 2) {
                double x = points[i] + points[i + 4] - 2 * points[i + 2];
                double y = points[i + 1] + points[i + 5] - 2 * points[i + 3];
                bend = Math.max(bend, Math.sqrt(x * x + y * y));
            }
            int pieces = bend > 0 ? (int) Math.ceil(Math.sqrt(degree * (degree - 1) * bend / (8 * flatness))) : 1;
            for (int piece = 1; piece <= pieces; piece++) {
                corners = size == corners.length ? Arrays.copyOf(corners, 2 * size) : corners;
                for (int axis = 0; axis < 2; axis++) {
                    corners[size + axis] = bezier(points, at + axis, degree, (double) piece / pieces);
                }
                size += corners[size] == corners[size - 2] && corners[size + 1] == corners[size - 1] ? 0 : 2;
            }
        }
        boolean closes = size > 2 && corners[0] == corners[size - 2] && corners[1] == corners[size - 1];
        return Arrays.copyOf(corners, closes ? size - 2 : size);
    }

    private static double bezier(double[] points, int at, int degree, double t) {
        return degree == 0
                ? points[at]
                : (1 - t) * bezier(points, at, degree - 1, t) + t * bezier(points, at + 2, degree - 1, t);
    }

    Code code() {
        if (rule == Rule.POLYGON) {
            return Code.function("polygon", corners(Code.MAX_LENGTH / 10));
        }
        StringBuilder text =
                new StringBuilder("new java.awt.geom.Path2D.Double(" + (rule == Rule.NON_ZERO ? 1 : 0) + ") {{ ");
        for (int verb = 0, at = 0;
                verb < verbs.length && text.length() < Code.MAX_LENGTH;
                at += numbers(verbs[verb++])) {
            Object[] numbers = Arrays.stream(xy, at, at + numbers(verbs[verb]))
                    .mapToObj(Scalar::of)
                    .toArray();
            text.append(Code.function(VERBS.get(verbs[verb]), numbers)).append("; ");
        }
        return Code.function("outline", text + "}}");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlanePath that
                && rule == that.rule
                && Arrays.equals(verbs, that.verbs)
                && Arrays.equals(xy, that.xy);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(xy);
    }
}
