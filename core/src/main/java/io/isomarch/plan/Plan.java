package io.isomarch.plan;

import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.scene.state.SceneState;
import io.isomarch.scene.state.Slot;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A scene as code, data and index. Each field and renderer owns one, and calls {@link #update} before reading it. */
public final class Plan {
    /** So many planes are met by formula; any more are marched like other shapes. */
    public static final int MAX_PLANES = 8;

    final Matrix3d scratch = new Matrix3d();

    private final SceneState scene;

    private final Catalog catalog;
    private final long maxCells;
    private final List<@Nullable Entry> entries = new ArrayList<>();
    private final List<Part> queue = new ArrayList<>();
    private final List<Part> planes = new ArrayList<>();
    private final List<Part> tilings = new ArrayList<>();
    private final Vector3d place = new Vector3d();
    private Family objects;
    Store store;
    private Bvh bvh;
    private int seenWeight;
    private volatile long seen;

    /** An object as it was last seen. */
    private static final class Entry {
        final ObjectState object;
        final List<Part> parts = new ArrayList<>(1);

        @Nullable
        Node shape;

        Entry(ObjectState object) {
            this.object = object;
        }
    }

    /** A plan for a shader also lays out the cells of its lists in the heap. */
    public Plan(Scene scene, boolean forShader) {
        this(scene, forShader, Long.MAX_VALUE);
    }

    /** A plan for the CPU whose lists are hardly pruned, for a reader that prunes them itself. */
    public static Plan coarse(Scene scene) {
        return new Plan(scene, false, 27);
    }

    private Plan(Scene scene, boolean forShader, long maxCells) {
        this.maxCells = maxCells;
        this.scene = (SceneState) Checks.given("scene", scene);
        catalog = new Catalog(forShader);
        reset();
    }

    /** Forgets everything, so that the next update builds the smallest heap that the scene needs. */
    public void reset() {
        entries.clear();
        queue.clear();
        planes.clear();
        tilings.clear();
        objects = new Family(catalog, Grade.ESTIMATED, true);
        catalog.changed();
        store = new Store(scene, catalog.forShader);
        store.maxCells = maxCells;
        bvh = new Bvh(store.heap);
        seen = 0;
    }

    /** Catches up with the scene. Threads may call it together while nobody changes the scene. */
    public void update() {
        if (seen != scene.version()) {
            catchUp();
        }
    }

    private synchronized void catchUp() {
        // Threads that queued on the lock must not write while the first is already reading.
        if (seen == scene.version()) {
            return;
        }
        int codeVersion = catalog.version();
        boolean done = false;
        try {
            if (scene.valuesVersion() > seen) {
                store.values.poll();
            }
            for (Slot slot = scene.firstChangedAfter(seen); slot != null; slot = slot.newer()) {
                follow(slot);
            }
            for (int i = 0; i < queue.size(); i++) {
                refresh(queue.get(i));
            }
            queue.clear();
            // Code for shapes that are gone must not push a shader past its limit.
            if (codeVersion != catalog.version() || seenWeight > Family.MAX_WEIGHT) {
                objects.dropOldKinds();
                seenWeight = objects.weight();
            }
            bvh.commit();
            seen = scene.version();
            done = true;
        } finally {
            // After a refusal, the next update starts afresh from whatever the scene then holds.
            if (!done) {
                reset();
            }
        }
    }

    private void follow(Slot slot) {
        while (entries.size() <= slot.index()) {
            entries.add(null);
        }
        Entry entry = entries.get(slot.index());
        ObjectState object = slot.object();
        if (entry != null && !entry.object.equals(object)) {
            keepParts(entry, 0);
            entry = null;
        }
        if (object != null) {
            entry = entry == null ? new Entry(object) : entry;
            if (!object.shape().isIdentical(entry.shape)) {
                reshape(entry);
            }
            for (int i = 0; i < entry.parts.size(); i++) {
                entry.parts.get(i).invalidate();
            }
        }
        entries.set(slot.index(), entry);
    }

    private void reshape(Entry entry) {
        Node shape = entry.object.shape();
        List<Node> pieces = Splitter.pieces(shape);
        boolean asList = entry.object.isEdited()
                && (pieces.size() <= Splitter.MAX_PIECES_TO_JOIN
                        || pieces.get(0).links() > 0);
        if (asList) {
            pieces = List.of(shape);
        }
        keepParts(entry, pieces.size());
        for (int i = 0; i < pieces.size(); i++) {
            if (i < entry.parts.size()) {
                entry.parts.get(i).assign(store, pieces.get(i), asList);
            } else {
                entry.parts.add(new Part(this, store, entry.object, pieces.get(i), asList));
            }
        }
        entry.shape = shape;
    }

    private void keepParts(Entry entry, int count) {
        while (entry.parts.size() > count) {
            Part part = entry.parts.remove(entry.parts.size() - 1);
            planes.remove(part);
            listAsTiling(part, false);
            bvh.remove(part.leaf);
            part.release(store);
        }
    }

    void enqueue(Part part) {
        queue.add(part);
    }

    private void refresh(Part part) {
        if (part.released) {
            return;
        }
        part.refresh(store);
        listAsTiling(part, part.tiles());
        boolean listed = planes.contains(part);
        if (part.isPlane() && (listed || planes.size() < MAX_PLANES)) {
            if (!listed) {
                planes.add(part);
            }
            bvh.remove(part.leaf);
        } else {
            planes.remove(part);
            bvh.place(part.leaf);
        }
    }

    private void listAsTiling(Part part, boolean tiles) {
        if (tiles && !part.listedAsTiling) {
            tilings.add(part);
        } else if (!tiles && part.listedAsTiling) {
            tilings.remove(part);
        }
        part.listedAsTiling = tiles;
    }

    /** After an update, for a shader: keeps endless repeats precise around an eye that is far from their origin. */
    public void centreOn(Vector3dc eye) {
        for (int i = 0; i < tilings.size(); i++) {
            tilings.get(i).tileAround(store, place.set(eye));
        }
    }

    public Scene scene() {
        return scene;
    }

    /** The kinds of the parts. */
    public Family objects() {
        return objects;
    }

    /** Changes when the shader's text would. */
    public int codeVersion() {
        return catalog.version();
    }

    /** Replaced after an update that threw. */
    public Heap heap() {
        return store.heap;
    }

    /** The index over every part but the {@link #planes()}. */
    public Bvh bvh() {
        return bvh;
    }

    public List<Part> planes() {
        return planes;
    }

    /** The part with a number that the index gave. */
    public Part part(int index) {
        return store.parts.get(index);
    }

    /** An evaluator for one thread: the given one, if it still serves this plan. */
    public Evaluator evaluator(@Nullable Evaluator old) {
        return old != null && old.serves(store) ? old : new Evaluator(store);
    }
}
