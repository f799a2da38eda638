package io.isomarch.scene.state;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Scales, then rotates, then moves. */
public final class ObjectPose {
    /**
     * The most {@link #distortion}: one axis may be 2% longer than another. A float matrix that is turned a little
     * every frame drifts by up to 1% an hour, and nothing in one matrix tells that from a stretch.
     */
    private static final double RIGID_TOLERANCE = 0.027;

    public final Vector3d translation = new Vector3d();
    public final Quaterniond rotation = new Quaterniond();
    public double scale = 1;

    /** Takes the pose of a matrix, or throws and stays as it is. The name is for the message. */
    void set(String name, Matrix4d m) {
        double factor = Math.cbrt(m.determinant3x3());
        String fault = fault(m, factor);
        if (fault != null) {
            throw new IllegalArgumentException(
                    name + " " + fault + ", but is " + Arrays.toString(m.get(new double[16])) + " by columns");
        }
        m.getTranslation(translation);
        rotation.setFromUnnormalized(m).normalize();
        scale = factor;
    }

    public void set(ObjectPose other) {
        translation.set(other.translation);
        rotation.set(other.rotation);
        scale = other.scale;
    }

    /** Takes the values of a placement's numbers. Without a placement it is the identity. */
    public void set(@Nullable Placement how, double[] numbers) {
        translation.zero();
        rotation.identity();
        scale = how != null && how.scaled() ? numbers[numbers.length - 1] : 1;
        if (how != null) {
            translation.set(numbers);
            if (how.rotated()) {
                rotation.set(numbers[3], numbers[4], numbers[5], numbers[6]).normalize();
            }
        }
    }

    /** Sets the bounds of a box that is scaled and turned, but not yet moved. Each is its least corner, then its greatest. */
    public void turn(double[] box, Matrix3d scratch, double[] dest) {
        scratch.rotation(rotation);
        for (int axis = 0; axis < 3; axis++) {
            dest[axis] = 0;
            dest[3 + axis] = 0;
            for (int from = 0; from < 3; from++) {
                double entry = scratch.get(from, axis);
                // Rounding error in the rotation, times an endless side, must not make a finite side endless.
                double weight = Math.abs(entry) < 1e-12 ? 0 : entry * scale;
                dest[axis] += Math.min(weight * box[from], weight * box[3 + from]);
                dest[3 + axis] += Math.max(weight * box[from], weight * box[3 + from]);
            }
        }
    }

    private static @Nullable String fault(Matrix4d m, double scale) {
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

    /** Makes this the pose that applies itself and then another. */
    public void then(ObjectPose outer) {
        outer.rotation.transformUnit(translation.mul(outer.scale)).add(outer.translation);
        rotation.premul(outer.rotation);
        scale *= outer.scale;
    }

    /** A shape moved to this pose. A rotation or a scaling that changes nothing is left out. */
    public Node applyTo(Node shape) {
        boolean rotated = !rotation.equals(0, 0, 0, 1);
        boolean scaled = scale != 1;
        List<Double> numbers = new ArrayList<>(List.of(translation.x, translation.y, translation.z));
        numbers.addAll(rotated ? List.of(rotation.x, rotation.y, rotation.z, rotation.w) : List.of());
        numbers.addAll(scaled ? List.of(scale) : List.of());
        List<Scalar> constants = numbers.stream().map(Terms::constant).toList();
        return Placement.like(Node.of(new Placement(rotated, scaled), shape, constants), shape);
    }

    /** Takes a world point into the posed space, in place. */
    public Vector3d toLocal(Vector3d point) {
        return rotation.transformInverseUnit(point.sub(translation)).div(scale);
    }
}
