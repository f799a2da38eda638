package io.isomarch.shape.sampled;

import io.isomarch.shape.node.Node;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A clay's true distances as far out as an offset or a blend reads them. The coarse levels serve rays, but their cells are
 * half as long as the distance, so they round off the middle of a hollow. These are derived when they are asked for, and
 * are never stored.
 *
 * <p>Each tree has only leaves, on a lattice of its own. Their lengths are in its cells.
 *
 * @param spacing that lattice's cell
 * @param reach how far out the distances are needed; at most 16
 * @param toSamples the distance to the sampled surface, up to the {@link #range}
 * @param floor holds the size of the base's field from below, and the ceiling from above. Near the region both are the
 *     distance to what is left of the base's surface. Further off they blend into that field, and then part, to
 *     {@link #LEAST} and to the range.
 */
public record WideBand(double spacing, int reach, BrickTree toSamples, BrickTree floor, BrickTree ceiling) {
    /** The floor on the base's surface, and where it has no leaf. */
    public static final float LEAST = -1;

    /** The floor's other limit, past any range. On that scale its splines are gentle, and their slopes quick to bound. */
    public static final float MOST = 24;

    /** Derives bands. That takes the base's compiled code, so it is done in a package above this one. */
    public interface Maker {
        /** For a reach in the clay's own cells. */
        WideBand make(@Nullable Node base, double cell, BrickTree solid, double reach);
    }

    private static volatile @Nullable Maker maker;

    /** Bands are derived deep within the factories of shapes, which have no place for such an argument. */
    private static final ThreadLocal<@Nullable DoubleConsumer> METER = new ThreadLocal<>();

    /** This comes before the first clay is made. */
    public static void useMaker(Maker only) {
        maker = only;
    }

    /** Runs a job, and tells a meter the bytes of each band that this thread is about to derive. The meter may throw. */
    public static void metered(DoubleConsumer meter, Runnable job) {
        DoubleConsumer outer = METER.get();
        METER.set(meter);
        try {
            job.run();
        } finally {
            METER.set(outer);
        }
    }

    /** A maker calls this before its work. */
    public static void charge(double bytes) {
        DoubleConsumer meter = METER.get();
        if (meter != null) {
            meter.accept(bytes);
        }
    }

    static WideBand of(@Nullable Node base, double cell, BrickTree solid, double reach) {
        return Objects.requireNonNull(maker).make(base, cell, solid, reach);
    }

    /** The greatest distance that it holds. It passes the reach by more than the coarse levels overstate. */
    public static float range(int reach) {
        return 1.35f * reach + 2;
    }

    /** The coefficient for a value. A leaf that is missing has the first limit all over. */
    public static float coefficient(float value, float missing, float opposite) {
        return Brick.BAND * (1 - 2 * (value - missing) / (opposite - missing));
    }
}
