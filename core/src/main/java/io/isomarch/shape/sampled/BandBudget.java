package io.isomarch.shape.sampled;

import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the {@link WideBand}s of one file or message. A writer counts those that its shapes hold, and a reader those that
 * it is about to derive. Each band counts once, by an estimate that depends on no history, so the two agree.
 */
public final class BandBudget {
    /** Bands are derived deep within the factories of shapes, which have no place for such an argument. */
    private static final ThreadLocal<@Nullable BandBudget> CURRENT = new ThreadLocal<>();

    private record Source(WideBand.Job job, BrickTree solid) {}

    private final double limit;
    private final DoubleConsumer refusal;
    private final Set<Source> counted = new HashSet<>();
    private final Map<Source, WideBand> derived = new HashMap<>();

    /** An estimate costs a pass over the clay, so bands are counted by upper bounds until those come near the limit. */
    private final List<Source> unestimated = new ArrayList<>();

    private double bounded;
    private double estimated;

    /** The refusal is told the bytes once they pass the limit, and must throw. */
    public BandBudget(double limit, DoubleConsumer refusal) {
        this.limit = limit;
        this.refusal = refusal;
    }

    /** Counts the band that this very node holds, if any. */
    public void count(Node node) {
        if (node.operator() instanceof Sculpted clay && clay.isWide()) {
            count(new Source(Sculpted.job(node), Sculpted.samples(node).solid()));
        }
    }

    private void count(Source source) {
        if (counted.add(source)) {
            unestimated.add(source);
            bounded += WideBand.maker().bound(source.job, source.solid);
        }
        if (estimated + bounded > limit) {
            unestimated.forEach(each -> estimated += WideBand.maker().estimate(each.job, each.solid));
            unestimated.clear();
            bounded = 0;
        }
        if (estimated > limit) {
            refusal.accept(estimated);
        }
    }

    /** Runs a task, and counts each band that this thread derives meanwhile. */
    public void run(Runnable task) {
        CURRENT.set(this);
        try {
            task.run();
        } finally {
            CURRENT.remove();
        }
    }

    static WideBand derive(WideBand.Job job, BrickTree solid) {
        BandBudget budget = CURRENT.get();
        return budget == null
                ? WideBand.maker().make(job, solid)
                : budget.derived.computeIfAbsent(new Source(job, solid), budget::derive);
    }

    /** A band that may pass the limit is counted first. Any other is counted once it is made, when that costs nothing. */
    private WideBand derive(Source source) {
        if (estimated + bounded + WideBand.MAX_BYTES > limit) {
            count(source);
        }
        WideBand band = WideBand.maker().make(source.job, source.solid);
        count(source);
        return band;
    }
}
