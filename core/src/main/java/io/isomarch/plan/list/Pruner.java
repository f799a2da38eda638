package io.isomarch.plan.list;

import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Interval;
import io.isomarch.plan.row.Instance;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lifted;
import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds the operands of a list that can change its value anywhere in a ball. Leaving the others out changes nothing,
 * not even far from the surface, and never reorders a blend.
 */
final class Pruner {
    /** The room that a moving operand's limits get in a forward list, as a share of the ball's radius. */
    private static final double ROOM_TO_MOVE = 0.125;

    private static final int NONE = Integer.MAX_VALUE;

    /** The kept positions lie in this array, from {@link #first} to {@link #end}. */
    int[] kept = new int[64];

    int first;
    int end;
    /** Limits on the list's field and distance over the ball. */
    double low;

    double high;

    /** Whether the last {@link #follow} altered the list, and did not only find operands within their former limits. */
    boolean altered;

    private final Evaluator evaluator;
    private final boolean leavesRoom;
    private final ChainIntervals scratch = new ChainIntervals();
    private final ChainIntervals newLimits = new ChainIntervals();
    /** Whether the last {@link #follow} left its whole list in {@link #scratch}. */
    private boolean followedAll;

    private final Tilt tilt = new Tilt();
    private final Entries sifted = new Entries();
    private final Entries extended = new Entries();
    private double x;
    private double y;
    private double z;
    private double radius;
    /** Limits on the field and steps of the operand at hand, times its sign. */
    private double least;

    private double most;

    /**
     * Without {@code leavesRoom} it ignores allowances for motion, and so writes to no operand and may run on any
     * thread.
     */
    Pruner(Evaluator evaluator, boolean leavesRoom) {
        this.leavesRoom = leavesRoom;
        this.evaluator = evaluator;
    }

    void aim(double centreX, double centreY, double centreZ, double ballRadius) {
        x = centreX;
        y = centreY;
        z = centreZ;
        radius = ballRadius;
    }

    /**
     * Whether a cell's list can change when the operands from a position on are replaced, at the cost of those
     * alone.
     */
    boolean dependsOnTail(List<Operand> operands, Entries candidates, int tail, TreeCell cell) {
        boolean depends = cell.entries.size() > 0 && cell.entries.get(cell.entries.size() - 1) >= tail;
        for (int i = candidates.size() - 1; !depends && i >= 0 && candidates.get(i) >= tail; i--) {
            Operand operand = operands.get(candidates.get(i));
            enclose(operand);
            depends = least - operand.width < (operand.cuts ? -cell.low : cell.high);
        }
        return depends;
    }

    void prune(List<Operand> operands, Entries candidates) {
        scratch.begin(candidates);
        for (int i = 0; i < candidates.size(); i++) {
            enclose(operands.get(candidates.get(i)));
            scratch.enclose(i, least, most);
        }
        foldAndDrop(operands);
    }

    /**
     * Prunes a cube's entries further by a {@link Tilt}. The result serves until the next call, and {@link #low} and
     * {@link #high} mean nothing afterwards.
     *
     * @param seesEveryMove whether this is done again after any change in one of those operands
     */
    Entries sift(List<Operand> operands, Entries entries, boolean seesEveryMove) {
        if (!tilt.aim(operands, entries, seesEveryMove, x, y, z, radius)) {
            return entries;
        }
        scratch.begin(entries);
        for (int i = 0; i < entries.size(); i++) {
            Operand operand = operands.get(entries.get(i));
            if (tilt.knows(i)) {
                double swing = tilt.swing(operand, i);
                double value = tilt.distance(i) - operand.radius;
                takeLimits(operand, value - swing, value + swing + tilt.bulge(i));
                scratch.enclose(i, least, most);
            } else {
                scratch.enclose(i, -Far.ENDLESS, Far.ENDLESS);
            }
        }
        foldAndDrop(operands);
        sifted.set(kept, first, end);
        return sifted;
    }

    /** Evaluating all the operands before this lets the processor overlap them, with no branch to wait for. */
    private void foldAndDrop(List<Operand> operands) {
        double below = Far.ENDLESS;
        double above = Far.ENDLESS;
        int count = 0;
        for (int i = 0; i < scratch.size(); i++) {
            Operand operand = operands.get(scratch.positions.get(i));
            if (scratch.least(i) - operand.width < (operand.cuts ? -below : above)) {
                below = operand.joinLow(below, operand.cuts ? scratch.most(i) : scratch.least(i), evaluator);
                above = operand.joinHigh(above, operand.cuts ? scratch.least(i) : scratch.most(i), evaluator);
                scratch.keep(i, count++, below, above);
            }
        }
        scratch.positions.truncate(count);
        low = below;
        high = above;
        dropOverridden(operands, scratch);
    }

