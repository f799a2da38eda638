package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.BulkData;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A cube of six cells a side, as the coefficients of a quadratic B-spline. There is one at the middle of each cell, and
 * a ring of its neighbours' around them, so a point is read from one brick. The spline's gradient is continuous, so shading
 * shows no cells.
 *
 * <p>Coefficients have ten bits, and lie within ±{@link #BAND}. Three along Z share a word, and the words of 2×2 columns
 * share a texel. {@code brick.glsl} reads the same words.
 */
public final class Brick extends Block {
    public static final int CELLS = 6;

    /** The coefficients along one side. */
    public static final int SIDE = CELLS + 2;

    public static final int SAMPLES = SIDE * SIDE * SIDE;

    /** Distances are stored up to so many cells. */
    public static final float BAND = 3.5f;

    static final int ZERO = 511;
    static final float QUANTUM = BAND / ZERO;

    private static final int WORDS = SIDE * SIDE * 3;

    /** At the band's limit all over, outside and inside. */
    public static final Brick HIGH = filled(BAND);

    public static final Brick LOW = filled(-BAND);

    private final int[] words;

    private Brick(int[] words) {
        this.words = words;
    }

    private static Brick filled(float value) {
        float[] values = new float[SAMPLES];
        Arrays.fill(values, value);
        return new Brick(pack(values));
    }

    /** Takes the coefficients along X, then Y, then Z. */
    public static Brick of(float[] values) {
        return HIGH.with(values);
    }

    /** A brick of these coefficients: this very one, if they round to its own. */
    public Brick with(float[] values) {
        int[] packed = pack(values);
        if (Arrays.equals(packed, words)) {
            return this;
        }
        return Arrays.equals(packed, HIGH.words) ? HIGH : Arrays.equals(packed, LOW.words) ? LOW : new Brick(packed);
    }

    private static int[] pack(float[] values) {
        int[] words = new int[WORDS];
        for (int z = 0, i = 0; z < SIDE; z++) {
            for (int column = 0; column < SIDE * SIDE; column++) {
                words[z / 3 * SIDE * SIDE + column] |= quantise(values[i++]) << (z % 3 * 10);
            }
        }
        return words;
    }

    public static int quantise(float value) {
        return Math.max(-ZERO, Math.min(ZERO, Math.round(value * (1 / QUANTUM)))) + ZERO;
    }

    public static float dequantise(int code) {
        return (code - ZERO) * QUANTUM;
    }

    public float get(int x, int y, int z) {
        return dequantise(words[(z / 3 * SIDE + y) * SIDE + x] >> (z % 3 * 10) & 1023);
    }

    /** All the coefficients, in the order of {@link #of}. */
    public float[] unpack() {
        float[] values = new float[SAMPLES];
        for (int z = 0, i = 0; z < SIDE; z++) {
            for (int column = 0; column < SIDE * SIDE; column++) {
                values[i++] = dequantise(words[z / 3 * SIDE * SIDE + column] >> (z % 3 * 10) & 1023);
            }
        }
        return values;
    }

    /** The spline at a point whose coordinates run from 0 to 1 across the brick. */
    double at(double u, double v, double w) {
        if (isUniform()) {
            return equals(HIGH) ? BAND : -BAND;
        }
        int x = Math.min((int) (u * CELLS), CELLS - 1);
        int y = Math.min((int) (v * CELLS), CELLS - 1);
        int z = Math.min((int) (w * CELLS), CELLS - 1);
        double tx = u * CELLS - x;
        double ty = v * CELLS - y;
        double tz = w * CELLS - z;
        int at = (z / 3 * SIDE + y) * SIDE + x;
        int shift = z % 3 * 10;
        double codes =
                blend(row(at, shift, tx, tz), row(at + SIDE, shift, tx, tz), row(at + 2 * SIDE, shift, tx, tz), ty);
        return (codes - ZERO) * ((double) BAND / ZERO);
    }

    /** The same for a coarse brick of 2<sup>level</sup> leaves a side, at a place in one of them. */
    double at(int level, int x, int y, int z, double u, double v, double w) {
        int mask = (1 << level) - 1;
        double scale = 1.0 / (1 << level);
        return at(((x & mask) + u) * scale, ((y & mask) + v) * scale, ((z & mask) + w) * scale);
    }

    /** The same, and its first and second derivatives by cells. */
    double derive(Vector3dc p, Vector3d gradient, Matrix3d hessian) {
        int x = Math.min((int) (p.x() * CELLS), CELLS - 1);
        int y = Math.min((int) (p.y() * CELLS), CELLS - 1);
        int z = Math.min((int) (p.z() * CELLS), CELLS - 1);
        double tx = p.x() * CELLS - x;
        double ty = p.y() * CELLS - y;
        double tz = p.z() * CELLS - z;
        int shift = z % 3 * 10;
        double value = 0, dx = 0, dy = 0, dz = 0, xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0;
        for (int j = 0; j < 3; j++) {
            // The same sums, over one row.
            double row = 0, rx = 0, rz = 0, rxx = 0, rzz = 0, rxz = 0;
            for (int i = 0; i < 3; i++) {
                int at = (z / 3 * SIDE + y + j) * SIDE + x + i;
                int three = words[at] >> shift | words[at + SIDE * SIDE] << (30 - shift);
                int middle = three >> 10 & 1023;
                double rise = middle - (three & 1023);
                double bend = (three >> 20 & 1023) - middle - rise;
                double column = middle + (tz - 0.5) * rise + tz * tz / 2 * bend;
                row += weight(i, tx) * column;
                rx += rate(i, tx) * column;
                rxx += (i == 1 ? -2 : 1) * column;
                rz += weight(i, tx) * (rise + tz * bend);
                rxz += rate(i, tx) * (rise + tz * bend);
                rzz += weight(i, tx) * bend;
            }
            value += weight(j, ty) * row;
            dx += weight(j, ty) * rx;
            dz += weight(j, ty) * rz;
            xx += weight(j, ty) * rxx;
            zz += weight(j, ty) * rzz;
            xz += weight(j, ty) * rxz;
            dy += rate(j, ty) * row;
            xy += rate(j, ty) * rx;
            yz += rate(j, ty) * rz;
            yy += (j == 1 ? -2 : 1) * row;
        }
        double quantum = (double) BAND / ZERO;
        gradient.set(dx, dy, dz).mul(quantum);
        hessian.set(xx, xy, xz, xy, yy, yz, xz, yz, zz).scale(quantum);
        return (value - ZERO) * quantum;
    }

    /** The share of one of three coefficients in {@link #blend}, and its derivative. */
    private static double weight(int index, double t) {
        return index == 0 ? (1 - t) * (1 - t) / 2 : index == 1 ? 0.5 + t * (1 - t) : t * t / 2;
    }

    private static double rate(int index, double t) {
        return index == 0 ? t - 1 : index == 1 ? 1 - 2 * t : t;
    }

    private double row(int at, int shift, double tx, double tz) {
        return blend(column(at, shift, tz), column(at + 1, shift, tz), column(at + 2, shift, tz), tx);
    }

    private double column(int at, int shift, double t) {
        int three = words[at] >> shift | words[at + SIDE * SIDE] << (30 - shift);
        return blend(three & 1023, three >> 10 & 1023, three >> 20 & 1023, t);
    }

    /** The quadratic B-spline of three coefficients, across the middle one's cell. */
    public static double blend(double before, double middle, double after, double t) {
        return middle + 0.5 * ((1 - t) * (1 - t) * (before - middle) + t * t * (after - middle));
    }

    /** A lower bound on the spline in a cube, from its least corner, in cells. */
    float least(int x0, int y0, int z0, int cells) {
        float least = BAND;
        for (int z = z0; z < z0 + cells + 2; z++) {
            for (int y = y0; y < y0 + cells + 2; y++) {
                for (int x = x0; x < x0 + cells + 2; x++) {
                    least = Math.min(least, get(x, y, z));
                }
            }
        }
        return least;
    }

    /** A lower bound on the whole spline. */
    public float least() {
        return least(0, 0, 0, CELLS);
    }

    @Override
    public boolean isUniform() {
        return equals(HIGH) || equals(LOW);
    }

    @Override
    public long bytes() {
        return isUniform() ? 0 : 16 + 16 + 4 * WORDS;
    }

    @Override
    public int texels() {
        return WORDS / 4;
    }

    @Override
    public long totalTexels() {
        return isUniform() ? 0 : texels();
    }

    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        float[] numbers = new float[WORDS];
        for (int i = 0; i < WORDS; i++) {
            int x = i % SIDE;
            int y = i / SIDE % SIDE;
            int texel = (i / (SIDE * SIDE) * 4 + y / 2) * 4 + x / 2;
            numbers[4 * texel + y % 2 * 2 + x % 2] = toFloat(words[i]);
        }
        return numbers;
    }
}
