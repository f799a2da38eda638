package io.isomarch.plan.row;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.kind.Anchoring;
import io.isomarch.plan.kind.Blueprint;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.ListSite;
import io.isomarch.shape.node.Bounds;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * One shape of some kind, with its row in the heap. An update takes two passes: {@link #measure} takes bounds up from
 * the lists to their owner, and {@link #settle} takes the level down to them. The <i>level</i> is the value up to which
 * a field must be right, as a blend or an offset above it needs.
 */
public final class Instance {
    private static final SiteList[] NO_LISTS = {};

    private final Kind kind;
    private final int row;
    private final int offset;
    private final double[] bounds = new double[Bounds.NUMBERS];
    private double slope = 1;

    private final Store store;
    private final int headerTexels;
    private final Runnable onChange;
    private final double[] arguments;
    private final SiteList[] lists;
    private Numbers numbers = Numbers.NONE;
    private List<BulkData> bulk = List.of();
    private boolean measured;
    private boolean settled;

    private Instance(Store store, Kind kind, int headerTexels, Runnable onChange) {
        this.store = store;
        this.kind = kind;
        this.headerTexels = headerTexels;
        this.onChange = onChange;
        row = store.heap().allocate(headerTexels + kind.rowTexels()) + headerTexels;
        offset = store.heap().offset(row - headerTexels) + 4 * headerTexels;
        arguments = new double[kind.argumentCount()];
        lists = kind.siteCount() == 0
                ? NO_LISTS
                : kind.sites().stream()
                        .map(operands -> store.newList(operands, this::invalidate))
                        .toArray(SiteList[]::new);
        kind.countInstances(1);
    }

    /**
     * An instance for the blueprint, drawn at a scale: the old one, with whatever it can keep, if that is of the same
     * kind.
     */
    public static Instance reassign(
            @Nullable Instance old,
            Store store,
            KindSet kinds,
            Blueprint blueprint,
            double scale,
            int headerTexels,
            Runnable onChange) {
        Kind kind = kinds.kind(blueprint);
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
        numbers.release(store.values());
        numbers = Numbers.bind(blueprint.numbers(), arguments, 1, store.values(), this::invalidate);
        holdBulkData(blueprint.numbers());
        for (int i = 0; i < lists.length; i++) {
            Blueprint.Site site = blueprint.sites().get(i);
            lists[i].assign(site.chain(), store.target().anchoringScale(scale * site.scale()));
        }
        measured = false;
    }

    /** Acquires the new data before releasing the old, so that data in both are not copied again. */
    private void holdBulkData(List<Scalar> written) {
        List<BulkData> held = new ArrayList<>(0);
        for (int i = 0; i < written.size(); i++) {
            if (((Term) written.get(i)).payload() instanceof BulkData data) {
                arguments[1 + i] = store.bulk().acquire(data);
                held.add(data);
            }
        }
        bulk.forEach(store.bulk()::release);
        bulk = List.copyOf(held);
    }

    private void invalidate() {
        measured = false;
        onChange.run();
    }

    /** Brings the bounds up to date. */
    public void measure() {
        if (measured) {
            return;
        }
        numbers.refresh(arguments, store.values());
        for (int i = 0; i < lists.length; i++) {
            lists[i].measure(arguments, kind.siteArguments(i));
        }
        derive();
        measured = true;
        settled = lists.length == 0;
    }

    /** Brings the row and the slope up to date, for a field that is true up to the level. */
    public void settle(double level) {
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

    /** Makes the row serve points that are relative to this one. A kind with no anchor ignores it. */
    public void anchorAt(Vector3dc anchor) {
        int at = kind.anchorArguments();
        if (kind.anchoring() != Anchoring.NONE && !anchor.equals(arguments[at], arguments[at + 1], arguments[at + 2])) {
            arguments[at] = anchor.x();
            arguments[at + 1] = anchor.y();
            arguments[at + 2] = anchor.z();
            if (measured) {
                derive();
            }
        }
    }

    /** Once it has settled: brings its lists' anchors within this distance of its own. */
    public void anchorLists(double reach) {
        boolean moved = false;
        for (int i = 0; i < lists.length; i++) {
            moved |= lists[i].followAnchor(reach, arguments, kind.siteArguments(i));
        }
        if (moved) {
            derive();
        }
    }

    private void derive() {
        kind.derive().run(arguments, 0, 0, 0, 0, store.workspace());
        double[] out = store.workspace().out;
        int next = 1;
        for (int texel = 0; texel < kind.rowTexels(); texel++, next += 4) {
            store.heap().set(row + texel, out[next], out[next + 1], out[next + 2], out[next + 3]);
        }
        System.arraycopy(out, next, bounds, 0, Bounds.NUMBERS);
        slope = out[next + Bounds.NUMBERS];
        int levels = next + Bounds.NUMBERS + 1;
        for (int i = 0; i < lists.length; i++) {
            lists[i].level(out[levels + i]);
            if (kind.anchoring().perturbs()) {
                lists[i].aimAnchor(out, levels + lists.length + ListSite.VIEW_NUMBERS * i);
            }
        }
    }

    public Kind kind() {
        return kind;
    }

    /** The address of the row. The owner's header, if any, lies just before it. */
    public int row() {
        return row;
    }

    /** Where the row begins in the heap's data. */
    public int offset() {
        return offset;
    }

    /** Its {@link Bounds} in its own space. */
    public double[] bounds() {
        return bounds;
    }

    /** The Lipschitz bound of its field. */
    public double slope() {
        return slope;
    }

    /** Laid out as {@link Kind} says. */
    public double[] arguments() {
        return arguments;
    }

    /** A copy of the arguments, with its formula for each one that follows a parameter or the time. */
    public Scalar[] formulas() {
        return numbers.formulas(arguments);
    }

    /** Whether any of its own numbers follows a parameter or the time. */
    public boolean isLive() {
        return numbers.isLive();
    }

    /** For an operand: whether parameters change it, but only its place or its colour. */
    public boolean onlyMoves() {
        return isLive() && lists.length == 0 && numbers.areConstantFrom(kind.translationArguments() + 3);
    }

    public void release() {
        bulk.forEach(store.bulk()::release);
        numbers.release(store.values());
        for (SiteList list : lists) {
            list.release();
        }
        store.heap().free(row - headerTexels, headerTexels + kind.rowTexels());
        kind.countInstances(-1);
    }
}