    /** Prunes the list that it has just followed. Keeping all its limits spares evaluations if it changes again soon. */
    void prune(List<Operand> operands, ForwardList list, boolean keepsLimits) {
        ChainIntervals limits = list.limits;
        if (limits.size() == list.size()) {
            dropOverridden(operands, limits);
            return;
        }
        if (!followedAll) {
            scratch.positions.clear();
            low = Far.ENDLESS;
            high = Far.ENDLESS;
            for (int i = 0, known = 0; i < list.size(); i++) {
                Operand operand = operands.get(list.positions.get(i));
                boolean isKnown = known < limits.size() && limits.positions.get(known) == operand.position;
                encloseOrRecall(operand, isKnown, limits, known);
                if (isKnown) {
                    low = limits.lowAfter(++known);
                    high = limits.highAfter(known);
                }
                scratch.add(operand.position, least, most, low, high);
            }
        }
        if (keepsLimits) {
            limits.replace(0, limits.size(), scratch);
        }
        dropOverridden(operands, scratch);
    }

    /** Prunes a cell's own entries with the candidates from a position on, which must all be new to it. */
    void extend(List<Operand> operands, Entries entries, Entries candidates, int tail) {
        extended.replace(0, extended.size(), entries);
        for (int i = candidates.countBefore(tail); i < candidates.size(); i++) {
            extended.add(candidates.get(i));
        }
        prune(operands, extended);
    }

    /**
     * Brings a forward list up to date with its candidates.
     *
     * @param changed the positions that have changed, come or gone among the candidates, or null to look at them all
     * @param affected receives the same for this list
     */
    void follow(
            List<Operand> operands, Entries candidates, @Nullable Entries changed, ForwardList list, Entries affected) {
        affected.clear();
        altered = false;
        followedAll = changed == null;
        if (changed == null) {
            refold(operands, candidates, 0, true, list, affected);
            return;
        }
        for (int i = 0, done = -1; i < changed.size(); i++) {
            if (changed.get(i) > done) {
                done = refold(operands, candidates, changed.get(i), false, list, affected);
            }
        }
    }

    /**
     * Folds anew from a position on, until the chain's limits are what they were, since the rest then stands. Returns
     * the last position that it looked at.
     */
    private int refold(
            List<Operand> operands,
            Entries candidates,
            int start,
            boolean toTheEnd,
            ForwardList list,
            Entries affected) {
        ChainIntervals limits = list.limits;
        int from = list.positions.countBefore(start);
        int old = from;
        int firstKnown = limits.positions.countBefore(start);
        int known = firstKnown;
        int next = candidates.countBefore(start);
        low = limits.lowAfter(known);
        high = limits.highAfter(known);
        scratch.positions.clear();
        newLimits.positions.clear();
        int position;
        do {
            int oldPosition = old < list.size() ? list.positions.get(old) : NONE;
            int nextPosition = next < candidates.size() ? candidates.get(next) : NONE;
            position = Math.min(oldPosition, nextPosition);
            if (position == NONE) {
                break;
            }
            boolean was = oldPosition == position;
            boolean isKnown = known < limits.size() && limits.positions.get(known) == position;
            boolean is = false;
            if (nextPosition == position) {
                Operand operand = operands.get(position);
                encloseOrRecall(operand, isKnown && !operand.changed, limits, known);
                if (was && operand.changed && !toTheEnd) {
                    leaveRoom(isKnown ? limits.least(known) : Double.NaN, isKnown ? limits.most(known) : Double.NaN);
                }
                double lowBefore = low;
                double highBefore = high;
                is = join(operand);
                if (is && ((was && !toTheEnd) || low != lowBefore || high != highBefore)) {
                    newLimits.add(position, least, most, low, high);
                }
                next++;
            }
            if (was != is || (is && operands.get(position).changed)) {
                affected.add(position);
                altered |= was != is
                        || !isKnown
                        || least != limits.least(known)
                        || most != limits.most(known)
                        || operands.get(position).rejoined;
            }
            old += was ? 1 : 0;
            known += isKnown ? 1 : 0;
        } while (toTheEnd || low != limits.lowAfter(known) || high != limits.highAfter(known));
        list.positions.replace(from, old, scratch.positions);
        limits.replace(firstKnown, known, newLimits);
        return position;
    }

    private void encloseOrRecall(Operand operand, boolean recalls, ChainIntervals limits, int index) {
        if (recalls) {
            least = limits.least(index);
            most = limits.most(index);
        } else {
            enclose(operand);
        }
    }

