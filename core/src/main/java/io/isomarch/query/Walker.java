package io.isomarch.query;

import io.isomarch.expr.graph.Checks;
import io.isomarch.plan.Bvh;
import io.isomarch.plan.Evaluator;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** One thread's way through a plan. */
final class Walker {
    /** Half a pixel of a 1080-line picture 60° high. */
    static final double FRACTAL_SPREAD = 5e-4;

    private static final int MAX_STEPS = 20_000;
    private static final double RELATIVE_TOLERANCE = 1e-9;
    /** The least step, as a share of the way so far. */
    private static final double CREEP = 1e-5;

    final Vector3d origin = new Vector3d();
    final Vector3d direction = new Vector3d();

    private final Plan plan;
    private final int[] stack = new int[Bvh.MAX_HEIGHT + 2];
    private final double[] stackKeys = new double[Bvh.MAX_HEIGHT + 2];
    private final Vector3d local = new Vector3d();
    private final Vector3d heading = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private Evaluator evaluator;
    private double exit;
    private boolean converged;

    Walker(Plan plan) {
        this.plan = plan;
        evaluator = plan.evaluator(null);
    }

    Walker ready() {
        evaluator = plan.evaluator(evaluator);
        return this;
    }

    double distance(double x, double y, double z) {
        double best = Double.POSITIVE_INFINITY;
        for (int i = 0; i < plan.planes().size(); i++) {
            best = Math.min(best, plan.planes().get(i).heightAbove(x, y, z, normal));
        }
        double[] data = plan.heap().data();
        Vector3dc anchor = plan.bvh().anchor();
        int size = push(0, plan.bvh().rootAddress(), 0);
        while (size > 0) {
            int link = stack[--size];
            double key = stackKeys[size];
            if (key > Math.max(best, 0)) {
                continue;
            }
            if (link < 0) {
                Part part = plan.part(~link);
                part.pose().toLocal(local.set(x, y, z));
                double distance = evaluator.distance(part, local.x, local.y, local.z) * part.pose().scale;
                // A bound may be smaller than its box's distance, and would then jump where the box is skipped.
                best = Math.min(best, key > 0 ? Math.max(distance, key) : distance);
            } else {
                size = pushChildren(
                        size,
                        data,
                        link,
                        gap(data, 4 * link, x - anchor.x(), y - anchor.y(), z - anchor.z()),
                        gap(data, 4 * link + 8, x - anchor.x(), y - anchor.y(), z - anchor.z()));
            }
        }
        return best;
    }

    private static double gap(double[] data, int at, double x, double y, double z) {
        double dx = Math.max(0, Math.max(data[at] - x, x - data[at + 4]));
        double dy = Math.max(0, Math.max(data[at + 1] - y, y - data[at + 5]));
        double dz = Math.max(0, Math.max(data[at + 2] - z, z - data[at + 6]));
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    private int push(int size, int link, double key) {
        stack[size] = link;
        stackKeys[size] = key;
        return size + 1;
    }

    /** The nearer child goes on top. */
    private int pushChildren(int size, double[] data, int node, double leftKey, double rightKey) {
        boolean leftFirst = leftKey <= rightKey;
        int grown = pushChild(size, data, 4 * node + (leftFirst ? 8 : 0), leftFirst ? rightKey : leftKey);
        return pushChild(grown, data, 4 * node + (leftFirst ? 0 : 8), leftFirst ? leftKey : rightKey);
    }

    private int pushChild(int size, double[] data, int at, double key) {
        int link = (int) data[at + 3];
        return link == 0 || key == Double.POSITIVE_INFINITY
                ? size
                : push(size, link > 0 ? link : ~(int) data[at + 7], key);
    }

    boolean raycast(Vector3dc from, Vector3dc towards, double maxDistance, double spread, Hit dest) {
        Checks.given("dest", dest);
        if (!from.isFinite()) {
            throw new IllegalArgumentException("origin must be finite, but is " + from);
        }
        origin.set(from);
        if (!direction.set(towards).normalize().isFinite()) {
            throw new IllegalArgumentException("direction must be finite and not zero");
        }
        double best = Math.min(Checks.within("maxDistance", maxDistance, 0, Double.POSITIVE_INFINITY), Box.HORIZON);
        Part found = null;
        boolean sure = true;
        for (int i = 0; i < plan.planes().size(); i++) {
            double height = plan.planes().get(i).heightAbove(origin.x, origin.y, origin.z, normal);
            double t = height <= 0 ? 0 : height / -normal.dot(direction);
            if (t >= 0 && t <= best) {
                best = t;
                found = plan.planes().get(i);
            }
        }
        double[] data = plan.heap().data();
        int size = push(0, plan.bvh().rootAddress(), 0);
        while (size > 0) {
            int link = stack[--size];
            if (stackKeys[size] > best) {
                continue;
            }
            if (link >= 0) {
                Vector3dc anchor = plan.bvh().anchor();
                size = pushChildren(
                        size, data, link, enter(data, 4 * link, 4, anchor), enter(data, 4 * link + 8, 4, anchor));
                continue;
            }
            Part part = plan.part(~link);
            double start = enter(part.box(), 0, 3, local.zero());
            double t = march(part, start, Math.min(exit, best), spread);
            if (t <= best) {
                best = t;
                found = part;
                sure = converged;
            }
        }
        if (found != null) {
            origin.fma(best, direction);
            normal(found, best * spread);
            dest.set(found.object(), best, origin, normal, sure);
        }
        return found != null;
    }

    /** Where the ray enters a box, or infinity if it misses; {@link #exit} is where it leaves. */
    private double enter(double[] data, int min, int toMax, Vector3dc anchor) {
        double enter = 0;
        exit = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double start = origin.get(axis) - anchor.get(axis);
            double inverse = direction.get(axis) == 0 ? 1e200 : 1 / direction.get(axis);
            double a = (data[min + axis] - start) * inverse;
            double b = (data[min + toMax + axis] - start) * inverse;
            enter = Math.max(enter, Math.min(a, b));
            exit = Math.min(exit, Math.max(a, b));
        }
        return enter <= exit ? enter : Double.POSITIVE_INFINITY;
    }

