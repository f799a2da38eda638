package io.isomarch.plan.layout;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A part's pose, kind and measures. Its row follows it. */
public final class PartHeader {
    public static final Layout LAYOUT = new Layout("PartHeader");

    /** A unit quaternion. */
    public static final int ROTATION = LAYOUT.add("rotation", 4);

    /** The translation, rounded to floats. */
    public static final int TRANSLATION = LAYOUT.add("translation", 3);

    public static final int SCALE = LAYOUT.add("scale", 1);

    /** The remainder of that rounding: the low half of a double-float. */
    public static final int TRANSLATION_REST = LAYOUT.add("translationRest", 3);

    private static final int KIND = LAYOUT.add("kind", 1);

    /** The first of the measures, which end the header. They only steer shading. */
    public static final int EXTENT = LAYOUT.add("extent", 1);

    private static final int FEATURE_SIZE = LAYOUT.add("featureSize", 1);

    /** Positive if it is tight, and negative if its field may have phantoms. Its size is 2 for a fractal, or else 1. */
    private static final int TRAITS = LAYOUT.add("traits", 1);
    /** The address of its {@link ObjectHeader}, or 0 in a plan that has none. */
    private static final int OBJECT = LAYOUT.add("object", 1);

    public static final int TEXELS = LAYOUT.texels();

    private PartHeader() {}

    public static void writeRotationAndScale(Heap heap, int address, Quaterniondc rotation, double scale) {
        heap.set(address + ROTATION / 4, rotation.x(), rotation.y(), rotation.z(), rotation.w());
        heap.set(address, SCALE, scale);
    }

    public static void writeTranslation(Heap heap, int address, Vector3dc translation) {
        for (int axis = 0; axis < 3; axis++) {
            double value = translation.get(axis);
            heap.set(address, TRANSLATION + axis, (float) value);
            heap.set(address, TRANSLATION_REST + axis, value - (float) value);
        }
    }

    public static void writeShape(
            Heap heap, int address, int kind, double extent, double featureSize, boolean isFractal, boolean isTight) {
        heap.set(address, KIND, kind);
        heap.set(address, EXTENT, extent);
        heap.set(address, FEATURE_SIZE, featureSize);
        heap.set(address, TRAITS, (isTight ? 1 : -1) * (isFractal ? 2 : 1));
    }

    public static void writeObject(Heap heap, int address, int object) {
        heap.set(address, OBJECT, object);
    }

    /** This and the readers below take the {@link Heap#data()} of any heap but a renderer's. */
    public static double scale(double[] data, int address) {
        return data[4 * address + SCALE];
    }

    public static Quaterniond rotation(double[] data, int address, Quaterniond dest) {
        int at = 4 * address + ROTATION;
        return dest.set(data[at], data[at + 1], data[at + 2], data[at + 3]);
    }

    public static Vector3d translation(double[] data, int address, Vector3d dest) {
        int at = 4 * address + TRANSLATION;
        int rest = 4 * address + TRANSLATION_REST;
        return dest.set(data[at] + data[rest], data[at + 1] + data[rest + 1], data[at + 2] + data[rest + 2]);
    }
}
