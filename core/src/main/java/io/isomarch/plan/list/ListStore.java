package io.isomarch.plan.list;

import io.isomarch.jvm.Workspace;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.ListSite;
import io.isomarch.plan.kind.Target;
import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.Table;
import io.isomarch.plan.row.Instance;
import io.isomarch.plan.row.SiteList;
import io.isomarch.plan.row.Store;
import io.isomarch.scene.Scene;
import java.util.ArrayList;
import java.util.List;

/** What all the instances and lists of one plan share. */
public final class ListStore extends Store {
    /** As a cap on the cells: none. */
    public static final long UNCAPPED = Long.MAX_VALUE;

    final Table<EditList> lists = new Table<>();

    /** For the thread that brings the plan up to date. */
    final Evaluator evaluator = new Evaluator(this);

    final Pruner pruner = new Pruner(evaluator, true);
    final CellSink sink;

    /** A cap on the cells of each list, for a heap that has to be small. */
    final long maxCells;

    /** The trees that have coarse cells because most of their operands were moving. */
    final List<CellTree> coarseTrees = new ArrayList<>();

    public ListStore(Scene scene, Target target, long maxCells) {
        super(scene, target, new Heap(target.readsOnlyTheHeap() && maxCells == UNCAPPED));
        this.maxCells = maxCells;
        sink = target.readsOnlyTheHeap() ? new HeapCells(heap()) : new CellSink() {};
    }

    @Override
    protected Workspace workspace() {
        return evaluator;
    }

    @Override
    protected SiteList newList(KindSet operands, Runnable onChange) {
        return new EditList(this, operands, onChange);
    }

    /** The list at one of an instance's sites. The instance must have been measured. */
    EditList list(Instance instance, int site) {
        return lists.get((int) instance.arguments()[instance.kind().siteArguments(site) + ListSite.HANDLE]);
    }

    boolean isCapped() {
        return maxCells != UNCAPPED;
    }

    /** How many evaluations pruning has cost so far. */
    public long evaluations() {
        return evaluator.evaluations();
    }

    /** Notes a frame, so that lists that have stopped moving get fine cells again. */
    public void restCoarseTrees() {
        for (int i = coarseTrees.size() - 1; i >= 0; i--) {
            CellTree tree = coarseTrees.get(i);
            tree.rest();
            if (!tree.isCoarse()) {
                tree.isListed = false;
                coarseTrees.remove(i);
            }
        }
    }

    void noteCoarse(CellTree tree) {
        if (!tree.isListed) {
            tree.isListed = true;
            coarseTrees.add(tree);
        }
    }
}
