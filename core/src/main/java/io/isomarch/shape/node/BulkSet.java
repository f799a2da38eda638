package io.isomarch.shape.node;

import io.isomarch.expr.graph.BulkData;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The bulk data that a shape holds. A few are listed, so that the links of a chain share one set. Past that a set only
 * points to its two parts, since copying it at every link would be quadratic.
 */
final class BulkSet {
    static final BulkSet NONE = new BulkSet(Set.of(), List.of());

    private static final int FEW = 16;

    private final Set<BulkData> listed;
    private final List<BulkSet> parts;

    private BulkSet(Set<BulkData> listed, List<BulkSet> parts) {
        this.listed = listed;
        this.parts = parts;
    }

    static BulkSet of(BulkData data) {
        return new BulkSet(Set.of(data), List.of());
    }

    boolean isEmpty() {
        return equals(NONE);
    }

    BulkSet union(BulkSet other) {
        if (isEmpty() || equals(other)) {
            return other;
        } else if (other.parts.isEmpty() && listed.containsAll(other.listed)) {
            return this;
        } else if (parts.isEmpty() && other.parts.isEmpty() && listed.size() + other.listed.size() <= FEW) {
            return new BulkSet(
                    Stream.concat(listed.stream(), other.listed.stream()).collect(Collectors.toSet()), parts);
        }
        return new BulkSet(other.listed, List.of(this, other));
    }

    Set<BulkData> all() {
        if (parts.isEmpty()) {
            return listed;
        }
        Set<BulkData> all = new HashSet<>();
        Set<BulkSet> seen = new HashSet<>();
        for (Deque<BulkSet> open = new ArrayDeque<>(parts); !open.isEmpty(); ) {
            BulkSet set = open.pop();
            if (seen.add(set)) {
                all.addAll(set.listed);
                open.addAll(set.parts);
            }
        }
        return all;
    }
}
