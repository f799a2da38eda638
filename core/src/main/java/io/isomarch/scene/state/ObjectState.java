package io.isomarch.scene.state;

import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Work;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** An object. */
public final class ObjectState implements SceneObject {
    /**
     * The most {@link #distortion}: one axis may be 2% longer than another. A float matrix that is turned a little
     * every frame drifts by up to 1% an hour, and nothing in one matrix tells that from a stretch.
     */
    private static final double RIGID_TOLERANCE = 0.027;

    final Slot slot;
    private final SceneState scene;
    private final Pose pose = new Pose();
    private Node shape;
    private @Nullable Node unedited;
    private int poses;

    ObjectState(SceneState scene, Slot slot, Node shape) {
        this.scene = scene;
        this.slot = slot;
        this.shape = shape;
    }

    @Override
    public void pose(Matrix4fc model) {
        pose(scene.scratch.set(Checks.given("pose", model)));
    }

    @Override
    public void pose(Matrix4dc model) {
        requirePresent();
        Matrix4d m = scene.scratch.set(Checks.given("pose", model));
        double scale = Math.cbrt(m.determinant3x3());
        String fault = fault(m, scale);
        if (fault != null) {
            throw new IllegalArgumentException(
                    "pose " + fault + ", but is " + Arrays.toString(m.get(new double[16])) + " by columns");
        }
        m.getTranslation(pose.translation);
        pose.rotation.setFromUnnormalized(m).normalize();
        pose.scale = scale;
        poses++;
        scene.touch(slot);
    }

    @Override
    public void position(double x, double y, double z) {
        requirePresent();
        pose.translation.set(
                Checks.coordinate("position x", x),
                Checks.coordinate("position y", y),
                Checks.coordinate("position z", z));
        poses++;
        scene.touch(slot);
    }

    private @Nullable String fault(Matrix4d m, double scale) {
        if (!m.isFinite()
                || Math.max(Math.abs(m.m30()), Math.max(Math.abs(m.m31()), Math.abs(m.m32()))) > Checks.MAX_MAGNITUDE
                || scale > Checks.MAX_MAGNITUDE) {
            return "must be finite and within ±1e15";
        }
        if (Math.abs(m.m03()) + Math.abs(m.m13()) + Math.abs(m.m23()) + Math.abs(m.m33() - 1) > 1e-6) {
            return "must have the last row (0, 0, 0, 1); is it transposed, or a projection?";
        }
        if (Math.abs(scale) < 1 / Checks.MAX_MAGNITUDE) {
            return "must not be singular";
        }
        return scale > 0 && distortion(m, scale) <= RIGID_TOLERANCE
                ? null
                : "must be rigid with a uniform scale, to within 2% (to stretch a shape, use Shape.scale; to reflect it,"
                        + " Shape.transform; if the matrix has drifted, build it anew from its angles)";
    }

    /** How far the axes are from being square to each other and equally long. */
    private static double distortion(Matrix4d m, double scale) {
        double most = 0;
        for (int i = 0; i < 3; i++) {
            for (int j = 0; j <= i; j++) {
                double dot = m.get(i, 0) * m.get(j, 0) + m.get(i, 1) * m.get(j, 1) + m.get(i, 2) * m.get(j, 2);
                most = Math.max(most, Math.abs(dot / (scale * scale) - (i == j ? 1 : 0)));
            }
        }
        return most;
    }

    @Override
    public Matrix4d getPose(Matrix4d dest) {
        Vector3d t = pose.translation;
        return dest.translation(t).rotate(pose.rotation).scale(pose.scale);
    }

    public Pose placement() {
        return pose;
    }

    /** Changes with every pose. */
    public int poseCount() {
        return poses;
    }

    @Override
    public Node shape() {
        return shape;
    }

    @Override
    public void shape(Shape shape) {
        requirePresent();
        Node next = Node.from("shape", shape);
        scene.dataSize.requireRoom(next, this.shape);
        if (!Chain.needsNoMoreWork(next, this.shape)) {
            Work.checked(next);
        }
        if (!Chain.haveSameBase(next, this.shape)) {
            unedited = null;
        } else if (unedited == null && next.links() > this.shape.links()) {
            unedited = this.shape;
        }
        scene.dataSize.add(next);
        scene.dataSize.remove(this.shape);
        this.shape = next;
        scene.touch(slot);
    }

    /**
     * The shape as it was before the first boolean was added to it, or null if none has been. An object that has been
     * edited is likely to be edited again.
     */
    public @Nullable Node unedited() {
        return unedited;
    }

    /** Whether it is still in its scene. */
    public boolean isPresent() {
        return equals(slot.object);
    }

    private void requirePresent() {
        if (!isPresent()) {
            throw new IllegalStateException("the object has been removed from its scene");
        }
    }

    @Override
    public String toString() {
        return "object with shape " + shape;
    }
}
