package io.isomarch.clay;

import java.util.BitSet;

/**
 * Lowers samples that rise faster from a neighbour than a distance can. A clay's steepest spot sets the length of every
 * step near its surface, so one such sample would slow all of it.
 */
final class SlopeLimiter {
    /** Above 1, since the coefficients of a true distance are a little steeper than it is. */
    private static final float SLOPE = 1.1f;

    private SlopeLimiter() {}

    /** Changes only the samples of a box, which lies inside the grid. */
    static void limit(DenseGrid grid, SampleBox box) {
        float[] v = grid.values;
        int[] steps = new int[27];
        float[] rises = new float[27];
        for (int n = 0; n < 27; n++) {
            int x = n % 3 - 1;
            int y = n / 3 % 3 - 1;
            int z = n / 9 - 1;
            steps[n] = x + y * grid.row + z * grid.layer;
            rises[n] = SLOPE * (float) Math.sqrt(x * x + y * y + z * z);
        }
        for (int i = 0; i < v.length; i++) {
            v[i] = DenseGrid.banded(v[i]);
        }
        BitSet free = new BitSet(v.length);
        box.forEach((x, y, z) -> free.set(grid.index(x, y, z)));
        BitSet open = (BitSet) free.clone();
        while (!open.isEmpty()) {
            for (int i = open.nextSetBit(0); i >= 0; i = open.nextSetBit(i + 1)) {
                open.clear(i);
                float size = Math.abs(v[i]);
                float sign = Math.signum(v[i]);
                float limit = size;
                for (int n = 0; n < 27; n++) {
                    float other = sign * v[i + steps[n]];
                    if (size - other > rises[n]) {
                        // Across the surface both give way in proportion, so that it stays where it is.
                        limit = Math.min(limit, other < 0 ? size * rises[n] / (size - other) : other + rises[n]);
                    }
                }
                if (limit < size - 0.005f) {
                    v[i] = sign * limit;
                    for (int step : steps) {
                        open.set(i + step, free.get(i + step));
                    }
                }
            }
        }
    }
}