    /**
     * Pads a moving operand's limits, or keeps the former ones (NaN if none) while they fit, so that small moves change
     * no cell.
     */
    private void leaveRoom(double formerLeast, double formerMost) {
        double room = ROOM_TO_MOVE * radius;
        least = least >= formerLeast && least <= formerLeast + 2 * room ? formerLeast : least - room;
        most = most <= formerMost && most >= formerMost - 2 * room ? formerMost : most + room;
    }

    /** Folds the current operand's interval into the chain's, unless it cannot change the result. */
    private boolean join(Operand operand) {
        if (least - operand.width >= (operand.cuts ? -low : high)) {
            return false;
        }
        // These are Combine's low and high folds, which also bound its steps and any narrower blend.
        low = operand.joinLow(low, operand.cuts ? most : least, evaluator);
        high = operand.joinHigh(high, operand.cuts ? least : most, evaluator);
        scratch.add(operand.position, least, most, low, high);
        return true;
    }

    private void enclose(Operand operand) {
        if (operand.isSphere && !(leavesRoom && operand.hasRoom())) {
            double distance = evaluator.sphere(operand, x, y, z);
            takeLimits(operand, distance - radius, distance + radius);
            return;
        }
        Vector3dc anchor = operand.anchor();
        MotionMargin margin = leavesRoom ? operand.margin : null;
        if (leavesRoom && operand.sweep != null) {
            Interval limits = operand.sweep.over(x, y, z, radius);
            takeLimits(operand, limits.low(), limits.high());
        } else if (margin != null) {
            // Moving the operand to the centre of its ball is moving the point the other way.
            enclose(
                    operand,
                    x - anchor.x() + margin.offset.x,
                    y - anchor.y() + margin.offset.y,
                    z - anchor.z() + margin.offset.z,
                    radius + margin.radius);
        } else {
            enclose(operand, x - anchor.x(), y - anchor.y(), z - anchor.z(), radius);
        }
    }

    private void enclose(Operand operand, double px, double py, double pz, double reach) {
        Instance instance = operand.instance;
        if (instance.kind().grade() == Grade.UNIT) {
            double distance = evaluator.distance(instance, px, py, pz, Far.ENDLESS);
            if (operand.isPatch) {
                distance -= distance < 0 ? 0 : Lifted.LIFT;
                takeLimits(operand, Lifted.field(distance - reach), Lifted.field(distance + reach));
            } else {
                takeLimits(operand, distance - reach, distance + reach);
            }
            return;
        }
        double field = evaluator.bound(instance, px, py, pz);
        double distance = evaluator.step();
        double swing = instance.kind().grade() == Grade.STEEP ? instance.slope() * reach : Far.ENDLESS;
        // The field has the distance's sign, and at least its magnitude.
        takeLimits(
                operand,
                distance > reach ? distance - reach : Math.min(distance - reach, field - swing),
                distance < -reach ? distance + reach : Math.max(distance + reach, field + swing));
    }

    private void takeLimits(Operand operand, double below, double above) {
        least = operand.sign > 0 ? below : -above;
        most = operand.sign > 0 ? above : -below;
    }

    /**
     * Walks back from the end with the range outside which the chain so far makes no difference: a later union wins
     * above the ceiling, and a later cut below the depth. Each blend on the way widens the range, up to
     * {@link Operand#reach}. Only cuts are dropped for the depth, since a cut face shows the material of the unions
     * before it.
     */
    private void dropOverridden(List<Operand> operands, ChainIntervals list) {
        if (list.size() > kept.length) {
            kept = new int[2 * list.size()];
        }
        double ceiling = Double.POSITIVE_INFINITY;
        double depth = Double.POSITIVE_INFINITY;
        double leastUnion = Double.POSITIVE_INFINITY;
        double leastCut = Double.POSITIVE_INFINITY;
        double reach = 0;
        end = list.size();
        first = end;
        for (int i = end - 1; i >= 0 && list.lowAfter(i + 1) < ceiling; i--) {
            Operand operand = operands.get(list.positions.get(i));
            if (list.least(i) - operand.width >= (operand.cuts ? depth : ceiling)) {
                continue;
            }
            kept[--first] = operand.position;
            reach = Math.max(reach, operand.reach());
            if (operand.cuts) {
                leastCut = Math.min(leastCut, list.most(i));
                depth = Math.min(limitBefore(operand, list, i, depth), leastCut + reach);
            } else {
                leastUnion = Math.min(leastUnion, list.most(i));
                ceiling = Math.min(limitBefore(operand, list, i, ceiling), leastUnion + reach);
            }
        }
    }

    /** The ceiling or the depth before an operand, from that after it. */
    private static double limitBefore(Operand operand, ChainIntervals list, int index, double after) {
        return Math.min(
                list.most(index) + operand.width,
                after + operand.seam.margin(list.least(index) - after, operand.width));
    }
}
