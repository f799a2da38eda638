package io.isomarch.plan.row;

import io.isomarch.jvm.Workspace;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.Target;
import io.isomarch.plan.layout.Heap;
import io.isomarch.scene.Scene;

/** What all the instances of one plan share. */
public abstract class Store {
    private final Heap heap;
    private final LiveValues values;
    private final Target target;
    private final BulkTable bulk;

    protected Store(Scene scene, Target target, Heap heap) {
        this.heap = heap;
        this.values = new LiveValues(scene);
        this.target = target;
        this.bulk = new BulkTable(target.readsOnlyTheHeap() ? heap : null);
    }

    public final Heap heap() {
        return heap;
    }

    public final LiveValues values() {
        return values;
    }

    public final BulkTable bulk() {
        return bulk;
    }

    public final Target target() {
        return target;
    }

    /** For the thread that brings the plan up to date. */
    protected abstract Workspace workspace();

    /** An empty list for operands of these kinds. It runs {@code onChange} when a parameter changes one of them. */
    protected abstract SiteList newList(KindSet operands, Runnable onChange);
}
