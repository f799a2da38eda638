package io.isomarch.plan.layout;

import io.isomarch.scene.state.ObjectPose;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;

/** For a hook: the id and the pose of a part's object, and where the part was a frame ago. */
public final class ObjectHeader {
    public static final Layout LAYOUT = new Layout("ObjectHeader");

    /** A quaternion q, such that q v q* takes a vector into the object's space. Its length does the scaling. */
    private static final int TO_LOCAL = LAYOUT.add("toLocal", 4);

    /** As in a {@link PartHeader}. */
    private static final int TRANSLATION = LAYOUT.add("translation", 3);

    /** Sixteen bits in each half, since a float holds only 24. */
    private static final int ID_HIGH = LAYOUT.add("idHigh", 1);

    private static final int TRANSLATION_REST = LAYOUT.add("translationRest", 3);
    private static final int ID_LOW = LAYOUT.add("idLow", 1);

    /** A quaternion, likewise. A frame ago, what is now at v from the translation was at q v q* plus the next field. */
    private static final int TURN_BACK = LAYOUT.add("turnBack", 4);

    private static final int MOVE_BACK = LAYOUT.add("moveBack", 3);

    public static final int TEXELS = LAYOUT.texels();

    private ObjectHeader() {}

    public static void write(Heap heap, int address, long id, ObjectPose pose) {
        Quaterniondc q = pose.rotation;
        double length = 1 / Math.sqrt(pose.scale);
        heap.set(address + TO_LOCAL / 4, -length * q.x(), -length * q.y(), -length * q.z(), length * q.w());
        Vector3dc translation = pose.translation;
        for (int axis = 0; axis < 3; axis++) {
            double value = translation.get(axis);
            heap.set(address, TRANSLATION + axis, (float) value);
            heap.set(address, TRANSLATION_REST + axis, value - (float) value);
        }
        heap.set(address, ID_HIGH, (int) id >>> 16);
        heap.set(address, ID_LOW, (int) id & 0xffff);
    }

    public static void writeMotion(Heap heap, int address, Quaterniondc turn, double scale, Vector3dc move) {
        double length = Math.sqrt(scale);
        heap.set(address + TURN_BACK / 4, length * turn.x(), length * turn.y(), length * turn.z(), length * turn.w());
        heap.set(address + MOVE_BACK / 4, move.x(), move.y(), move.z(), 0);
    }
}
