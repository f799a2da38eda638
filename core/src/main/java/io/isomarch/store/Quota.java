package io.isomarch.store;

import io.isomarch.shape.sampled.WideBand;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Works out from its statements alone what a file or a message will cost to build, so that one past a limit is refused
 * before anything is built. A writer keeps the same count, and so never writes what could not be read. Only
 * {@link #build} counts later, and for a reader alone.
 */
final class Quota {
    static final int MAX_STATEMENTS = 1 << 24;

    /** The most operators that offsets, warps and the like may have beneath them in all, with shared parts written out. */
    static final int MAX_WORK = 1 << 24;

    /** Whose cost does not depend on how large their first argument is. */
    private static final Set<String> LINKS = Set.of("union", "subtract", "intersect", "material", "place", "unpainted");

    /** Whose bounds are derived as they are read, and what such a search counts as. */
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

    /** Twice what a scene can hold, since it is an estimate, and an offset of an offset derives twice. */
    static final long MAX_DERIVED = 512L << 20;

    private double derived;
    private int statements;
    private long work;
    private long steps;
    private long bytes;

    /** Counts a statement, and returns the size of the value that it defines, given the sizes of its operands. */
    int charge(Statement statement, int[] sizes) {
        if (++statements > MAX_STATEMENTS) {
            throw new LimitException("it has over " + MAX_STATEMENTS + " statements");
        }
        String name = statement.name();
        if (name.equals(Expressions.STEPS)) {
            steps = statement.arguments().size();
            if (IntStream.range(0, (int) steps)
                            .map(i -> statement.arguments().get(i) instanceof List<?> step ? 1 + step.size() : 1)
                            .sum()
                    > Cbor.MAX_ITEMS) {
                throw new LimitException("a formula has over " + Cbor.MAX_ITEMS + " items");
            }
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
        if (work > MAX_WORK) {
            throw new LimitException("its shapes expand to over " + MAX_WORK + " operators");
        }
        return (int) Math.min(size, MAX_WORK);
    }

    /** Builds a value. What an offset derives of a clay cannot be told from statements, so it is counted as it is asked for. */
    void build(Runnable statement) {
        WideBand.metered(
                more -> {
                    derived += more;
                    if (derived > MAX_DERIVED) {
                        throw new LimitException(
                                "the offsets and blends of its clays need at least " + ((long) derived >> 20)
                                        + " MiB of distances, and the limit is " + (MAX_DERIVED >> 20));
                    }
                },
                statement);
    }

    /** Throws if the values so far do not fit this JVM's heap. */
    void requireHeap() {
        requireBytes(bytes);
    }

    static void requireBytes(long least) {
        if (least > Runtime.getRuntime().maxMemory()) {
            throw new LimitException("it needs at least " + (least >> 20) + " MiB, and the heap has "
                    + (Runtime.getRuntime().maxMemory() >> 20));
        }
    }

    /** What passes a limit may be sound, and so is not called damaged. */
    static final class LimitException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        LimitException(String message) {
            super(message);
        }
    }
}
