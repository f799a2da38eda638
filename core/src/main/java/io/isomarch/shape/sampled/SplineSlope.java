package io.isomarch.shape.sampled;

/**
 * Bounds the slope of a brick's spline. In each cell the gradient is a Bézier patch, so it lies in the convex hull of its
 * control vectors. Along each axis those stand at the middles and at the ends of the cells.
 */
final class SplineSlope {
    private static final int SIDE = Brick.SIDE;
    private static final int CONTROLS = 2 * Brick.CELLS + 1;

    private SplineSlope() {}

    static double of(Brick brick) {
        float[] coefficients = brick.unpack();
        float[] values = controls(coefficients, 1, SIDE * SIDE, false);
        float[] alongX = controls(coefficients, 1, SIDE * SIDE, true);
        float[] dx = controls(controls(alongX, CONTROLS, SIDE, false), CONTROLS * CONTROLS, 1, false);
        float[] dy = controls(controls(values, CONTROLS, SIDE, true), CONTROLS * CONTROLS, 1, false);
        float[] dz = controls(controls(values, CONTROLS, SIDE, false), CONTROLS * CONTROLS, 1, true);
        float steepest = 0;
        for (int i = 0; i < dx.length; i++) {
            steepest = Math.max(steepest, dx[i] * dx[i] + dy[i] * dy[i] + dz[i] * dz[i]);
        }
        // The margin covers the rounding of these floats.
        return Math.sqrt(steepest) + 1e-5;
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
