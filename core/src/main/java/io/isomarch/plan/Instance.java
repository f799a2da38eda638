package io.isomarch.plan;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Term;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * One shape of some kind, with its row in the heap. It is brought up to date in two passes, since bounds go up from a
 * list to its owner and the level comes down.
 */
final class Instance {
    private static final EditList[] NO_LISTS = {};

    final Kind kind;
    /** The address of the row. The owner's header, if any, lies just before it. */
    final int row;
    /** Where the row begins in the heap's data. */
    final int offset;

    final double[] bounds = new double[Bounds.NUMBERS];
    double slope = 1;

    private final Store store;
    private final int headerTexels;
    private final Runnable onChange;
    final double[] arguments;
    final EditList[] lists;
    Numbers numbers = Numbers.NONE;
    private List<BulkData> bulk = List.of();
    private boolean measured;
    private boolean settled;

    private Instance(Store store, Kind kind, int headerTexels, Runnable onChange) {
        this.store = store;
        this.kind = kind;
        this.headerTexels = headerTexels;
        this.onChange = onChange;
        row = store.heap.allocate(headerTexels + kind.rowTexels()) + headerTexels;
        offset = store.heap.offset(row - headerTexels) + 4 * headerTexels;
        arguments = new double[kind.argumentCount()];
        lists = kind.siteCount() == 0
                ? NO_LISTS
                : kind.sites().stream()
                        .map(family -> new EditList(store, family, this::invalidate))
                        .toArray(EditList[]::new);
        kind.instances++;
    }

    /**
     * An instance for the blueprint, drawn at a scale: the old one, with whatever it can keep, if that is of the same
     * kind.
     */
    static Instance reassign(
            @Nullable Instance old,
            Store store,
            Family family,
            Blueprint blueprint,
            double scale,
            int headerTexels,
            Runnable onChange) {
        Kind kind = family.kind(blueprint);
        Instance instance = old;
        if (instance == null || !instance.kind.equals(kind)) {
            if (instance != null) {
                instance.release();
            }
            instance = new Instance(store, kind, headerTexels, onChange);
        }
        instance.assign(blueprint, scale);
        return instance;
    }

    private void assign(Blueprint blueprint, double scale) {
        numbers.release(store.values);
        numbers = Numbers.bind(blueprint.numbers(), arguments, 1, store.values, this::invalidate);
        holdBulkData(blueprint.numbers());
        for (int i = 0; i < lists.length; i++) {
            Blueprint.Site site = blueprint.sites().get(i);
            lists[i].assign(site.chain(), store.forShader ? scale * site.scale() : 1);
        }
        measured = false;
    }

    /** The new data are taken before the old are let go, so that what stays is not copied again. */
    private void holdBulkData(List<Scalar> written) {
        List<BulkData> held = new ArrayList<>(0);
        for (int i = 0; i < written.size(); i++) {
            if (((Term) written.get(i)).payload() instanceof BulkData data) {
                arguments[1 + i] = store.bulk.acquire(data);
                held.add(data);
            }
        }
        bulk.forEach(store.bulk::release);
        bulk = List.copyOf(held);
    }

    private void invalidate() {
        measured = false;
        onChange.run();
    }

    /** Brings the bounds up to date. */
    void measure() {
        if (measured) {
            return;
        }
        numbers.refresh(arguments, store.values);
        for (int i = 0; i < lists.length; i++) {
            arguments[kind.siteArguments(i) + ListSite.HANDLE] = lists[i].handle;
            arguments[kind.siteArguments(i) + ListSite.SLOPE] = 1;
            lists[i].measure(arguments, kind.siteArguments(i) + ListSite.BOUNDS);
        }
        derive();
        measured = true;
        settled = lists.length == 0;
    }

    /** Brings the row and the slope up to date, for a field that is true up to the level. */
    void settle(double level) {
        if (level != arguments[0]) {
            arguments[0] = level;
            derive();
            settled = lists.length == 0;
        }
        if (!settled) {
            for (int i = 0; i < lists.length; i++) {
                lists[i].settle(arguments, kind.siteArguments(i));
            }
            derive();
            settled = true;
        }
    }

    /** Makes the row serve points that are relative to this one. The kind must have an anchor. */
    void anchorAt(Vector3dc anchor) {
        int at = kind.anchorArguments();
        if (!anchor.equals(arguments[at], arguments[at + 1], arguments[at + 2])) {
            arguments[at] = anchor.x();
            arguments[at + 1] = anchor.y();
            arguments[at + 2] = anchor.z();
            if (measured) {
                derive();
            }
        }
    }

    /** Once it has settled: brings its lists' anchors within this distance of its own. */
    void anchorLists(double reach) {
        boolean moved = false;
        for (int i = 0; i < lists.length; i++) {
            moved |= lists[i].followAnchor(reach, arguments, kind.siteArguments(i));
        }
        if (moved) {
            derive();
        }
    }

    private void derive() {
        kind.derive().run(arguments, 0, 0, 0, 0, store.evaluator);
        double[] out = store.evaluator.out;
        int next = 1;
        for (int texel = 0; texel < kind.rowTexels(); texel++, next += 4) {
            store.heap.set(row + texel, out[next], out[next + 1], out[next + 2], out[next + 3]);
        }
        System.arraycopy(out, next, bounds, 0, Bounds.NUMBERS);
        slope = out[next + Bounds.NUMBERS];
        int levels = next + Bounds.NUMBERS + 1;
        for (int i = 0; i < lists.length; i++) {
            lists[i].level(out[levels + i]);
            if (kind.anchoring.perturbs()) {
                lists[i].anchor.aim(out, levels + lists.length + ListSite.VIEW_NUMBERS * i);
            }
        }
    }

    /** One of the numbers that the shape was written with. */
    double number(int index) {
        return arguments[1 + index];
    }

    void release() {
        bulk.forEach(store.bulk::release);
        numbers.release(store.values);
        for (EditList list : lists) {
            list.release();
        }
        store.heap.free(row - headerTexels, headerTexels + kind.rowTexels());
        kind.instances--;
    }
}
