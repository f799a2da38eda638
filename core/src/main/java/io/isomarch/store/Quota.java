package io.isomarch.store;

import io.isomarch.shape.sampled.BandBudget;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts what one file or message costs to build, against its {@link Limits}. A reader counts the statements before it builds
 * any. A writer keeps the same count, and so never writes what could not be read.
 */
final class Quota {
    /** The calls whose cost does not depend on the size of their first argument. */
    private static final Set<String> LINKS = Set.of("union", "subtract", "intersect", "material", "place", "unpainted");

    /** The calls whose bounds are derived as they are read. Each counts as {@link #WORK_TO_DERIVE} operators. */
    private static final Set<String> DERIVED =
            Set.of("derivedShape", "derivedWarp", "displace", "tile", "variedRepeat", "variedRing");

    private static final int WORK_TO_DERIVE = 2_048;

    // About what each takes on the heap while it is read. A height map's bounds are worked out in arrays of doubles.
    private static final int BYTES_PER_VALUE = 500;
    private static final int BYTES_PER_CHANGE = 250;
    private static final int BYTES_PER_STEP = 60;
    private static final Map<String, Long> GROWTH =
            Map.of("heightMap", 13L, "image", 6L, "outline", 2L, "tube", 8L, "sweep", 40L);

    // An outline is cut into straight edges, and searched for where they cross.
    private static final int BYTES_PER_EDGE = 200;
    private static final int WORK_PER_EDGE = 4;

    private static final long MAX_ID = 1L << 62;

    /** What offsets derive from clay cannot be told from statements, so it is counted by the shapes. */
    final BandBudget bands;

    private final Limits limits;
    private int statements;
    private long work;
    private long steps;
    private long bytes;

    Quota(Limits limits) {
        this.limits = limits;
        bands = new BandBudget(limits.derived(), total -> {
            throw new LimitException("the offsets and blends of its clays need at least " + ((long) total >> 20)
                    + " MiB of distances, and the limit is " + (limits.derived() >> 20));
        });
    }

    /** Counts a statement, and returns the size of the value that it defines, given the sizes of its operands. */
    int charge(Statement statement, int[] sizes) {
        if (++statements > limits.statements()) {
            throw new LimitException("it has over " + limits.statements() + " statements");
        }
        long items = 0;
        for (Object argument : statement.arguments()) {
            items += argument instanceof List<?> inner ? 1 + inner.size() : 1;
        }
        requireItems(items, limits);
        String name = statement.name();
        if (name.equals(Expressions.STEPS)) {
            steps = statement.arguments().size();
            return 0;
        }
        long below = 0;
        for (int size : sizes) {
            below += size;
        }
        // Blocks of samples are shared freely, and know their own sizes.
        long size = SampleCodec.isBlock(name) ? 0 : 1 + below;
        if (Vocabulary.defines(name) && !LINKS.contains(name)) {
            work += below;
        }
        bytes += (Vocabulary.defines(name) ? BYTES_PER_VALUE : BYTES_PER_CHANGE) + BYTES_PER_STEP * steps;
        for (Object argument : statement.arguments()) {
            bytes += argument instanceof byte[] data ? GROWTH.getOrDefault(name, 1L) * data.length : 0;
        }
        bytes += BYTES_PER_EDGE * PathCodec.edges(statement);
        work += steps + WORK_PER_EDGE * PathCodec.edges(statement);
        work += DERIVED.contains(name) ? WORK_TO_DERIVE : 0;
        steps = 0;
        if (work > limits.work()) {
            throw new LimitException("its shapes expand to over " + limits.work() + " operators");
        }
        requireHeap(bytes);
        return (int) Math.min(size, limits.work());
    }

    static void requireItems(long items, Limits limits) {
        if (items > limits.items()) {
            throw new LimitException("a formula or another statement has over " + limits.items() + " items");
        }
    }

    /** Checks the length of the expanded body, or of as much as has been written. */
    void requireBody(long length) {
        if (length > limits.bytes()) {
            throw new LimitException("it takes at least " + length + " bytes, and the limit is " + limits.bytes());
        }
        requireHeap(2 * length);
    }

    private void requireHeap(long least) {
        if (least > limits.heap()) {
            throw new LimitException("reading it needs at least " + (least >> 20) + " MiB, and the heap has "
                    + (limits.heap() >> 20) + "; raise -Xmx");
        }
    }

    /** The count cannot know what else is on the heap, so a reader may still find it full. */
    static LimitException heapIsFull(Throwable cause) {
        LimitException full = new LimitException(
                "the heap has no room to read it; drop the scenes that are no longer needed, or raise -Xmx");
        full.initCause(cause);
        return full;
    }

    /** Checks the id of an object or a value. The limit keeps their sums from overflowing. */
    static long id(long id) {
        if (id < -MAX_ID || id > MAX_ID) {
            throw new LimitException("the id " + id + " is past the limit of 2^62");
        }
        return id;
    }

    /** A file that exceeds a limit may still be valid, so it is reported as too large, and not as damaged. */
    static final class LimitException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        LimitException(String message) {
            super(message);
        }
    }
}
