package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.state.SceneState;
import io.isomarch.scene.state.Slot;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The last few manifolds. A sweep usually starts where the last one ended, so its first contacts are often here. Keys must
 * match exactly, so no result depends on earlier queries.
 */
final class ContactCache {
    private static final int ENTRIES = 48;
    private static final int MAX_CHANGES = 256;

    /** A query's key and its manifold. */
    static final class Entry {
        final Manifold manifold = new Manifold();
        double leastBound;
        /** The queries that it is valid for. Their answers differ only in hard cases. */
        final EnumSet<Care> serves = EnumSet.noneOf(Care.class);

        private final Vector3d centre = new Vector3d();
        private final Vector3d halfAxis = new Vector3d();
        private double radius;
        private @Nullable Part part;
        private long version;
    }

    private final Entry[] entries = new Entry[ENTRIES];
    private final Sampler sampler;
    private final List<Slot> changes = new ArrayList<>();
    private int count;
    private int next;

    ContactCache(Sampler sampler) {
        this.sampler = sampler;
    }

    @Nullable
    Entry find(Part part, Vector3dc centre, Vector3dc halfAxis, double radius, Care care) {
        for (int i = 0; i < count; i++) {
            Entry entry = entries[i];
            if (part.equals(entry.part)
                    && entry.radius == radius
                    && entry.centre.equals(centre, 0)
                    && entry.halfAxis.equals(halfAxis, 0)
                    && entry.serves.contains(care)
                    && isUnchangedSince(entry.version, part)) {
                entry.version = sampler.version();
                return entry;
            }
        }
        return null;
    }

    /** Replaces the oldest entry. The caller fills it in and marks it valid. */
    Entry add(Part part, Vector3dc centre, Vector3dc halfAxis, double radius) {
        if (entries[0] == null) {
            for (int i = 0; i < ENTRIES; i++) {
                entries[i] = new Entry();
            }
        }
        Entry entry = entries[next];
        next = (next + 1) % ENTRIES;
        count = Math.min(ENTRIES, count + 1);
        entry.part = part;
        entry.version = sampler.version();
        entry.radius = radius;
        entry.centre.set(centre);
        entry.halfAxis.set(halfAxis);
        entry.serves.clear();
        return entry;
    }

    /** Whether a part is known to be unchanged since a scene version. After many changes it gives up and says no. */
    private boolean isUnchangedSince(long earlier, Part part) {
        long version = sampler.version();
        SceneState scene = (SceneState) sampler.plan().scene();
        if (earlier == version) {
            return true;
        }
        if (version - earlier > MAX_CHANGES || scene.valuesVersion() > earlier) {
            return false;
        }
        scene.changesAfter(earlier, changes);
        boolean unchanged = true;
        for (int i = 0; i < changes.size(); i++) {
            unchanged &= !part.object().equals(changes.get(i).object());
        }
        changes.clear();
        return unchanged;
    }
}
