package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.scene.state.Pose;
import io.isomarch.shape.node.Node;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Carries a walker along with the point that it stands on. */
final class Ride {
    private static final int MAX_HITS = 4;

    /** In the walker's heights: how far round it the ground's other parts are watched, beyond two rides' length. */
    private static final double REACH = 4;

    private final Collider collider;
    private final Ground ground;
    private final Companions companions = new Companions();
    /** The point, in the space of its object and in that of its part, which a parameter or the time may move too. */
    private final Vector3d inObject = new Vector3d();

    private final Vector3d inPart = new Vector3d();
    private final Vector3d move = new Vector3d();
    private final Vector3d byPose = new Vector3d();
    private @Nullable Node shape;
    private double lastLength;

    Ride(Collider collider, Ground ground) {
        this.collider = collider;
        this.ground = ground;
    }

    /** Records the ground point at the end of a move. */
    void holdOn() {
        Part part = ground.part;
        shape = part == null ? null : part.object().shape();
        if (part != null) {
            part.object().placement().toLocal(inObject.set(ground.point));
            part.pose().toLocal(inPart.set(ground.point));
            companions.note(collider.field, part, ground.point, REACH * collider.height + 2 * lastLength);
        } else {
            companions.forget();
        }
    }

    /** Moves the walker by the ground point's displacement since then, colliding with whatever did not move with it. */
    void carry() {
        Part part = ground.part;
        if (part == null || !part.object().isPresent()) {
            return;
        }
        // This brings the part's pose up to date.
        collider.field.queries();
        // A new shape may be cut into other parts.
        boolean samePart = part.object().shape().isIdentical(shape);
        Pose pose = samePart ? part.pose() : part.object().placement();
        lastLength = toWorld(pose, samePart ? inPart : inObject, move)
                .sub(ground.point)
                .length();
        if (lastLength <= 1e-9 * collider.radius + 1e-14 * (ground.point.length() + pose.translation.length())) {
            return;
        }
        ground.point.add(move);
        ground.footing += move.y;
        if (!samePart) {
            companions.forgetPlaces();
        }
        companions.follow(ground.point, lastLength, toWorld(part.object().placement(), inObject, byPose));
        Queries queries = collider.field.queries();
        queries.passThrough(companions);
        try {
            for (int hits = 0; hits < MAX_HITS && collider.advance(move); hits++) {
                Vectors.clip(move, collider.slideNormal);
            }
        } finally {
            queries.passThrough(null);
        }
    }

    static Vector3d toWorld(Pose pose, Vector3dc point, Vector3d dest) {
        return pose.rotation.transformUnit(point.mul(pose.scale, dest)).add(pose.translation);
    }
}
