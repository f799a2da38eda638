package io.isomarch.gl.window;

/** Dynamic resolution: times a viewer's frames, and picks the resolution that holds its frame rate. */
final class FramePacer {
    private static final double LONGEST_FRAME = 0.25;
    private static final int LEVELS_PER_DOUBLING = 4;
    private static final int LOWEST_LEVEL = -3 * LEVELS_PER_DOUBLING;

    private final double budget;
    private int level = -2 * LEVELS_PER_DOUBLING;
    private int slowFrames;
    private long pixels;
    private double elapsed;
    private double meanElapsed;

    FramePacer(double frameRate) {
        // A fifth of the frame is left for the program's own work and the buffer swap.
        budget = 0.8 / frameRate;
    }

    void recordFrameTime(double seconds) {
        elapsed = Math.min(seconds, LONGEST_FRAME);
        meanElapsed += (seconds - meanElapsed) * Math.min(1, meanElapsed == 0 ? 1 : 0.05 + 2 * seconds);
    }

    /** Keeps the number of rays when the window changes its size. */
    void resize(long newPixels) {
        if (pixels != 0 && pixels != newPixels) {
            level = Math.max(LOWEST_LEVEL, level + (int) Math.round(levelsFor((double) pixels / newPixels)));
        }
        pixels = newPixels;
    }

    private static double levelsFor(double rayFactor) {
        return 0.5 * LEVELS_PER_DOUBLING * Math.log(rayFactor) / Math.log(2);
    }

    /** Whether a preview takes so long that the program would feel stuck. */
    boolean isFarTooSlow(double seconds) {
        return seconds > 4 * budget;
    }

    /** Assumes that time is proportional to rays. One slow frame is ignored, since it may have compiled a shader. */
    void recordDrawTime(double seconds, double highestResolution) {
        double spareLevels = levelsFor(budget / seconds);
        slowFrames = spareLevels < 0 ? slowFrames + 1 : 0;
        if (slowFrames > 1) {
            level += (int) Math.floor(spareLevels);
            slowFrames = 0;
        } else if (spareLevels > 1.5) {
            level++;
        }
        int highest = (int) Math.round(levelsFor(highestResolution * highestResolution));
        level = Math.max(LOWEST_LEVEL, Math.min(highest, level));
    }

    double resolution() {
        return Math.pow(2, (double) level / LEVELS_PER_DOUBLING);
    }

    double elapsed() {
        return elapsed;
    }

    double frameRate() {
        return meanElapsed > 0 ? 1 / meanElapsed : 0;
    }
}
