package io.isomarch.benchmarks;

import io.isomarch.clay.Clay;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Locale;
import org.joml.Vector3d;

/**
 * Imports one ribbed ring with more and more triangles, at the same cell:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.ImportBenchmark" "-Dargs=256"}. The argument is its width in
 * cells.
 */
public final class ImportBenchmark {
    private static final int[] TRIANGLES = {10_000, 100_000, 1_000_000};
    private static final int ROUNDS = 3;

    private ImportBenchmark() {}

    /** About 2 across, and coloured. */
    private static final class Ring {
        final float[] positions;
        final float[] colors;
        final int[] triangles;

        Ring(int count) {
            int rows = (int) Math.round(Math.sqrt(count / 5.0));
            int columns = count / (2 * rows);
            positions = new float[3 * rows * columns];
            colors = new float[positions.length];
            triangles = new int[2 * positions.length];
            for (int vertex = 0; vertex < rows * columns; vertex++) {
                int column = vertex / rows;
                double around = 2 * Math.PI * column / columns;
                double across = 2 * Math.PI * (vertex % rows) / rows;
                Vector3d point = new Vector3d(0.27 + 0.03 * Math.sin(9 * around + 3 * across), 0, 0)
                        .rotateZ(across)
                        .add(0.7, 0, 0)
                        .rotateY(around);
                for (int axis = 0; axis < 3; axis++) {
                    positions[3 * vertex + axis] = (float) point.get(axis);
                    colors[3 * vertex + axis] = (float) (0.5 + 0.5 * point.get(axis));
                }
                int above = column * rows + (vertex + 1) % rows;
                int beside = (vertex + rows) % (rows * columns);
                int opposite = (above + rows) % (rows * columns);
                int[] quad = {vertex, beside, opposite, vertex, opposite, above};
                System.arraycopy(quad, 0, triangles, 6 * vertex, 6);
            }
        }

        /** The thread's own time, which other programs do not disturb. */
        double seconds(double cell, boolean isColored) {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long start = threads.getCurrentThreadCpuTime();
            Clay clay = isColored
                    ? Clay.ofMesh(positions, triangles, colors, cell)
                    : Clay.ofMesh(positions, triangles, cell);
            if (clay.bytes() == 0) {
                throw new IllegalStateException("the ring came out empty");
            }
            return 1e-9 * (threads.getCurrentThreadCpuTime() - start);
        }
    }

    public static void main(String[] args) {
        double cell = 2.0 / (args.length > 0 ? Integer.parseInt(args[0]) : 256);
        Ring[] rings = Arrays.stream(TRIANGLES).mapToObj(Ring::new).toArray(Ring[]::new);
        System.out.println("| Triangles | Colours | Seconds | Against a tenth of the triangles |\n|--:|---|--:|--:|");
        for (boolean isColored : new boolean[] {false, true}) {
            double[] least = new double[rings.length];
            Arrays.fill(least, Double.POSITIVE_INFINITY);
            for (int run = 0; run < ROUNDS * rings.length; run++) {
                int i = run % rings.length;
                least[i] = Math.min(least[i], rings[i].seconds(cell, isColored));
            }
            for (int i = 0; i < rings.length; i++) {
                System.out.printf(
                        Locale.ROOT,
                        "| %,d | %s | %.2f | %s |%n",
                        rings[i].triangles.length / 3,
                        isColored ? "yes" : "no",
                        least[i],
                        i == 0 ? "" : String.format(Locale.ROOT, "%.2f", least[i] / least[i - 1]));
            }
        }
    }
}
