package io.isomarch.plan;

import io.isomarch.scene.state.ObjectPose;
import org.joml.Vector3d;

/** A plane in the world. It keeps a point apart from its offset, so that heights stay precise far from the origin. */
public final class PosedPlane {
    final Vector3d normal = new Vector3d();
    private final Vector3d point = new Vector3d();
    private double offset;

    /** Takes a plane's own unit normal and offset into the world. */
    void set(ObjectPose pose, double x, double y, double z, double ownOffset) {
        pose.rotation.transformUnit(normal.set(x, y, z));
        point.set(pose.translation);
        offset = pose.scale * ownOffset;
    }

    public double heightAbove(double x, double y, double z) {
        return normal.dot(x - point.x, y - point.y, z - point.z) - offset;
    }
}
