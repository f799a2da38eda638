package io.isomarch.shape.sampled;

/**
 * Bounds the slope of a brick's spline. In each cell the gradient is a Bézier patch, so it lies in the convex hull of its
 * control vectors. Along each axis those stand at the middles and at the ends of the cells.
 */
final class SplineSlope {
    private static final int SIDE = Brick.SIDE;
    private static final int CONTROLS = 2 * Brick.CELLS + 1;

    /** Bounds under this squared slope are not refined, since a clay never uses a smaller one. */
    private static final float GENTLE = (float) Math.pow(Sculpted.LEAST_SLOPE - 1e-4, 2);

    /** Two halvings along each axis, which remove fifteen sixteenths of the hull's excess. */
    private static final int HALVINGS = 6;

    private SplineSlope() {}

    static double of(Brick brick) {
        float[] coefficients = brick.unpack();
        float[] values = controls(coefficients, 1, SIDE * SIDE, false);
        float[] alongX = controls(coefficients, 1, SIDE * SIDE, true);
        float[] dx = controls(controls(alongX, CONTROLS, SIDE, false), CONTROLS * CONTROLS, 1, false);
        float[] dy = controls(controls(values, CONTROLS, SIDE, true), CONTROLS * CONTROLS, 1, false);
        float[] dz = controls(controls(values, CONTROLS, SIDE, false), CONTROLS * CONTROLS, 1, true);
        float[][] net = {dx, dy, dz};
        float steepest = 0;
        for (int i = 0; i < dx.length; i++) {
            steepest = Math.max(steepest, squared(net, i));
        }
        if (steepest > GENTLE) {
            steepest = GENTLE;
            for (int cell = 0; cell < Brick.CELLS * Brick.CELLS * Brick.CELLS; cell++) {
                steepest = refined(patch(net, cell), steepest, HALVINGS);
            }
        }
        // The margin covers the rounding of these floats.
        return Math.sqrt(steepest) + 1e-5;
    }

    private static float squared(float[][] net, int i) {
        return net[0][i] * net[0][i] + net[1][i] * net[1][i] + net[2][i] * net[2][i];
    }

    /** The 27 control vectors of one cell. */
    private static float[][] patch(float[][] net, int cell) {
        int n = Brick.CELLS;
        int first = 2 * (cell % n + CONTROLS * (cell / n % n + CONTROLS * (cell / (n * n))));
        float[][] patch = new float[3][27];
        for (int i = 0; i < 27; i++) {
            int from = first + i % 3 + CONTROLS * (i / 3 % 3 + CONTROLS * (i / 9));
            for (int axis = 0; axis < 3; axis++) {
                patch[axis][i] = net[axis][from];
            }
        }
        return patch;
    }

    /** Raises a squared bound to hold a patch. Where its hull would do so, de Casteljau's halves have tighter ones. */
    private static float refined(float[][] patch, float known, int halvings) {
        float hull = known;
        for (int i = 0; i < 27; i++) {
            hull = Math.max(hull, squared(patch, i));
        }
        if (hull == known || halvings == 0) {
            return hull;
        }
        int step = halvings % 3 == 0 ? 1 : halvings % 3 == 1 ? 3 : 9;
        return refined(half(patch, step, 2), refined(half(patch, step, 0), known, halvings - 1), halvings - 1);
    }

    /** The half that has the controls at one end, 0 or 2, of the axis with this step. */
    private static float[][] half(float[][] patch, int step, int end) {
        float[][] half = new float[3][27];
        for (int i = 0; i < 27; i++) {
            int place = i / step % 3;
            int line = i - place * step;
            for (int axis = 0; axis < 3; axis++) {
                float kept = patch[axis][line + end * step];
                float middle = patch[axis][line + step];
                float other = patch[axis][line + (2 - end) * step];
                half[axis][i] =
                        place == end ? kept : place == 1 ? (kept + middle) / 2 : (kept + 2 * middle + other) / 4;
            }
        }
        return half;
    }

    /** Replaces the middle axis of an array, of outer × 8 × inner numbers, with the controls of the spline or its derivative. */
    private static float[] controls(float[] from, int inner, int outer, boolean derivative) {
        float[] to = new float[outer * CONTROLS * inner];
        float sign = derivative ? -1 : 1;
        for (int o = 0; o < outer; o++) {
            for (int c = 0; c < CONTROLS; c++) {
                boolean middle = c % 2 == 1;
                int first = (o * SIDE + c / 2 + (middle && !derivative ? 1 : 0)) * inner;
                int second = first + (middle ? derivative ? 2 : 0 : 1) * inner;
                float scale = derivative && !middle ? 1 : 0.5f;
                for (int i = 0; i < inner; i++) {
                    to[(o * CONTROLS + c) * inner + i] = scale * (from[second + i] + sign * from[first + i]);
                }
            }
        }
        return to;
    }
}
