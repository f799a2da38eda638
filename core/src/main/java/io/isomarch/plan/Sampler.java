package io.isomarch.plan;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.bvh.Bvh;
import io.isomarch.plan.bvh.BvhWalk;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.node.Bounds;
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

    public final Vector3d origin = new Vector3d();

    private final Plan plan;
    private final SceneState scene;
    private final @Nullable Predicate<? super SceneObject> filter;
    private final BvhWalk walk = new BvhWalk();
    private final Vector3d outwards = new Vector3d();
    private final Vector3d local = new Vector3d();
    private Evaluator evaluator;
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

    public Plan plan() {
        return plan;
    }

    public Evaluator evaluator() {
        return evaluator;
    }

    public boolean isFiltered() {
        return filter != null;
    }

    public boolean includes(int number) {
        return filter == null || filter.test(plan.part(number).object());
    }

    /** The part that gave the union's last value, if there was any part. */
    public @Nullable Part least() {
        return least < 0 ? null : plan.part(least);
    }

    /** The union's distance bound, as {@link Evaluator#distance}. */
    public double distance(double x, double y, double z, double horizon) {
        return union(false, x, y, z, 0, horizon);
    }

    /** The union's field, as {@link Evaluator#sight}. */
    public double field(double x, double y, double z, double tolerance, double horizon) {
        return union(true, x, y, z, tolerance, horizon);
    }

    public double distance(Part part, double x, double y, double z, double horizon) {
        double scale = moveInto(part, x, y, z);
        return scale * evaluator.distance(part.instance(), local.x, local.y, local.z, horizonAt(horizon, scale));
    }

    public double field(Part part, double x, double y, double z, double tolerance, double horizon) {
        double scale = moveInto(part, x, y, z);
        return scale
                * evaluator.sight(
                        part.instance(), local.x, local.y, local.z, tolerance / scale, horizonAt(horizon, scale));
    }

    /** The same, for a caller that will not ask for the {@link #stride}. */
    public double fieldAlone(Part part, double x, double y, double z, double tolerance, double horizon) {
        double scale = moveInto(part, x, y, z);
        return scale
                * evaluator.field(
                        part.instance(), local.x, local.y, local.z, tolerance / scale, horizonAt(horizon, scale));
    }

    /** How far a line of sight may step from where this part's field was last read. */
    public double stride(Part part) {
        return part.pose().scale * evaluator.step();
    }

    /** As {@link Evaluator#surface}. */
    public void surface(Part part, double x, double y, double z, Vector3dc normal, double[] dest) {
        moveInto(part, x, y, z);
        part.pose().rotation.transformInverse(normal, outwards);
        evaluator.surface(part.instance(), local.x, local.y, local.z, normal, outwards, dest);
    }

    private static double horizonAt(double horizon, double scale) {
        return horizon < Far.HORIZON ? horizon / scale : Far.ENDLESS;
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
            double height = plane.plane().heightAbove(origin.x + x, origin.y + y, origin.z + z);
            if (height < best && includes(plane.number())) {
                best = height;
                least = plane.number();
            }
        }
        Bvh bvh = plan.bvh();
        walk.begin(bvh, origin, x, y, z);
        while (walk.advance(bvh, Math.max(best, 0))) {
            int number = walk.number(bvh);
            if (!includes(number)) {
                continue;
            }
            Part part = plan.part(number);
            double value = field ? fieldAlone(part, x, y, z, tolerance, horizon) : distance(part, x, y, z, horizon);
            if (!field && value < best) {
                // Clamp to the box's distance, or the union would be discontinuous where the walk culls that box.
                value = Math.max(value, Bounds.signedDistance(part.box(), origin.x + x, origin.y + y, origin.z + z));
            }
            if (value < best) {
                best = value;
                least = number;
            }
        }
        return best;
    }
}
