package io.isomarch.plan;

import io.isomarch.expr.graph.Checks;
import io.isomarch.plan.bvh.Bvh;
import io.isomarch.plan.kind.Catalog;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.Preparation;
import io.isomarch.plan.kind.Target;
import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.ObjectHeader;
import io.isomarch.plan.layout.Table;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.plan.list.ListStore;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.EnvironmentMap;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.scene.state.SceneState;
import io.isomarch.scene.state.Slot;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Work;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A scene as kinds (code), rows (data) and an index. Each field and renderer owns one, and calls {@link #update} before
 * reading it.
 */
public final class Plan {
    /** The most planes that are kept out of the index and intersected analytically. Any more are marched. */
    public static final int MAX_PLANES = 8;

    private static final Target CPU = new Target() {};

    final Matrix3d scratch = new Matrix3d();
    /** Those that have changed since the last frame ended. */
    final List<Trail> trails = new ArrayList<>();

    private final SceneState scene;

    private final Target target;
    private final Catalog catalog;
    private final long maxCells;
    private final List<@Nullable ObjectParts> entries = new ArrayList<>();
    private final List<Part> queue = new ArrayList<>();
    private final List<Slot> changes = new ArrayList<>();

    private final List<Part> tilings = new ArrayList<>();
    private final Set<Node> prepared = new LinkedHashSet<>();
    private final Vector3d place = new Vector3d();
    private KindSet objects;
    Table<Part> parts;
    private ListStore store;
    private Bvh bvh;
    private KindGroups groups;
    private PlaneList planes;
    private int weightToGroup = Integer.MAX_VALUE;
    private boolean hasOnlyVisible;
    boolean hasObjectHeaders;
    private @Nullable EnvironmentMap environment;
    private int seenWeight;
    private volatile long seen;
    /** Whether an update or a reset has begun and not ended, as after running out of memory. */
    private boolean inconsistent;
    /** Why the scene was refused at one version, so that asking again does not repeat the work. */
    private @Nullable IllegalStateException refusal;

    private long refusedVersion;

    /** A plan for the CPU. */
    public Plan(Scene scene) {
        this(scene, CPU);
    }

    public Plan(Scene scene, Target target) {
        this(scene, target, ListStore.UNCAPPED);
    }

    /** A plan for the CPU whose lists are hardly pruned, for a reader that prunes them itself. */
    public static Plan coarse(Scene scene) {
        return new Plan(scene, CPU, 27);
    }

    /** A plan with about so many cells at most in each list. */
    public Plan(Scene scene, Target target, long maxCells) {
        this.target = target;
        this.maxCells = maxCells;
        this.scene = (SceneState) Checks.given("scene", scene);
        catalog = new Catalog(target);
        reset();
    }

    /** Forgets everything, so that the next update builds the smallest heap that the scene needs. */
    public void reset() {
        seen = -1;
        inconsistent = true;
        entries.clear();
        queue.clear();
        planes = new PlaneList();
        tilings.clear();
        environment = null;
        trails.clear();
        objects = new KindSet(catalog, Grade.ESTIMATED, 0);
        Preparation.prepare(objects, prepared);
        catalog.changed();
        parts = new Table<>();
        store = new ListStore(scene, target, maxCells);
        bvh = new Bvh(store.heap());
        groups = new KindGroups(this);
        groups.commit(weightToGroup);
        seen = 0;
        inconsistent = false;
    }

    /** Makes {@link #groups} once all kinds but the heaviest have this weight. Call it before the first update. */
    public void groupFrom(int weight) {
        weightToGroup = weight;
    }

    /** Leaves hidden objects out altogether, for a reader that will not see them shown. Call it before the first update. */
    public Plan onlyVisible() {
        hasOnlyVisible = true;
        return this;
    }

    /** From the next update on, each part has an {@link ObjectHeader}. */
    public void keepObjectHeaders() {
        if (!hasObjectHeaders) {
            hasObjectHeaders = true;
            parts().forEach(Part::invalidate);
            seen = Math.min(seen, 0);
        }
    }

    /** From here on, motion is measured from the poses of the last update. */
    public void endFrame() {
        for (int i = 0; i < trails.size(); i++) {
            trails.get(i).endFrame();
        }
        trails.clear();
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
        long attempted = scene.version();
        if (refusal != null && refusedVersion == attempted) {
            throw new IllegalStateException(refusal.getMessage(), refusal);
        }
        refusal = null;
        if (inconsistent) {
            reset();
        }
        inconsistent = true;
        try {
            long version = applyChanges();
            inconsistent = false;
            seen = version;
        } catch (IllegalStateException tooLarge) {
            refusal = tooLarge;
            refusedVersion = attempted;
            throw tooLarge;
        } finally {
            // After a failure, the next update starts afresh from whatever the scene then holds.
            if (inconsistent) {
                reset();
            }
        }
    }

    /** Returns the version at which it began, so that the next update picks up any change made meanwhile. */
    private long applyChanges() {
        int codeVersion = catalog.version();
        changes.clear();
        long version = scene.changesAfter(seen, changes);
        if (scene.valuesVersion() > seen) {
            store.values().poll(seen);
        }
        for (int i = 0; i < changes.size(); i++) {
            follow(changes.get(i));
        }
        for (int i = 0; i < queue.size(); i++) {
            refresh(queue.get(i));
        }
        queue.clear();
        planes.sort();
        // Code for shapes that are gone must not push a program past its limit.
        if (codeVersion != catalog.version() || seenWeight > KindSet.MAX_WEIGHT) {
            objects.dropOldKinds();
            if (heaviestProgram() > KindSet.MAX_WEIGHT && !prepared.isEmpty()) {
                prepared.clear();
                objects.keepNone();
                objects.dropOldKinds();
            }
            seenWeight = heaviestProgram();
        }
        bvh.commit();
        groups.commit(weightToGroup);
        return version;
    }

    /** The weight of the most code that must go into one shader. */
    private int heaviestProgram() {
        return needsAllKinds() || !groups.wouldPay(weightToGroup)
                ? objects.weight()
                : objects.kinds().stream().mapToInt(Kind::weight).max().orElse(0);
    }

    /** Whether the lighting has rays that may meet any part from any pixel, so that groups are of no use. */
    public boolean needsAllKinds() {
        return scene.lighting().reflections() || scene.lighting().glow().width() > 0;
    }

    /**
     * Makes the code for shapes that will come later, and keeps it unless the scene's own needs the room.
     * If it throws, what was prepared before stands.
     */
    public void prepare(Shape... later) {
        List<Node> shapes = Stream.of(later)
                .map(shape -> Work.checked(Node.from("later", shape)))
                .toList();
        update();
        List<Node> added = shapes.stream().filter(prepared::add).toList();
        boolean done = false;
        try {
            Preparation.prepare(objects, prepared);
            seenWeight = heaviestProgram();
            if (seenWeight > KindSet.MAX_WEIGHT && !added.isEmpty()) {
                throw new IllegalStateException(
                        "the shapes to prepare have too many kinds: the generated code would have " + seenWeight
                                + " operators, past the limit of " + KindSet.MAX_WEIGHT + " in one shader");
            }
            groups.commit(weightToGroup);
            done = true;
        } finally {
            if (!done) {
                added.forEach(prepared::remove);
                reset();
            }
        }
    }

    /** After an update: notes a frame, so that lists that have stopped moving get fine cells again. */
    public void rest() {
        inconsistent = true;
        try {
            store.restCoarseTrees();
            inconsistent = false;
        } finally {
            if (inconsistent) {
                reset();
            }
        }
    }

    private void follow(Slot slot) {
        while (entries.size() <= slot.index()) {
            entries.add(null);
        }
        ObjectParts entry = entries.get(slot.index());
        ObjectState object = slot.object();
        if (hasOnlyVisible && object != null && !object.isVisible()) {
            object = null;
        }
        if (entry != null && !entry.object.equals(object)) {
            entry.keepFirst(0);
            entry = null;
        }
        if (entry != null) {
            entry.update();
        } else if (object != null) {
            // An older program may go on drawing while the code for a new object compiles.
            int inUse = catalog.versionInUse();
            entry = new ObjectParts(this, object);
            entry.update();
            catalog.forgetUsesSince(inUse);
        }
        entries.set(slot.index(), entry);
    }

    void release(Part part) {
        planes.remove(part);
        listAsTiling(part, false);
        bvh.remove(part.number());
        part.release(store);
        groups.touch(part);
    }

    void enqueue(Part part) {
        queue.add(part);
    }

    private void refresh(Part part) {
        if (part.released) {
            return;
        }
        part.refresh(store);
        groups.touch(part);
        // A hidden part keeps its kind and its row, so that showing it compiles nothing.
        part.hidden = target.draws() && !part.object().isVisible();
        part.castsShadows = !target.draws() || part.object().castsShadows();
        listAsTiling(part, part.tiles() && !part.hidden);
        boolean wasListed = planes.listed.contains(part);
        if (part.hidden) {
            planes.remove(part);
            bvh.remove(part.number());
        } else if (!planes.offer(part)) {
            part.placeIn(bvh);
        } else if (!wasListed) {
            bvh.withdraw(part.number());
            bvh.remove(part.number());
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

    /** After an update: puts the lighting's environment in the heap, and returns its address, or 0 if there is none. */
    public int placeEnvironment() {
        return placeEnvironment(false);
    }

    /** The same, but it may keep the last one until another takes its place. */
    public int placeEnvironment(boolean keepsLast) {
        EnvironmentMap wanted = (EnvironmentMap) scene.lighting().sky().environment();
        if (wanted == null && keepsLast) {
            wanted = environment;
        }
        if (wanted != null && !wanted.equals(environment)) {
            store.bulk().acquire(wanted);
        }
        if (environment != null && !environment.equals(wanted)) {
            store.bulk().release(environment);
        }
        environment = wanted;
        return wanted == null ? 0 : store.bulk().handle(wanted);
    }

    /** After an update: keeps endless repeats precise around an eye that is far from their origin. */
    public void centreOn(Vector3dc eye) {
        for (int i = 0; i < tilings.size(); i++) {
            tilings.get(i).tileAround(store, place.set(eye));
        }
    }

    public Scene scene() {
        return scene;
    }

    /** The kinds of the parts. */
    public KindSet objects() {
        return objects;
    }

    /** Those kinds in groups, of which the first has the planes. There are none while kinds are few. Read only. */
    public List<KindGroup> groups() {
        return groups.all();
    }

    /** Whether drawing by groups is the faster way. They are kept when it no longer is, to draw during a compile. */
    public boolean groupsPay() {
        return groups.pay();
    }

    /** Changes when the code of its kinds does. */
    public int codeVersion() {
        return catalog.version();
    }

    /** The oldest {@link #codeVersion} whose program can still draw every object that it drew before. */
    public int leastCodeVersion() {
        return catalog.versionInUse();
    }

    /** Replaced after an update that threw. */
    public Heap heap() {
        return store.heap();
    }

    /** The index over every part but the {@link #planes()} and, in a plan for drawing, the hidden ones. */
    public Bvh bvh() {
        return bvh;
    }

    public List<Part> planes() {
        return planes.listed;
    }

    /** How many of the {@link #planes()} cast shadows. They come first. */
    public int casterPlaneCount() {
        return planes.casterCount();
    }

    /** The part with a number that the index gave. */
    public Part part(int number) {
        return parts.get(number);
    }

    /** Sets a box to hold the visible parts of some kinds, with no garbage. */
    public void enclose(Set<Kind> kinds, double[] box) {
        Bounds.clear(box);
        for (int number = 0; number < parts.limit(); number++) {
            Part part = parts.find(number);
            if (part != null && !part.hidden && kinds.contains(part.instance().kind())) {
                Bounds.hull(box, part.box(), box);
            }
        }
    }

    public List<Part> parts() {
        return parts.items();
    }

    /** Replaced after an update that threw. */
    public ListStore store() {
        return store;
    }

    /** An evaluator for one thread: the given one, if it still serves this plan. */
    public Evaluator evaluator(@Nullable Evaluator old) {
        return old != null && old.serves(store) ? old : new Evaluator(store);
    }
}
