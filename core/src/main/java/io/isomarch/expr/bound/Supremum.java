package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToDoubleFunction;

/**
 * Bounds the greatest value of a function over a box, by branch and bound. The bound holds wherever the search stops, so
 * its budget decides only how tight it is.
 *
 * @param objective gives no less than the greatest value over any box
 * @param dimensions those that the objective reads
 * @param floor no lower bound is of any use
 * @param tolerance how near to a value that is attained the bound should come, as a share of the greater of that and the scale
 */
record Supremum(
        ToDoubleFunction<Interval[]> objective,
        List<Integer> dimensions,
        double floor,
        double scale,
        double tolerance) {
    /** A wider range is bisected on a logarithmic scale, since most formulas have their features near the origin. */
    private static final double VAST = 1e6;

    private static final int MAX_HALVINGS = 36;

    /** How many dimensions are tried for each cut. */
    private static final int CANDIDATES = 5;

    /** A bound that is this many times any value that has been seen is still worth working on, though it has stalled. */
    private static final double LOOSE = 4;

    /** Where a piece is sampled. It is off the middle, where symmetric formulas have their creases. */
    static final double SAMPLED = 0.4631;

    /** A part of the box, and how often it has been halved along each dimension. */
    @SuppressWarnings("ArrayRecordComponent")
    record Piece(Interval[] box, int[] halvings, double bound, int serial) {}

    /** The piece with the highest bound when the search stops, and the highest value that it has seen at a point. */
    record Result(Piece top, double attained) {}

    Result over(Interval[] whole, int evaluations) {
        // Of equal pieces the newest comes first, so the search closes in on one place of infinite slope.
        Queue<Piece> pieces = new PriorityQueue<>(Comparator.comparingDouble(Piece::bound)
                .thenComparingInt(Piece::serial)
                .reversed());
        pieces.add(new Piece(whole, new int[whole.length], objective.applyAsDouble(whole), 0));
        double attained = Double.NEGATIVE_INFINITY;
        double earlier = Double.POSITIVE_INFINITY;
        int cost = 3 + Math.min(CANDIDATES, dimensions.size());
        for (int cuts = 1; ; cuts++) {
            Piece top = pieces.remove();
            boolean finite = top.bound < Double.POSITIVE_INFINITY;
            if (top.bound <= floor || cuts * cost > evaluations * (finite ? 1 : 4)) {
                return new Result(top, attained);
            }
            // Stop once the bound has stalled: over the many periods of a wave, no number of cuts would lower it.
            if (finite && cuts >= 64 && Integer.bitCount(cuts) == 1) {
                if (cuts >= 256
                        && isNear(earlier, top.bound)
                        && top.bound < LOOSE * Math.max(Math.abs(attained), scale)) {
                    return new Result(top, attained);
                }
                earlier = top.bound;
            }
            double sample = objective.applyAsDouble(sample(top.box));
            attained = sample > attained && sample < Double.POSITIVE_INFINITY ? sample : attained;
            List<Piece> halves = isNear(top.bound, attained) ? List.of() : halves(top, cuts);
            if (halves.isEmpty()) {
                return new Result(top, attained);
            }
            pieces.addAll(halves);
        }
    }

    private boolean isNear(double higher, double lower) {
        return Double.isFinite(lower) && higher - lower <= tolerance * Math.max(Math.abs(lower), scale);
    }

    private static Interval[] sample(Interval[] box) {
        return Arrays.stream(box)
                .map(range -> Interval.of(between(range, SAMPLED)))
                .toArray(Interval[]::new);
    }

    static double between(Interval range, double share) {
        if (range.width() < VAST) {
            return range.low() + share * range.width();
        }
        return Math.max(
                range.low(), Math.min(range.high(), Math.sinh(Op.mix(asinh(range.low()), asinh(range.high()), share))));
    }

    private static double asinh(double x) {
        return Math.copySign(Math.log(Math.abs(x) + Math.hypot(x, 1)), x);
    }

    /**
     * Along the dimension whose width adds most to the bound, which shows when it is pinned to one value. Judging by the halves
     * themselves would never cut one that needs several cuts to gain anything. Each cut counts against a dimension, so that a wave,
     * which no cut narrows, does not take them all.
     */
    private List<Piece> halves(Piece piece, int cuts) {
        List<Integer> candidates = dimensions.stream()
                .filter(dimension -> piece.halvings[dimension] < MAX_HALVINGS && piece.box[dimension].width() > 0)
                .sorted(Comparator.comparingInt(dimension -> piece.halvings[dimension]))
                .limit(CANDIDATES)
                .toList();
        if (candidates.isEmpty()) {
            return List.of();
        }
        int best = candidates.get(0);
        double most = 0;
        for (int dimension : candidates.size() > 1 ? candidates : List.<Integer>of()) {
            Interval pinned = Interval.of(between(piece.box[dimension], SAMPLED));
            double gain = gain(piece.bound, objective.applyAsDouble(with(piece.box, dimension, pinned)));
            double score = gain / (4 + piece.halvings[dimension]);
            best = score > most ? dimension : best;
            most = Math.max(most, score);
        }
        Interval range = piece.box[best];
        double middle = between(range, 0.5);
        boolean lowerIsNearer = middle > 0;
        return List.of(
                part(piece, best, new Interval(range.low(), middle), 2 * cuts + (lowerIsNearer ? 1 : 0)),
                part(piece, best, new Interval(middle, range.high()), 2 * cuts + (lowerIsNearer ? 0 : 1)));
    }

    /** From 0 to 1. */
    private double gain(double bound, double lower) {
        return lower >= bound
                ? 0
                : Math.min(1, (bound - lower) / Math.min(Math.max(Math.abs(bound), scale), Double.MAX_VALUE));
    }

    private Piece part(Piece piece, int dimension, Interval range, int serial) {
        Interval[] box = with(piece.box, dimension, range);
        int[] halvings = piece.halvings.clone();
        halvings[dimension]++;
        return new Piece(box, halvings, Math.min(piece.bound, objective.applyAsDouble(box)), serial);
    }

    static Interval[] with(Interval[] box, int dimension, Interval range) {
        Interval[] other = box.clone();
        other[dimension] = range;
        return other;
    }
}
