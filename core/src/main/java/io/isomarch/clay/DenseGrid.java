package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import java.util.Arrays;
import org.joml.Vector3d;

/** Dense samples in a box, to work on. One that is not known is NaN. */
final class DenseGrid {
    /** The most by which {@link #sharpened} moves a sample. More would be asked for only at a crease, and steepen it. */
    private static final float MAX_SHARPENING = 0.07f;

    final SampleBox box;
    final float[] values;
    /** The steps in {@link #values} along Y and Z. */
    final int row;

    final int layer;

    DenseGrid(SampleBox box, float value) {
        this(box, new float[box.side(0) * box.side(1) * box.side(2)]);
        Arrays.fill(values, value);
    }

    DenseGrid(SampleBox box, float[] values) {
        this.box = box;
        this.values = values;
        row = box.side(0);
        layer = row * box.side(1);
    }

    DenseGrid copy() {
        return new DenseGrid(box, values.clone());
    }

    int index(int x, int y, int z) {
        return x - box.x0() + (y - box.y0()) * row + (z - box.z0()) * layer;
    }

    int stride(int axis) {
        return axis == 0 ? 1 : axis == 1 ? row : layer;
    }

    float get(int x, int y, int z) {
        return values[index(x, y, z)];
    }

    void set(int x, int y, int z, double value) {
        values[index(x, y, z)] = (float) value;
    }

    /** Takes over another's known samples within a box. */
    void take(DenseGrid other, SampleBox within) {
        SampleBox both = within.overlap(box).overlap(other.box);
        for (int z = both.z0(); z < both.z1(); z++) {
            for (int y = both.y0(); y < both.y1(); y++) {
                int to = index(both.x0(), y, z);
                int from = other.index(both.x0(), y, z);
                for (int i = 0; i < both.side(0); i++) {
                    float value = other.values[from + i];
                    values[to + i] = Float.isNaN(value) ? values[to + i] : value;
                }
            }
        }
    }

    /** The spline that has these coefficients, or NaN too near the edge. */
    double spline(double x, double y, double z) {
        int i = (int) Math.floor(x + 0.5);
        int j = (int) Math.floor(y + 0.5);
        int k = (int) Math.floor(z + 0.5);
        if (i <= box.x0()
                || j <= box.y0()
                || k <= box.z0()
                || i >= box.x1() - 1
                || j >= box.y1() - 1
                || k >= box.z1() - 1) {
            return Double.NaN;
        }
        int at = index(i, j, k);
        double tx = x + 0.5 - i;
        double ty = y + 0.5 - j;
        return Brick.blend(plane(at - layer, tx, ty), plane(at, tx, ty), plane(at + layer, tx, ty), z + 0.5 - k);
    }

    private double plane(int at, double tx, double ty) {
        return Brick.blend(line(at - row, tx), line(at, tx), line(at + row, tx), ty);
    }

    private double line(int at, double t) {
        return Brick.blend(values[at - 1], values[at], values[at + 1], t);
    }

    /** The spline's values at the samples. Those on the edge are not known. */
    DenseGrid smoothed() {
        float[] from = values;
        for (int axis = 0; axis < 3; axis++) {
            int step = stride(axis);
            float[] to = new float[from.length];
            for (int i = step; i < from.length - step; i++) {
                to[i] = 0.75f * from[i] + 0.125f * (from[i - step] + from[i + step]);
            }
            from = to;
        }
        DenseGrid inner = new DenseGrid(box, Float.NaN);
        inner.take(new DenseGrid(box, from), box.grown(-1));
        return inner;
    }

    /**
     * The coefficients whose spline passes through these distances, to third order (quasi-interpolation). Without it a ball
     * would shrink. Distances are taken to be cut off at the range.
     */
    DenseGrid sharpened(double range) {
        DenseGrid result = copy();
        box.grown(-1).forEach((x, y, z) -> {
            int i = index(x, y, z);
            if (Math.abs(values[i]) < range - 1) {
                result.values[i] -= Math.max(-MAX_SHARPENING, Math.min(MAX_SHARPENING, laplacian(i) / 8));
            }
        });
        return result;
    }

    /** At a sample that is not on the edge. */
    float laplacian(int i) {
        float[] v = values;
        return v[i - 1] + v[i + 1] + v[i - row] + v[i + row] + v[i - layer] + v[i + layer] - 6 * v[i];
    }

    /** The unit gradient at a sample that is not on the edge, or zero. */
    Vector3d normal(int i, Vector3d dest) {
        dest.set(
                values[i + 1] - values[i - 1],
                values[i + row] - values[i - row],
                values[i + layer] - values[i - layer]);
        return dest.normalize().isFinite() ? dest : dest.zero();
    }

    static float banded(float value) {
        return Math.max(-Brick.BAND, Math.min(Brick.BAND, value));
    }
}
