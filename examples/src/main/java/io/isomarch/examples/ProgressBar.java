package io.isomarch.examples;

import java.io.PrintWriter;

/** One line that fills as work is done. */
final class ProgressBar implements AutoCloseable {
    private static final int CELLS = 40;

    private final PrintWriter out;
    private final String label;
    private int shownPercent = -1;

    ProgressBar(PrintWriter out, String label) {
        this.out = out;
        this.label = label;
        show(0);
    }

    void show(double share) {
        int percent = (int) Math.round(100 * share);
        if (percent != shownPercent) {
            shownPercent = percent;
            int filled = percent * CELLS / 100;
            out.print("\r" + label + " [" + "#".repeat(filled) + ".".repeat(CELLS - filled) + "] " + percent + "%");
            out.flush();
        }
    }

    @Override
    public void close() {
        out.println();
    }
}
