package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.scene.state.Pose;
import io.isomarch.shape.node.Node;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Carries a walker along with the point that it stands on. */
final class Ride {
    private static final int MAX_HITS = 4;

    private final Collider collider;
    private final Ground ground;
    /** The point, in the space of its object and in that of its part, which a parameter or the time may move too. */
    private final Vector3d inObject = new Vector3d();

    private final Vector3d inPart = new Vector3d();
    private final Vector3d move = new Vector3d();
    private @Nullable Node shape;

    Ride(Collider collider, Ground ground) {
        this.collider = collider;
        this.ground = ground;
    }

    /** Notes the point, as a move ends. */
    void holdOn() {
        Part part = ground.part;
        shape = part == null ? null : part.object().shape();
        if (part != null) {
            part.object().placement().toLocal(inObject.set(ground.point));
            part.pose().toLocal(inPart.set(ground.point));
        }
    }

    /** Moves the walker as far as the point has moved since, or as other objects let it. */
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
        pose.rotation.transformUnit(move.set(samePart ? inPart : inObject).mul(pose.scale));
        move.add(pose.translation).sub(ground.point);
        if (move.length() <= 1e-9 * collider.radius + 1e-14 * (ground.point.length() + pose.translation.length())) {
            return;
        }
        ground.point.add(move);
        ground.footing += move.y;
        collider.ignored = part.object();
        try {
            for (int hits = 0; hits < MAX_HITS && collider.advance(move); hits++) {
                Vectors.clip(move, collider.slideNormal);
            }
        } finally {
            collider.ignored = null;
        }
    }
}
