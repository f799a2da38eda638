package io.isomarch.plan.list;

/**
 * The operands that change a chain somewhere in a ball when their turn comes. No operand is left out on account of a
 * later one, so every prefix is right by itself, and a change can be folded in from where it stands.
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
