package io.isomarch.plan;

import io.isomarch.plan.layout.BvhChild;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.SceneState;
import io.isomarch.scene.state.Slot;
import io.isomarch.shape.node.Box;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Reads a plan's parts, or the union of them all, at points of the world and on one thread. Points are relative to
 * {@link #origin}, so that small steps keep their precision far out.
 */
public final class Sampler {
    private static final int MAX_CHANGES = 256;

    public final Vector3d origin = new Vector3d();

    private final Plan plan;
    private final SceneState scene;
    private final @Nullable Predicate<? super SceneObject> filter;
    private final int[] links = new int[Bvh.MAX_HEIGHT + 2];
    private final double[] squaredGaps = new double[Bvh.MAX_HEIGHT + 2];
    private final List<Slot> changes = new ArrayList<>();
    private final Vector3d local = new Vector3d();
    private Evaluator evaluator;
    private @Nullable Shortlists shortlists;
    private int least = -1;
    private long version;

    /** Objects that the filter rejects are left out of the union. */
    public Sampler(Plan plan, @Nullable Predicate<? super SceneObject> filter) {
        this.plan = plan;
        scene = (SceneState) plan.scene();
        this.filter = filter;
        evaluator = plan.evaluator(null);
    }

    /** Brings the plan up to date with its scene. */
    public void update() {
        version = scene.version();
        plan.update();
        Evaluator current = plan.evaluator(evaluator);
        if (!current.equals(evaluator)) {
            evaluator = current;
        }
    }

    /** The scene's version before the last update. */
    public long version() {
        return version;
    }

    /** Whether a part is surely as it was at a version. After many changes that is not worth finding out. */
    public boolean isUnchangedSince(long earlier, Part part) {
        if (earlier == version) {
            return true;
        }
        if (version - earlier > MAX_CHANGES || scene.valuesVersion() > earlier) {
            return false;
        }
        scene.changesAfter(earlier, changes);
        boolean unchanged = true;
        for (int i = 0; i < changes.size(); i++) {
            unchanged &= !part.object().equals(changes.get(i).object());
        }
        changes.clear();
        return unchanged;
    }

    public Plan plan() {
        return plan;
    }

    public Evaluator evaluator() {
        return evaluator;
    }

    public boolean includes(Part part) {
        return filter == null || filter.test(part.object());
    }

    public boolean includes(int number) {
        return filter == null || filter.test(plan.part(number).object());
    }

    /** The part that gave the union's last value, if there was any part. */
    public @Nullable Part least() {
        return least < 0 ? null : plan.part(least);
    }

    /** The union's distance bound at a point of the world. It sets the origin to zero, and needs no {@link #update}. */
    public double distanceAt(double x, double y, double z) {
        origin.zero();
        Shortlists known = shortlists;
        if (known != null && known.isCurrent()) {
            return known.distance(x, y, z);
        }
        update();
        return filter == null ? shortlists().distance(x, y, z) : distance(x, y, z, Box.ENDLESS);
    }

    /** The same for the first points of an array, which holds x, y and z of each in turn. */
    public void distancesAt(double[] points, int count, double[] dest) {
        origin.zero();
        if (filter == null) {
            shortlists().distances(points, count, dest);
            return;
        }
        for (int i = 0; i < count; i++) {
            dest[i] = distance(points[3 * i], points[3 * i + 1], points[3 * i + 2], Box.ENDLESS);
        }
    }

    private Shortlists shortlists() {
        if (shortlists == null) {
            shortlists = new Shortlists(plan, this);
        }
        if (!shortlists.isCurrent()) {
            shortlists.layOut();
        }
        return shortlists;
    }

    /** The union's distance bound, as {@link Evaluator#distance(Part, double, double, double, double)}. */
    public double distance(double x, double y, double z, double horizon) {
        return union(false, x, y, z, 0, horizon);
    }

    /** The union's field, as {@link Evaluator#sight}. */
    public double field(double x, double y, double z, double tolerance, double horizon) {
        return union(true, x, y, z, tolerance, horizon);
    }

    public double distance(Part part, double x, double y, double z, double horizon) {
        double scale = moveInto(part, x, y, z);
        return scale * evaluator.distance(part, local.x, local.y, local.z, horizonAt(horizon, scale));
    }

    public double field(Part part, double x, double y, double z, double tolerance, double horizon) {
        double scale = moveInto(part, x, y, z);
        return scale * evaluator.sight(part, local.x, local.y, local.z, tolerance / scale, horizonAt(horizon, scale));
    }

    /** How far a line of sight may step from where this part's field was last read. */
    public double stride(Part part) {
        return part.pose().scale * evaluator.step();
    }

    /** As {@link Evaluator#surface}. */
    public void surface(Part part, double x, double y, double z, Vector3dc normal, double[] dest) {
        moveInto(part, x, y, z);
        evaluator.surface(part, local.x, local.y, local.z, normal, dest);
    }

    private static double horizonAt(double horizon, double scale) {
        return horizon < Box.HORIZON ? horizon / scale : Box.ENDLESS;
    }

    private double moveInto(Part part, double x, double y, double z) {
        double scale = part.pose().scale;
        local.set(origin).sub(part.pose().translation).add(x, y, z);
        if (!part.pose().rotation.equals(0, 0, 0, 1)) {
            part.pose().rotation.transformInverseUnit(local);
        }
        if (scale != 1) {
            local.div(scale);
        }
        return scale;
    }

    private double union(boolean field, double x, double y, double z, double tolerance, double horizon) {
        double best = Double.POSITIVE_INFINITY;
        least = -1;
        List<Part> planes = plan.planes();
        for (int i = 0; i < planes.size(); i++) {
            Part plane = planes.get(i);
            double height = plane.heightAbove(origin.x + x, origin.y + y, origin.z + z, local);
            if (height < best && includes(plane)) {
                best = height;
                least = plane.index;
            }
        }
        double[] data = plan.heap().data();
        Vector3dc anchor = plan.bvh().anchor();
        double u = origin.x - anchor.x() + x;
        double v = origin.y - anchor.y() + y;
        double w = origin.z - anchor.z() + z;
        double reach = best > 0 ? best * best : 0;
        int size = 0;
        int link = plan.bvh().rootAddress();
        while (true) {
            if (link > 0) {
                int first = BvhChild.left(link);
                int second = BvhChild.right(link);
                double left = Bounds.gapSquared(data, first + BvhChild.LOW, first + BvhChild.HIGH, u, v, w);
                double right = Bounds.gapSquared(data, second + BvhChild.LOW, second + BvhChild.HIGH, u, v, w);
                int near = left <= right ? first : second;
                links[size] = link(data, first + second - near);
                squaredGaps[size] = Math.max(left, right);
                size += squaredGaps[size] <= reach ? 1 : 0;
                if (Math.min(left, right) <= reach) {
                    link = link(data, near);
                    continue;
                }
            } else if (link < 0 && includes(~link)) {
                Part part = plan.part(~link);
                double value = field ? field(part, x, y, z, tolerance, horizon) : distance(part, x, y, z, horizon);
                if (!field && value < best) {
                    value = Math.max(value, boxDistance(part.box(), origin.x + x, origin.y + y, origin.z + z));
                }
                if (value < best) {
                    best = value;
                    least = ~link;
                    reach = best > 0 ? best * best : 0;
                }
            }
            do {
                if (size == 0) {
                    return best;
                }
            } while (squaredGaps[--size] > reach);
            link = links[size];
        }
    }

    /** For the child of the index that begins here: a node's address, the complement of a part's number, or 0. */
    static int link(double[] data, int at) {
        int link = BvhChild.link(data, at);
        return link >= 0 ? link : ~BvhChild.part(data, at);
    }

    /** A part counts as no nearer than this. Its bound may be smaller, and would then jump where the box is skipped. */
    static double boxDistance(double[] box, double x, double y, double z) {
        double dx = Math.max(box[0] - x, x - box[3]);
        double dy = Math.max(box[1] - y, y - box[4]);
        double dz = Math.max(box[2] - z, z - box[5]);
        double outside = Vector3d.length(Math.max(dx, 0), Math.max(dy, 0), Math.max(dz, 0));
        return outside + Math.min(0, Math.max(dx, Math.max(dy, dz)));
    }
}
