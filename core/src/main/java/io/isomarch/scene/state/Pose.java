package io.isomarch.scene.state;

import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Scales, then turns, then moves. */
public final class Pose {
    public final Vector3d translation = new Vector3d();
    public final Quaterniond rotation = new Quaterniond();
    public double scale = 1;

    /** Makes this the pose that applies itself and then another. */
    public void then(Pose outer) {
        outer.rotation.transformUnit(translation.mul(outer.scale)).add(outer.translation);
        rotation.premul(outer.rotation);
        scale *= outer.scale;
    }

    /** Takes a world point into the posed space, in place. */
    public Vector3d toLocal(Vector3d point) {
        return rotation.transformInverseUnit(point.sub(translation)).div(scale);
    }
}
