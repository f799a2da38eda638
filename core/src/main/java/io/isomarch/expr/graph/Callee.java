package io.isomarch.expr.graph;

import java.util.List;

/** A function that is written by hand for each back end. */
public interface Callee {
    /** The widths of its results. */
    List<Integer> results();
}
