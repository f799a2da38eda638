package io.isomarch.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The planes that rays meet by formula, which are kept out of the index. Those that cast shadows come first. */
final class PlaneList {
    private static final Comparator<Part> CASTERS_FIRST = (a, b) -> Boolean.compare(b.castsShadows, a.castsShadows);

    final List<Part> listed = new ArrayList<>();
    /** The planes past the limit, which are marched until there is room. */
    private final Set<Part> waiting = new LinkedHashSet<>();

    /** Takes a visible part that has changed, and tells whether it is now listed. */
    boolean offer(Part part) {
        if (!part.isPlane()) {
            remove(part);
        } else if (!listed.contains(part) && listed.size() < Plan.MAX_PLANES) {
            listed.add(part);
            waiting.remove(part);
        } else if (!listed.contains(part)) {
            waiting.add(part);
        }
        return listed.contains(part);
    }

    void remove(Part part) {
        waiting.remove(part);
        if (listed.remove(part) && !waiting.isEmpty()) {
            waiting.forEach(Part::invalidate);
        }
    }

    void sort() {
        listed.sort(CASTERS_FIRST);
    }

    int casterCount() {
        int count = 0;
        while (count < listed.size() && listed.get(count).castsShadows) {
            count++;
        }
        return count;
    }
}
