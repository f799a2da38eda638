package io.isomarch.clay;

import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.sampled.PaintLeaf;
import org.joml.Vector3dc;

/** Something to sample, in the clay's own space. One thread reads it at a time. */
interface ImplicitSolid {
    /** Negative just in the solid. Near the surface it should be smooth, but it need not be a distance. */
    double field(double x, double y, double z);

    /** A 1-Lipschitz function with the field's sign, or 0. */
    double bound(double x, double y, double z);

    Aabb bounds();

    /** Whether the field is the true distance, on both sides. */
    default boolean isExact() {
        return true;
    }

    /** Whether {@link #material} gives any. */
    default boolean isPainted() {
        return false;
    }

    /** The depth from which its material is the same everywhere. It may be infinite. */
    default double paintDepth() {
        return 0;
    }

    /** Sets the first {@link PaintLeaf#NUMBERS} numbers, of {@link SurfaceProperty#NUMBERS}. The normal may be zero. */
    default void material(double x, double y, double z, Vector3dc normal, double[] dest) {}
}
