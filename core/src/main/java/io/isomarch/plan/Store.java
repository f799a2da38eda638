package io.isomarch.plan;

import io.isomarch.scene.Scene;

/** What all the pieces of one plan share. */
final class Store {
    final Heap heap = new Heap();
    final Table<EditList> lists = new Table<>();
    final Table<Part> parts = new Table<>();
    final LiveValues values;
    /** For the thread that brings the plan up to date. */
    final Evaluator evaluator = new Evaluator(this);

    final Pruner pruner = new Pruner(evaluator);
    /** Whether the cells of lists are copied to the heap, as only a shader needs. */
    final boolean forShader;

    /** A cap on the cells of each list, where the heap has to travel. */
    long maxCells = Long.MAX_VALUE;

    Store(Scene scene, boolean forShader) {
        this.values = new LiveValues(scene);
        this.forShader = forShader;
    }
}
