package io.isomarch.plan.layout;

import io.isomarch.scene.state.Pose;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;

/** An object's id and its own pose, which its parts' poses do not tell. */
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

    public static final int TEXELS = LAYOUT.texels();

    private ObjectHeader() {}

    public static void write(Heap heap, int address, long id, Pose pose) {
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
}
