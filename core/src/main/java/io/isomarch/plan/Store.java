package io.isomarch.plan;

import io.isomarch.plan.layout.Heap;
import io.isomarch.scene.Scene;
import java.util.ArrayList;
import java.util.List;

/** What all the pieces of one plan share. */
final class Store {
    final Heap heap;
    final Table<EditList> lists = new Table<>();
    final Table<Part> parts = new Table<>();
    final LiveValues values;
    final BulkTable bulk;
    /** For the thread that brings the plan up to date. */
    final Evaluator evaluator = new Evaluator(this);

    final Pruner pruner = new Pruner(evaluator, true);
    /** Whether the cells of lists are copied to the heap, as only a shader needs. */
    final boolean forShader;

    /** A cap on the cells of each list, where the heap has to travel. */
    final long maxCells;

    /** The trees that have coarse cells because most of their operands were moving. */
    final List<CellTree> coarseTrees = new ArrayList<>();

    Store(Scene scene, boolean forShader, long maxCells) {
        this.maxCells = maxCells;
        this.heap = new Heap(forShader && maxCells == Long.MAX_VALUE);
        this.bulk = new BulkTable(forShader ? heap : null);
        this.values = new LiveValues(scene);
        this.forShader = forShader;
    }

    void restCoarseTrees() {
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
