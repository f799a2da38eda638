package io.isomarch.plan.list;

/**
 * A cell's list after the forward pass of pruning alone: the operands that can change the chain before them. None is
 * dropped for a later one, so every prefix is valid by itself, and an update can resume at the position that changed.
 */
final class ForwardList {
    final Entries positions = new Entries();
    /**
     * The limits for some of them: each that alters the chain's limits, which few do, and those that have moved or lie
     * in the way of one that has. The others are evaluated again when needed, since their limits would be most of a
     * plan's memory.
     */
    final ChainIntervals limits = new ChainIntervals();

    /** How long the edit list was when overridden operands were last dropped from the cell's entries. */
    int prunedAt;

    int size() {
        return positions.size();
    }

    /** Limits on the whole chain. */
    double low() {
        return limits.lowAfter(limits.size());
    }

    double high() {
        return limits.highAfter(limits.size());
    }
}
