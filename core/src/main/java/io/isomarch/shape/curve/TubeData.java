package io.isomarch.shape.curve;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Balls along a path, and the hull of each with the next. A run of them is halved again and again, and is bounded by the hull
 * of its two ends, grown by its <i>bulge</i>.
 *
 * <p>There is a texel for each ball, and then one for each with the bulges of the two runs that it parts. The twin of
 * {@link #read} is {@code tube.glsl}.
 */
final class TubeData extends PathData {
    private static final Reader READER =
            Reader.ofNumber("tubeDistance", "tube", (data, numbers) -> ((TubeData) data).read(numbers));

    /** The arguments, after the handle and the point. */
    private static final int LIMIT = 4;

    private static final int RADIUS = 6;

    /** At least 2, since a walk begins by halving. */
    final int segments;

    /** The points are the path's own, or some of them. */
    TubeData(SpacePath path, List<Vector3dc> points, double[] radii) {
        super(path, texels(points, radii, path.centre()));
        segments = numbers.length / 8 - 1;
    }

    private static double[] texels(List<Vector3dc> points, double[] radii, Vector3dc centre) {
        int count = Math.max(3, points.size());
        double[] numbers = new double[8 * count];
        for (int i = 0; i < 4 * count; i++) {
            int point = Math.min(i / 4, points.size() - 1);
            numbers[i] = i % 4 == 3 ? radii[point] : points.get(point).get(i % 4) - centre.get(i % 4);
        }
        bulge(numbers, 0, count - 1);
        return numbers;
    }

    private static double bulge(double[] numbers, int first, int last) {
        double most = 0;
        for (int at = 4 * first + 4; at < 4 * last; at += 4) {
            most = Math.max(
                    most, cone(numbers, first, last, numbers[at], numbers[at + 1], numbers[at + 2]) + numbers[at + 3]);
        }
        if (last - first > 1) {
            int middle = (first + last) / 2;
            numbers[numbers.length / 2 + 4 * middle] = bulge(numbers, first, middle);
            numbers[numbers.length / 2 + 4 * middle + 1] = bulge(numbers, middle, last);
        }
        return most;
    }

    /** To the hull of two balls. */
    private static double cone(double[] numbers, int first, int last, double px, double py, double pz) {
        int a = 4 * first;
        int b = 4 * last;
        double x = px - numbers[a];
        double y = py - numbers[a + 1];
        double z = pz - numbers[a + 2];
        double ex = numbers[b] - numbers[a];
        double ey = numbers[b + 1] - numbers[a + 1];
        double ez = numbers[b + 2] - numbers[a + 2];
        double growth = numbers[b + 3] - numbers[a + 3];
        double square = ex * ex + ey * ey + ez * ez;
        double side = square - growth * growth;
        double t = growth > 0 ? 1 : 0;
        if (side > 0) {
            double lean = growth == 0
                    ? 0
                    : growth
                            * Math.sqrt(
                                    Vector3d.lengthSquared(y * ez - z * ey, z * ex - x * ez, x * ey - y * ex) / side);
            t = Math.max(0, Math.min(1, (x * ex + y * ey + z * ez + lean) / square));
        }
        return Vector3d.length(x - t * ex, y - t * ey, z - t * ez) - numbers[a + 3] - t * growth;
    }

    /** The field, less a radius, at a point that is relative to the path's centre. Past the limit it may be a lower bound. */
    static Scalar field(Scalar handle, Vec3 p, Scalar limit, Scalar segments, Scalar radius) {
        return (Scalar) Terms.call(READER, handle, p, limit, segments, radius).get(0);
    }

    private void read(double[] n) {
        n[0] = Far.ENDLESS;
        visit(n, 0, segments);
    }

    private void visit(double[] n, int first, int last) {
        int middle = (first + last) / 2;
        double left = bound(n, first, middle, numbers[numbers.length / 2 + 4 * middle]);
        double right = bound(n, middle, last, numbers[numbers.length / 2 + 4 * middle + 1]);
        boolean leftFirst = left <= right;
        if (Math.min(left, right) < n[0]) {
            visit(n, leftFirst ? first : middle, leftFirst ? middle : last);
        }
        if (Math.max(left, right) < n[0]) {
            visit(n, leftFirst ? middle : first, leftFirst ? last : middle);
        }
    }

    private double bound(double[] n, int first, int last, double bulge) {
        double bound = cone(numbers, first, last, n[1], n[2], n[3]) - bulge - n[RADIUS];
        if (last - first == 1 || bound > Math.max(n[LIMIT], 4 * bulge)) {
            n[0] = Math.min(n[0], bound);
        }
        return bound;
    }
}
