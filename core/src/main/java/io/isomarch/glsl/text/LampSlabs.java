package io.isomarch.glsl.text;

import java.util.Arrays;
import org.joml.Vector3d;

/**
 * Tells a shader which lights can reach a point. Space is cut into slabs along each axis, and each slab has a bit for every light
 * whose range it meets. The candidates at a point are those that all its three slabs have.
 */
final class LampSlabs {
    static final int COUNT = 16;

    /** A slab's bits are four floats of this many. */
    private static final int BITS = 16;

    private final float[] bits = new float[4 * 3 * COUNT];
    private final Vector3d start = new Vector3d();
    private final Vector3d density = new Vector3d();

    /** The lights are laid out as in {@code incident-light.glsl}. */
    void write(float[] lights, int count, UniformSink sink) {
        Arrays.fill(bits, 0);
        for (int axis = 0; axis < 3; axis++) {
            fit(lights, count, axis);
            for (int light = 0; light < count; light++) {
                double centre = lights[16 * light + axis];
                int last = slabAt(centre + range(lights, light), axis);
                for (int slab = slabAt(centre - range(lights, light), axis); slab <= last; slab++) {
                    bits[4 * (COUNT * axis + slab) + light / BITS] += (float) (1 << (light % BITS));
                }
            }
        }
        sink.set("slabsStart", start);
        sink.set("slabsDensity", density);
        sink.setVectors("lampSlabs", bits, 3 * COUNT);
    }

    /** The slabs span the lamps that have a range, and the outer two have no end. */
    private void fit(float[] lights, int count, int axis) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int light = 0; light < count; light++) {
            if (Double.isFinite(range(lights, light))) {
                low = Math.min(low, lights[16 * light + axis] - range(lights, light));
                high = Math.max(high, lights[16 * light + axis] + range(lights, light));
            }
        }
        start.setComponent(axis, low < high ? (float) low : 0);
        density.setComponent(axis, low < high ? (float) (COUNT / (high - low)) : 1);
    }

    private static double range(float[] lights, int light) {
        return 1.0 / lights[16 * light + 7];
    }

    private int slabAt(double place, int axis) {
        return (int) Math.max(0, Math.min(COUNT - 1, (place - start.get(axis)) * density.get(axis)));
    }
}
