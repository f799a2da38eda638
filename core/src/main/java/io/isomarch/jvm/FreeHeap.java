package io.isomarch.jvm;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out how much can still be allocated. The runtime's own figure counts garbage as used, so where it is too low the
 * memory is claimed in blocks, and the JVM collects as it would for the real thing. The blocks are held by a soft reference,
 * which the JVM clears before any thread runs out of memory.
 */
public final class FreeHeap {
    private static final int BLOCK = 1 << 16;

    private FreeHeap() {}

    /** The job is valid, and would succeed with a larger heap. */
    public static final class FullException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        private FullException(String message) {
            super(message);
        }
    }

    /** Refuses a job that needs more than is free. */
    public static void require(long bytes, String job, String remedy) {
        long free = upTo(bytes < Runtime.getRuntime().maxMemory() ? (double) bytes : 0);
        if (free < bytes) {
            throw new FullException(job + " would need about " + (bytes >> 20) + " MiB of the heap, which has "
                    + (free >> 20) + " MiB free; " + remedy + ", or raise -Xmx");
        }
    }

    /** The free bytes. It stops looking for more once it has found as many as are wanted. */
    public static long upTo(double wanted) {
        SoftReference<List<byte[]>> blocks = new SoftReference<>(new ArrayList<>((int) (wanted / BLOCK)));
        long claimed = 0;
        while (claimed + reported() < wanted && keep(new byte[BLOCK], blocks)) {
            claimed += BLOCK;
        }
        // If the blocks are gone, the heap ran full and was collected, so the runtime's figure is now true.
        return blocks.refersTo(null) ? reported() : Math.max(reported(), (long) Math.ceil(wanted));
    }

    /** A method of its own, so that nothing holds the list strongly while the next block is allocated. */
    private static boolean keep(byte[] block, SoftReference<List<byte[]>> blocks) {
        List<byte[]> list = blocks.get();
        return list != null && list.add(block);
    }

    private static long reported() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
