package io.isomarch.expr.graph;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The function that makes the copies of one varied repeat. Its cell's index and random numbers are <i>leaves</i>. While a
 * shape is built they pass for parameters, so its numbers are checked, and its booleans mended, for every copy at once.
 * When the repeat is sampled, {@link #bind} puts formulas of the point in their place.
 */
public final class CellScope {
    /** An endless repeat has no index past this, in any place that doubles can resolve. */
    private static final double MAX_INDEX = 1e12;

    /** Kinds name a scope by how many others it lies in, so that they are equal for shapes that are built alike. */
    private static final Map<Integer, CellScope> BY_DEPTH = new ConcurrentHashMap<>();

    /** How far from a cell its hash may be read. */
    static final int MAX_SHIFT = 1 << 22;

    private volatile int height = 1;

    /**
     * The payload of a leaf.
     *
     * @param number the axis of an index, from 0, or the stream of a random number
     * @param count the copies along that axis, or 0 if they have no end
     */
    public record Leaf(CellScope scope, boolean isIndex, int number, int count) {
        /** The same leaf of another scope. */
        public Term in(CellScope other) {
            return (Term) (isIndex ? other.index(number, count) : other.random(number));
        }

        /**
         * Each stream reads the hash at its own distance above the cell, so that all share the work on X and Z. Multiples of the
         * golden ratio keep streams that are near each other far apart, and the sum stays exact in floats.
         */
        private Term at(Vec3 index) {
            int shift = ((number + 1) * 0x278DDF + (number >> 22) * 0x1B56C5) & (MAX_SHIFT - 1);
            return isIndex
                    ? Terms.component((Term) index, number)
                    : Terms.apply(Op.HASH, index.add(Vec3.of(0, shift, 0)));
        }
    }

    public static CellScope atDepth(int depth) {
        return BY_DEPTH.computeIfAbsent(depth, key -> new CellScope());
    }

    /** A count of 0 means no end. */
    public Scalar index(int axis, int count) {
        return new Term.OfParam(
                new Leaf(this, true, axis, count),
                ".index()." + "xyz".charAt(axis) + "()",
                0,
                count == 0 ? -MAX_INDEX : 0,
                count == 0 ? MAX_INDEX : count - 1);
    }

    public Scalar random(int stream) {
        return new Term.OfParam(new Leaf(this, false, stream, 0), ".random(" + stream + ")", 0.5, 0, 1 - 0x1p-24);
    }

    public boolean owns(Term term) {
        return term.payload() instanceof Leaf leaf && leaf.scope.equals(this);
    }

    /** Whether the term reads any of its leaves. */
    public boolean isReadBy(Term term) {
        return leavesOf(List.of(term)).stream().anyMatch(this::owns);
    }

    /** The leaves, of any scope, that the terms read. */
    public static List<Term> leavesOf(List<Term> roots) {
        return Graph.postOrder(roots, term -> term.readsCell() ? term.args() : List.of()).stream()
                .filter(term -> term.payload() instanceof Leaf)
                .toList();
    }

    /** The terms for the copy at an index. */
    public List<Term> bind(List<Term> roots, Vec3 index) {
        // A row holds what does not depend on the point. These terms now will, so they are worth simplifying.
        List<Term> numbers =
                Graph.postOrder(roots, term -> term.isUniform() || !term.readsCell() ? List.of() : term.args()).stream()
                        .filter(term -> term.isUniform() && isReadBy(term))
                        .toList();
        Map<Term, Term> values = new HashMap<>();
        for (Term term : leavesOf(numbers)) {
            if (term.payload() instanceof Leaf leaf && owns(term)) {
                values.put(term, leaf.at(index));
            }
        }
        List<Term> bound = Graph.substituteReaders(Folding.exactly(numbers), values);
        IntStream.range(0, numbers.size()).forEach(i -> values.put(numbers.get(i), bound.get(i)));
        return Graph.substituteReaders(roots, values);
    }

    /** Notes how many scopes nest in it, itself included, so that its name differs from theirs. */
    public void close(int scopes) {
        height = scopes;
    }

    /** The variable of its lambda. */
    public String name() {
        return height == 1 ? "cell" : "cell" + height;
    }
}
