package io.isomarch.shape.sampled;

import io.isomarch.shape.node.Node;
import java.util.Objects;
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

    /**
     * The floor's upper limit, which is past any range. On so wide a scale its splines are gentle, and their slopes
     * quick to bound.
     */
    public static final float MOST = 24;

    /** The most bytes that one band may be estimated at, which is a clay's own limit. */
    public static final long MAX_BYTES = 192L << 20;

    /** All that a band depends on, but for the clay's samples. The spacing is in the clay's cells, and the reach in spacings. */
    public record Job(@Nullable Node base, double cell, int spacing, int reach) {
        private static final int MAX_REACH = 16;

        /** For a reach in the clay's cells. The spacing is two of them, or more to keep within the greatest reach. */
        public static Job of(@Nullable Node base, double cell, double reach) {
            int spacing = Math.max(2, (int) Math.ceil(reach / MAX_REACH - 1e-6));
            return new Job(base, cell, spacing, (int) Math.ceil(reach / spacing - 1e-6));
        }
    }

    /** Derives bands. That takes the base's compiled code, so it is done in a package above this one. */
    public interface Maker {
        WideBand make(Job job, BrickTree solid);

        /** About how many bytes the band takes. It depends on nothing but the arguments, and costs a pass over the samples. */
        double estimate(Job job, BrickTree solid);

        /** No less than the estimate. It costs nothing for a band that was made lately. */
        double bound(Job job, BrickTree solid);
    }

    private static volatile @Nullable Maker maker;

    /** Must be called before the first clay is made. */
    public static void useMaker(Maker only) {
        maker = only;
    }

    static Maker maker() {
        return Objects.requireNonNull(maker);
    }

    /** The greatest distance that it holds. It passes the reach by more than the coarse levels overstate. */
    public static float range(int reach) {
        return 1.35f * reach + 2;
    }

    /**
     * Maps a value to a brick's coefficient. A missing leaf reads as the first limit, and the other end of the band as
     * the second.
     */
    public static float coefficient(float value, float missing, float opposite) {
        return Brick.BAND * (1 - 2 * (value - missing) / (opposite - missing));
    }
}
