package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.scene.state.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Carries a walker along with the point that it stands on. What of the same object has moved with that point, such as a
 * platform's rail, is already where the ride ends, and so is not in its way.
 */
final class Ride implements Predicate<Part> {
    private static final int MAX_HITS = 4;

    /** A limb has moved with the ground if their moves differ by less than this share of the ride's length. */
    private static final double TOLERANCE = 1e-3;

    private final Collider collider;
    private final Ground ground;
    private final Values values;
    private final Map<Part, Rig> rigs = new WeakHashMap<>();
    private final List<Part> near = new ArrayList<>();
    /** The parts of the object that stand in the way as they are. */
    private final List<Part> blocking = new ArrayList<>();
    /** The point in the space of its object: where it was, and where parameters have taken it. */
    private final Vector3d from = new Vector3d();

    private final Vector3d to = new Vector3d();
    private final Vector3d move = new Vector3d();
    private @Nullable Motion motion;

    Ride(Collider collider, Ground ground) {
        this.collider = collider;
        this.ground = ground;
        values = new Values(collider.field.scene());
    }

    /** Records the ground point at the end of a move. */
    void holdOn() {
        Part part = ground.part;
        motion = null;
        if (part != null) {
            Pose pose = part.object().placement();
            pose.toLocal(from.set(ground.point));
            values.record(part.object().shape());
            motion = part.piece().moves() ? rig(part).motionAt(from, collider.radius / pose.scale) : null;
        }
    }

    private Rig rig(Part part) {
        Rig rig = rigs.get(part);
        if (rig == null) {
            rig = new Rig(values);
            rigs.put(part, rig);
        }
        return rig.of(part.piece());
    }

    /** Moves the walker by the ground point's displacement since then, colliding with whatever did not move with it. */
    void carry() {
        Part part = ground.part;
        if (part == null || !part.object().isPresent()) {
            return;
        }
        Pose pose = part.object().placement();
        to.set(motion == null ? from : motion.carry(from, collider.radius / pose.scale, to));
        pose.rotation.transformUnit(to.mul(pose.scale, move)).add(pose.translation);
        double length = move.sub(ground.point).length();
        if (length <= 1e-9 * collider.radius + 1e-14 * (ground.point.length() + pose.translation.length())) {
            return;
        }
        Queries queries = collider.field.queries();
        try {
            if (part.object().shape().moves()) {
                queries.at("ground", ground.point).partsWithin(length + 2 * collider.height, near);
                sortParts(part.object(), length);
            }
            ground.point.add(move);
            ground.footing += move.y;
            queries.passThrough(this);
            for (int hits = 0; hits < MAX_HITS && collider.advance(move); hits++) {
                Vectors.clip(move, collider.slideNormal);
            }
        } finally {
            queries.passThrough(null);
            near.clear();
            blocking.clear();
            collider.extras.clear();
        }
    }

    /** Finds what of the object has been left behind near the way. */
    private void sortParts(ObjectState object, double length) {
        double scale = object.placement().scale;
        double tolerance = TOLERANCE * length / scale;
        for (int i = 0; i < near.size(); i++) {
            Part part = near.get(i);
            if (!part.object().equals(object)) {
                continue;
            }
            if (!part.piece().moves()) {
                if (from.distance(to) > tolerance) {
                    blocking.add(part);
                }
                continue;
            }
            Rig rig = rig(part);
            int left = rig.countLeftBehind(from, to, tolerance, collider.radius / scale);
            if (left == rig.size()) {
                blocking.add(part);
            } else if (left > 0) {
                collider.extras.add(rig.leftBehind(object));
            }
        }
    }

    /** Whether the ride passes through a part. */
    @Override
    public boolean test(Part part) {
        return ground.part != null && part.object().equals(ground.part.object()) && !blocking.contains(part);
    }
}
