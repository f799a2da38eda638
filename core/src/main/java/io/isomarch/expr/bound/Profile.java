package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Ranges;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Bounds the derivative of a step that reads the point's first coordinate alone, for all values of the parameters. */
final class Profile {
    /** {@link #slopes} holds within this distance of 0. */
    static final double REACH = 1e16;

    private static final int WORK = 20_000;
    private static final double TOLERANCE = 1e-3;

    /** Bisection never ends at a crease. A piece this narrow, relative to its position, is dropped as rounding error. */
    private static final double NEGLIGIBLE = 1e-14;

    /** The radii are cut evenly by their logarithm, within this many octaves of 1. */
    private static final int OCTAVES = 12;

    private static final int RINGS_PER_OCTAVE = 6;
    private static final int PIECES_PER_RING = 3;

    private record Ring(Interval radii, Interval values, double slope) {}

    private final Jets jets;
    private final Interval[] box;
    private final List<Ring> rings = new ArrayList<>();
    private @Nullable Interval slopes;

    Profile(FlatFormula formula, int function) {
        jets = new Jets(formula, List.of(function), Map.of());
        box = Stream.concat(
                        Collections.nCopies(FlatFormula.AXES, Interval.of(0)).stream(),
                        formula.leaves.stream().map(Ranges::ofLeaf))
                .toArray(Interval[]::new);
    }

    private Interval slopesIn(Interval range) {
        box[0] = range;
        return jets.slope(box) < Double.POSITIVE_INFINITY ? jets.partial(0) : Interval.ANY;
    }

    /** Encloses the derivative. */
    Interval slopes() {
        slopes = slopes != null ? slopes : search();
        return slopes;
    }

    private Interval search() {
        Queue<Interval> open = new ArrayDeque<>(List.of(new Interval(-REACH, 0), new Interval(0, REACH)));
        Interval seen = slopesIn(Interval.of(REACH));
        Interval all = seen;
        for (int work = 0; !open.isEmpty(); work += 2 * jets.size()) {
            Interval range = open.remove();
            Interval own = slopesIn(range);
            seen = seen.hull(slopesIn(Interval.of(Supremum.between(range, Supremum.SAMPLED))));
            if (work > WORK || (own.low() >= seen.low() - TOLERANCE && own.high() <= seen.high() + TOLERANCE)) {
                all = all.hull(own);
            } else if (range.width() * own.magnitude() >= NEGLIGIBLE * range.magnitude()) {
                double middle = Supremum.between(range, 0.5);
                open.add(new Interval(range.low(), middle));
                open.add(new Interval(middle, range.high()));
            }
        }
        return all;
    }

    /** No less than the size of the derivative, where the coordinate, which is not negative, and the value lie in ranges. */
    double steepest(Interval radii, Interval values) {
        if (rings.isEmpty()) {
            tabulate();
        }
        double steepest = 0;
        for (Ring ring : rings) {
            if (ring.slope > steepest && overlap(ring.radii, radii) && overlap(ring.values, values)) {
                steepest = ring.slope;
            }
        }
        return steepest;
    }

    private static boolean overlap(Interval a, Interval b) {
        return !(a.high() < b.low() || b.high() < a.low());
    }

    private void tabulate() {
        int last = OCTAVES * RINGS_PER_OCTAVE * PIECES_PER_RING;
        rings.add(ring(0, edge(-last)));
        for (int first = -last; first < last; first += PIECES_PER_RING) {
            Ring whole = ring(edge(first), edge(first + 1));
            for (int i = first + 1; i < first + PIECES_PER_RING; i++) {
                Ring next = ring(edge(i), edge(i + 1));
                whole = new Ring(
                        whole.radii.hull(next.radii),
                        whole.values.hull(next.values),
                        Math.max(whole.slope, next.slope));
            }
            rings.add(whole);
        }
        // Far out the rings grow fourfold. A single ring would give a decaying wave its greatest slope at every
        // distance.
        for (double from = edge(last); from < REACH; from *= 4) {
            rings.add(ring(from, 4 * from < REACH ? 4 * from : Double.POSITIVE_INFINITY));
        }
    }

    private static double edge(int piece) {
        return Math.pow(2, (double) piece / (RINGS_PER_OCTAVE * PIECES_PER_RING));
    }

    private Ring ring(double from, double to) {
        Interval radii = new Interval(from, to);
        double slope = slopesIn(radii).magnitude();
        return new Ring(radii, jets.value(box), slope);
    }
}
