package io.isomarch.gl.window;

/** Keeps a viewer's time, and picks the resolution that holds its frame rate. */
final class Pace {
    private static final double LONGEST_FRAME = 0.25;
    private static final int LEVELS_PER_DOUBLING = 4;
    private static final int LOWEST_LEVEL = -3 * LEVELS_PER_DOUBLING;

    private final double budget;
    private int level = -2 * LEVELS_PER_DOUBLING;
    private int slowFrames;
    private double elapsed;
    private double meanElapsed;

    Pace(double frameRate) {
        // The rest is for the program's own work and for showing the picture.
        budget = 0.8 / frameRate;
    }

    void frameTook(double seconds) {
        elapsed = Math.min(seconds, LONGEST_FRAME);
        meanElapsed += (seconds - meanElapsed) * Math.min(1, meanElapsed == 0 ? 1 : 0.05 + 2 * seconds);
    }

    /** Time goes with the number of rays. One slow frame is forgiven, since a shader may have been compiled in it. */
    void drawingTook(double seconds, double highestResolution) {
        double spareLevels = 0.5 * LEVELS_PER_DOUBLING * Math.log(budget / seconds) / Math.log(2);
        slowFrames = spareLevels < 0 ? slowFrames + 1 : 0;
        if (slowFrames > 1) {
            level += (int) Math.floor(spareLevels);
            slowFrames = 0;
        } else if (spareLevels > 1.5) {
            level++;
        }
        int highest = (int) Math.round(LEVELS_PER_DOUBLING * Math.log(highestResolution) / Math.log(2));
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
