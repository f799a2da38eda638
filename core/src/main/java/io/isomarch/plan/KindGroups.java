package io.isomarch.plan;

import io.isomarch.plan.kind.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3d;

/**
 * Deals a plan's kinds into groups, once there are many. A kind never leaves its group, and a new one joins only the
 * last, so it changes the code of no other. The first group has the planes.
 */
final class KindGroups {
    /** A heavier group stalls longer for one more kind. Lighter ones are more programs to compile and to switch. */
    private static final int MAX_GROUP_WEIGHT = 100;

    /** A group draws every part in view, even a hidden one. With more parts than this for each kind, the index is faster. */
    private static final int MAX_PARTS_PER_KIND = 5;

    /** So few parts cost little either way. */
    private static final int FEW_PARTS = 48;

    private final Plan plan;
    private final List<KindGroup> groups = new ArrayList<>();
    private final Map<Kind, KindGroup> byKind = new HashMap<>();
    private final List<Part> changed = new ArrayList<>();
    private final Vector3d anchor = new Vector3d();
    private int codeVersion = -1;
    private boolean pay;

    KindGroups(Plan plan) {
        this.plan = plan;
    }

    List<KindGroup> all() {
        return groups;
    }

    boolean pay() {
        return pay;
    }

    /** Notes a part that has changed or gone, for the next commit. */
    void touch(Part part) {
        if (!groups.isEmpty()) {
            changed.add(part);
        }
    }

    /** After the index has been committed. Only a change of code alters {@link #pay}, so that no other compiles. */
    void commit(int leastWeight) {
        if (codeVersion != plan.codeVersion()) {
            codeVersion = plan.codeVersion();
            pay = wouldPay(leastWeight);
            if (groups.isEmpty() && pay) {
                groups.add(new KindGroup(plan.heap(), plan.bvh(), 0));
                changed.addAll(plan.parts());
            }
            if (!groups.isEmpty()) {
                deal();
            }
        }
        // A part that is moved into a freed slot joins the list, and is placed already.
        for (int i = 0; i < changed.size(); i++) {
            place(changed.get(i));
        }
        for (int i = 0; i < changed.size(); i++) {
            KindGroup group = changed.get(i).group;
            if (group != null) {
                group.write(changed.get(i));
            }
        }
        changed.clear();
        if (!anchor.equals(plan.bvh().anchor())) {
            anchor.set(plan.bvh().anchor());
            groups.forEach(KindGroup::writeAll);
        }
    }

    /**
     * Whether there is so much code in use beside the heaviest kind's, which no group could shed, and no crowd. Kinds that are
     * only prepared do not count, since a crowd of them may be coming, and hidden parts do. Groups that pay already get
     * some slack, so that a scene near a limit does not change paths again and again.
     */
    boolean wouldPay(int leastWeight) {
        IntSummaryStatistics weights = plan.objects().kinds().stream()
                .filter(Kind::hasInstances)
                .mapToInt(Kind::weight)
                .summaryStatistics();
        int slack = pay ? 2 : 1;
        if (plan.objects().isTooHeavy()) {
            return plan.objects().weight() >= leastWeight;
        }
        return (weights.getSum() - Math.max(0, weights.getMax())) * slack >= leastWeight
                && plan.parts().size() - plan.planes().size()
                        <= Math.max(FEW_PARTS, MAX_PARTS_PER_KIND * weights.getCount()) * slack;
    }

    private void deal() {
        Set<Kind> present = new HashSet<>(plan.objects().kinds());
        byKind.keySet().retainAll(present);
        for (KindGroup group : groups) {
            if (group.kinds.retainAll(present)) {
                group.changedAt(codeVersion);
            }
        }
        List<KindGroup> emptied =
                groups.stream().skip(1).filter(group -> group.kinds.isEmpty()).toList();
        emptied.forEach(KindGroup::free);
        groups.removeAll(emptied);
        List<Kind> added = plan.objects().kinds().stream()
                .filter(kind -> !byKind.containsKey(kind))
                .toList();
        for (Kind kind : added) {
            KindGroup group = groups.get(kind.isPlane() ? 0 : groups.size() - 1);
            if (!kind.isPlane() && (groups.size() == 1 || group.weight() + kind.weight() > MAX_GROUP_WEIGHT)) {
                group = new KindGroup(plan.heap(), plan.bvh(), kind.since());
                groups.add(group);
            }
            group.kinds.add(kind);
            byKind.put(kind, group);
        }
        byKind.forEach((kind, group) -> group.changedAt(kind.lastChange()));
    }

    private void place(Part part) {
        KindGroup wanted = part.released || part.hidden || plan.planes().contains(part)
                ? null
                : byKind.get(part.instance().kind());
        KindGroup old = part.group;
        if (!Objects.equals(old, wanted)) {
            if (old != null) {
                changed.add(old.remove(part));
            }
            if (wanted != null) {
                wanted.add(part);
            }
        }
    }
}
