package io.isomarch.query;

import io.isomarch.jvm.Routine;
import io.isomarch.plan.Part;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.state.ObjectPose;
import io.isomarch.shape.node.Bounds;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A flat copy of what a part's distance needs, which spares cache misses. It gives exactly what {@link Sampler} does.
 */
final class PosedPart {
    private final Quaterniond rotation = new Quaterniond();
    private final Vector3d local = new Vector3d();
    private @Nullable Routine routine;
    private double[] data = {};
    private double[] box = {};
    private int row;
    private double moveX;
    private double moveY;
    private double moveZ;
    private double scale;
    private boolean onlyMoved;

    void take(Part part, double[] heap) {
        ObjectPose pose = part.pose();
        routine = part.instance().kind().routine(Channel.DISTANCE);
        data = heap;
        box = part.box();
        row = 4 * part.instance().row();
        moveX = pose.translation.x;
        moveY = pose.translation.y;
        moveZ = pose.translation.z;
        scale = pose.scale;
        onlyMoved = rotation.set(pose.rotation).equals(0, 0, 0, 1) && scale == 1;
    }

    double distance(double x, double y, double z, Evaluator evaluator) {
        double least = Bounds.signedDistance(box, x, y, z);
        double u = x - moveX;
        double v = y - moveY;
        double w = z - moveZ;
        if (!onlyMoved) {
            rotation.transformInverseUnit(local.set(u, v, w)).div(scale);
            u = local.x;
            v = local.y;
            w = local.z;
        }
        return Math.max(least, scale * Objects.requireNonNull(routine).run(data, row, u, v, w, evaluator));
    }
}
