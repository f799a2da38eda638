package io.isomarch.clay.soup;

import io.isomarch.shape.sampled.Brick;
import java.util.Arrays;
import org.joml.Vector3d;

/** A cube of samples, as it first comes from the faces: how far the nearest is, and which side the sample is on. */
final class Tile {
    static final int SIDE = Brick.CELLS;
    static final int SAMPLES = SIDE * SIDE * SIDE;

    /** From its middle to its furthest sample. */
    static final double RADIUS = Math.sqrt(3) * (SIDE - 1) / 2;

    /** Distances are cut off here. */
    static final float REACH = Brick.BAND + 0.5f;

    /** Within this many cells of a hole's rim, the winding number can change much in one step. */
    private static final double BESIDE_RIM = 1.5;

    /** Its least sample. */
    final int x;

    final int y;
    final int z;
    final float[] distance = new float[SAMPLES];
    final float[] winding = new float[SAMPLES];
    /** Empty if the soup has no colours. */
    final int[] color;

    /** Whether {@link Skin} has been through it. */
    boolean isTraced;

    Tile(Soup soup, int x, int y, int z) {
        this.x = x;
        this.y = y;
        this.z = z;
        color = new int[soup.colors == null ? 0 : SAMPLES];
        boolean[] isBesideRim = new boolean[SAMPLES];
        Arrays.fill(distance, REACH);
        Vector3d point = middle(new Vector3d());
        boolean isClear = soup.nearest.distance(point, RADIUS + REACH) >= RADIUS + REACH;
        if (isClear) {
            interpolateWinding(soup);
            return;
        }
        for (int i = 0; i < SAMPLES; i++) {
            distance[i] = (float) soup.nearest.distance(point(i, point), REACH);
            isBesideRim[i] = distance[i] < BESIDE_RIM && soup.rim[soup.nearest.triangle] > 0;
            if (distance[i] < REACH) {
                paint(i, soup.nearestColor());
            }
        }
        if (!spreadWinding(soup, isBesideRim)) {
            for (int i = 0; i < SAMPLES; i++) {
                winding[i] = (float) soup.winding.at(point(i, point));
            }
        }
    }

    static int stride(int axis) {
        return axis == 0 ? 1 : axis == 1 ? SIDE : SIDE * SIDE;
    }

    static int coordinate(int i, int axis) {
        return axis == 0 ? i % SIDE : axis == 1 ? i / SIDE % SIDE : i / (SIDE * SIDE);
    }

    int index(int sampleX, int sampleY, int sampleZ) {
        return sampleX - x + SIDE * (sampleY - y + SIDE * (sampleZ - z));
    }

    Vector3d point(int i, Vector3d dest) {
        return dest.set(x + coordinate(i, 0), y + coordinate(i, 1), z + coordinate(i, 2));
    }

    Vector3d middle(Vector3d dest) {
        return dest.set((SIDE - 1) / 2.0).add(x, y, z);
    }

    boolean isInside(int i) {
        return winding[i] > 0.5;
    }

    void paint(int i, int packed) {
        if (color.length > 0) {
            color[i] = packed;
        }
    }

    /** Far from every face the winding number is smooth, so every third sample is enough. */
    private void interpolateWinding(Soup soup) {
        Vector3d point = new Vector3d();
        double step = SIDE / 2.0;
        double atMiddle = soup.winding.at(middle(point));
        if (Math.abs(atMiddle - 0.5) > 0.4) {
            Arrays.fill(winding, (float) atMiddle);
            return;
        }
        for (int node = 0; node < 27; node++) {
            int[] steps = {node % 3, node / 3 % 3, node / 9};
            double value = soup.winding.fine(
                    point.set(steps[0], steps[1], steps[2]).mul(step).add(x, y, z));
            for (int i = 0; i < SAMPLES; i++) {
                double share = 1;
                for (int axis = 0; axis < 3; axis++) {
                    share *= Math.max(0, 1 - Math.abs(coordinate(i, axis) / step - steps[axis]));
                }
                winding[i] += (float) (share * value);
            }
        }
    }

    /**
     * Hands the winding number from sample to sample wherever no face lies between. It checks at the corners and near rims,
     * and gives up on any sign that the cap of a hole passes through.
     */
    private boolean spreadWinding(Soup soup, boolean[] isBesideRim) {
        Vector3d point = new Vector3d();
        Vector3d back = new Vector3d();
        for (int i = 0; i < SAMPLES; i++) {
            point(i, point);
            float known = Float.NaN;
            boolean isChecked = isBesideRim[i];
            boolean isCorner = true;
            for (int axis = 0; axis < 3; axis++) {
                int at = coordinate(i, axis);
                int j = i - stride(axis);
                isCorner &= at == 0 || at == SIDE - 1;
                boolean isTight = at > 0 && distance[i] + distance[j] < 1.02;
                if (at == 0
                        || (isTight && soup.caster.cast(point, back.zero().setComponent(axis, -1), 1.001) < 1.001)) {
                    continue;
                }
                // A step so near the faces may pass through a pinhole.
                isChecked |= (isTight && soup.hasRim) || differ(known, winding[j]);
                known = winding[j];
            }
            winding[i] = isCorner || isChecked || Float.isNaN(known) ? (float) soup.winding.rough(point) : known;
            if (!WindingNumber.isSure(winding[i]) || (differ(known, winding[i]) && distance[i] > 1)) {
                return false;
            }
        }
        return true;
    }

    /** False if either is NaN. */
    private static boolean differ(float a, float b) {
        return (a - 0.5) * (b - 0.5) < 0;
    }
}
