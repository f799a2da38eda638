package io.isomarch.gl.data;

import io.isomarch.plan.KindGroup;
import io.isomarch.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** The plan's groups of kinds, and where the tables of their parts lie in the data on the GPU. */
public final class GroupTables {
    private final List<KindGroup> groups = new ArrayList<>();
    private int[] addresses = {};
    private int[] partCounts = {};
    private int leastCodeVersion;
    private boolean pay;

    void record(Plan plan) {
        List<KindGroup> all = plan.groups();
        if (addresses.length < all.size()) {
            addresses = new int[all.size()];
            partCounts = new int[all.size()];
        }
        groups.clear();
        for (int i = 0; i < all.size(); i++) {
            groups.add(all.get(i));
            addresses[i] = all.get(i).address();
            partCounts[i] = all.get(i).partCount();
        }
        leastCodeVersion = plan.leastCodeVersion();
        pay = plan.groupsPay();
    }

    /** As {@link Plan#groupsPay}. */
    public boolean pay() {
        return pay;
    }

    /** 0 while the scene has few kinds. Otherwise the first has the planes. */
    public int count() {
        return groups.size();
    }

    public KindGroup group(int index) {
        return groups.get(index);
    }

    public int address(int index) {
        return addresses[index];
    }

    public int partCount(int index) {
        return partCounts[index];
    }

    /** Whether all its objects are as new as its kinds. Then it can wait for its programs, and no object vanishes meanwhile. */
    public boolean hasOnlyNewObjects(int index) {
        return groups.get(index).since() > leastCodeVersion;
    }
}
