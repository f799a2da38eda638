package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.scene.state.ObjectPose;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Carries a walker along with the point that it stands on. What has stood still is swept against. What has moved is no
 * longer where the walker met it, so it pushes the walker out instead: where the ride ends, and in a {@link Replay} of the
 * way there, if the two may have passed each other by more than a step.
 */
final class Ride {
    private static final int MAX_HITS = 4;

    /** In radii. From so shallow an overlap, the way out is the way back. */
    private static final double STEP = 0.5;

    private static final int MAX_STEPS = 1 << 14;

    private final Collider collider;
    private final Ground ground;
    private final Values values;
    private final Map<Part, Rig> rigs = new WeakHashMap<>();

    /** The parts that were near at the end of the last move, and where the ground point lay in their objects. */
    private final List<Part> neighbours = new ArrayList<>();

    private final List<Vector3d> anchors = new ArrayList<>();
    private final List<Part> near = new ArrayList<>();
    private final List<Part> moved = new ArrayList<>();
    private final Predicate<Part> hasMoved = moved::contains;

    /** The point in the space of its object: where it was, and where parameters have taken it. */
    private final Vector3d from = new Vector3d();

    private final Vector3d to = new Vector3d();
    private final Vector3d whole = new Vector3d();
    private final Vector3d done = new Vector3d();
    private final Vector3d move = new Vector3d();
    private final Vector3d shift = new Vector3d();
    private @Nullable Motion motion;
    private @Nullable Replay replay;

    Ride(Collider collider, Ground ground) {
        this.collider = collider;
        this.ground = ground;
        values = new Values(collider.field.scene());
    }

    /** Records the ground point at the end of a move. */
    void holdOn() {
        Part part = ground.part;
        neighbours.clear();
        if (part == null) {
            return;
        }
        ObjectPose pose = part.object().placement();
        pose.toLocal(from.set(ground.point));
        values.record(part.object());
        motion = part.piece().moves() ? rig(part).motionAt(from, collider.radius / pose.scale) : null;
        collider.field
                .queries()
                .at("ground", ground.point)
                .partsWithin(2 * (collider.height + whole.length()), neighbours);
        for (int i = 0; i < neighbours.size(); i++) {
            if (i == anchors.size()) {
                anchors.add(new Vector3d());
            }
            neighbours.get(i).object().placement().toLocal(anchors.get(i).set(ground.point));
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

    /** Moves the walker by the ground point's displacement since then. */
    void carry() {
        Part part = ground.part;
        if (part == null || !part.object().isPresent()) {
            whole.zero();
            return;
        }
        values.follow();
        to.set(from);
        if (isNone(displacement(part.object(), 1, whole), part.object())) {
            return;
        }
        Queries queries = collider.field.queries();
        try {
            queries.at("ground", ground.point).partsWithin(whole.length() + 2 * collider.height, near);
            int steps = (int) Math.min(MAX_STEPS, Math.ceil(findMoved(part) / (STEP * collider.radius)));
            queries.passThrough(hasMoved);
            to.set(from);
            done.zero();
            for (int step = 1; step < steps; step++) {
                replay(part.object(), (double) step / steps);
            }
            slide(whole.sub(done, move));
            ground.point.add(whole);
            ground.footing += whole.y;
        } finally {
            values.share = 1;
            queries.passThrough(null);
            near.clear();
            moved.clear();
        }
    }

    /** The ground point's, after a share of the ride. */
    private Vector3d displacement(ObjectState object, double share, Vector3d dest) {
        ObjectPose pose = object.placement();
        values.share = share;
        if (motion != null) {
            motion.carry(from, collider.radius / pose.scale, to);
        }
        pose.rotation.transformUnit(to.sub(from, dest).mul(pose.scale));
        return dest.fma(share, shiftOf(object, from));
    }

    /** How far a pose has moved an object's point that lay at the ground point. */
    private Vector3d shiftOf(ObjectState object, Vector3dc anchor) {
        ObjectPose pose = object.placement();
        return pose.rotation
                .transformUnit(anchor.mul(pose.scale, shift))
                .add(pose.translation)
                .sub(ground.point);
    }

    /** One that was not near is taken to have stood still. */
    private Vector3d shiftOf(ObjectState object) {
        for (int i = 0; i < neighbours.size(); i++) {
            if (neighbours.get(i).object().equals(object)) {
                return shiftOf(object, anchors.get(i));
            }
        }
        return shift.zero();
    }

    private boolean isNone(Vector3dc way, ObjectState object) {
        double far = ground.point.length() + object.placement().translation.length();
        return way.length() <= 1e-9 * collider.radius + 1e-14 * far;
    }

    /** Lists what has moved near the way, and returns the most by which the walker may have passed any of it. */
    private double findMoved(Part under) {
        boolean driven = !to.equals(from, 0);
        double most = 0;
        for (int i = 0; i < near.size(); i++) {
            Part part = near.get(i);
            Node piece = part.piece();
            if (!isNone(shiftOf(part.object()), part.object()) || (driven && piece.moves())) {
                moved.add(part);
                boolean rigid =
                        piece.operator() instanceof Placement && !piece.child().moves();
                most = Math.max(most, rigid && part.equals(under) ? 0 : whole.distance(shift));
            }
        }
        return most;
    }

    private void replay(ObjectState object, double share) {
        replay = replay == null ? new Replay(collider, values) : replay;
        done.add(displacement(object, share, move).sub(done));
        replay.begin(moved.size());
        for (int i = 0; i < moved.size(); i++) {
            replay.place(moved.get(i), shiftOf(moved.get(i).object()).mul(share - 1));
        }
        slide(replay.pushOut(move.add(collider.feet)).sub(collider.feet));
    }

    private void slide(Vector3d way) {
        for (int hits = 0; hits < MAX_HITS && collider.advance(way); hits++) {
            Vectors.clip(way, collider.slideNormal);
        }
    }
}