    /** Sphere tracing, finished by the secant rule. Returns infinity for a miss. */
    private double march(Part part, double from, double to, double spread) {
        double scale = part.pose().scale;
        part.pose().toLocal(local.set(origin));
        part.pose().rotation.transformInverseUnit(direction, heading);
        double t = from / scale;
        double outside = t;
        double before = 0;
        double inside = Double.POSITIVE_INFINITY;
        converged = true;
        for (int step = 0; step < MAX_STEPS; step++) {
            if (t * scale > to && inside == Double.POSITIVE_INFINITY && (outside * scale >= to || step == 0)) {
                return Double.POSITIVE_INFINITY;
            }
            double field = evaluator.sight(
                    part,
                    local.x + t * heading.x,
                    local.y + t * heading.y,
                    local.z + t * heading.z,
                    spread * t,
                    CREEP * t);
            if (field == 0 || (field < 0 && step == 0)) {
                return t * scale;
            }
            double ahead = field * (t - outside) / (before - field);
            if (step > 0 && before > field && Math.abs(ahead) <= RELATIVE_TOLERANCE * t) {
                return (t + ahead) * scale;
            }
            double next = t + Math.max(evaluator.step(), before > field ? Math.min(ahead, CREEP * t) : CREEP * t);
            if (field < 0) {
                inside = t;
                next = t + ahead;
            } else {
                outside = t;
                before = field;
            }
            if (inside - outside <= RELATIVE_TOLERANCE * t) {
                return outside * scale;
            }
            t = inside < Double.POSITIVE_INFINITY ? (outside + inside) / 2 : next;
        }
        converged = false;
        return outside * scale;
    }

    /** By differences over a tetrahedron about {@link #origin}. */
    private void normal(Part part, double fractalDetail) {
        part.pose().toLocal(local.set(origin));
        double[] box = part.box();
        double size = Math.min(box[3] - box[0], Math.min(box[4] - box[1], box[5] - box[2])) / part.pose().scale;
        double h = 1e-7 * (local.length() + (size < Box.HORIZON ? size : 1));
        h = part.grade() == Grade.ESTIMATED ? Math.max(h, fractalDetail / part.pose().scale) : h;
        normal.zero();
        for (int corner = 0; corner < 4; corner++) {
            double sx = corner == 0 || corner == 3 ? 1 : -1;
            double sy = corner >= 2 ? 1 : -1;
            double sz = sx * sy;
            double field = evaluator.sight(part, local.x + h * sx, local.y + h * sy, local.z + h * sz, 0, Box.ENDLESS);
            normal.add(sx * field, sy * field, sz * field);
        }
        if (!part.pose().rotation.transformUnit(normal).normalize().isFinite()) {
            direction.negate(normal);
        }
    }
}
