package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites booleans so that the field is no longer near 0 where faces coincide and there is no surface. The solid
 * stays the same. An offset, a blend or a relief reads the field away from 0, and would raise a wall in such a place,
 * or open a crack.
 *
 * @param reach how far from the surface the field is read
 * @param outside whether it is read outside the solid
 * @param inside whether it is read inside
 */
public record Regulariser(Scalar reach, boolean outside, boolean inside) {
    /** Longer chains are left alone, to keep an edit cheap. */
    static final int MAX_LINKS = 64;

    /** An end that is this share of a thickness short of a face was meant to reach it. */
    static final double SNAP = 1e-6;

    /** How far shapes are made to overlap, in reaches. */
    private static final double MARGIN = 4;

    /** Past this many times its size, a longer cutter would only cost floats their precision. */
    private static final double MAX_GROWTH = 8;

    public Node apply(Node node) {
        if ((node.isTight() && !inside)
                || node.isFractal()
                || node.children().isEmpty()
                || node.links() > MAX_LINKS
                || node.weight() > Node.MAX_WEIGHT) {
            return node;
        }
        if (node.operator() instanceof Combine) {
            return chain(node);
        }
        Scalar inner =
                node.operator() instanceof Painted ? reach : node.operator().childLevel(node, reach);
        return node.with(node.children().stream()
                .map(new Regulariser(inner, outside, inside)::apply)
                .toList());
    }

    private Node chain(Node end) {
        double margin = MARGIN
                * (((Term) reach).op() == Op.CONSTANT
                        ? ((Term) reach).value()
                        : Math.min(Node.highest(reach), MAX_GROWTH * end.extent()));
        List<Chain.Edit> edits = overlapping(
                withoutDugPieces(Chain.edits(end)).stream().map(this::mended).toList(), margin);
        Node done = edits.get(0).operand();
        for (int i = 1; i < edits.size(); i++) {
            Chain.Edit edit = edits.get(i);
            Node material = edits.get(i - 1).material();
            if (material != null && !material.isIdentical(edit.material())) {
                done = Painted.like(material, done);
            }
            boolean overcuts = outside
                    && edit.mode() == Combine.Mode.SUBTRACT
                    && edit.joint().isHard();
            Node operand = overcuts ? Overcut.of(done, margin).apply(edit.operand()) : edit.operand();
            done = Node.of(
                    new Combine(edit.mode(), edit.joint().seam()),
                    edit.joint().isHard() ? List.of() : List.of(edit.joint().width()),
                    List.of(done, operand));
            // A list knows its earlier edits by their links, so those that need no mending are kept.
            done = done.equals(edit.link()) ? edit.link() : done;
        }
        return done;
    }

    private Chain.Edit mended(Chain.Edit edit) {
        // A cutter's inside is the solid's outside.
        Regulariser own = edit.mode() == Combine.Mode.SUBTRACT
                ? new Regulariser(reach, /* outside= */ inside, /* inside= */ outside)
                : this;
        return edit.with(own.apply(edit.operand()));
    }

    /** The seam between two cutters lies outside the solid, and that between two pieces of it inside. */
    private List<Chain.Edit> overlapping(List<Chain.Edit> edits, double margin) {
        List<Chain.Edit> done = new ArrayList<>();
        for (int next = 0; next < edits.size(); ) {
            Combine.Mode mode = edits.get(next).mode();
            boolean read = mode == Combine.Mode.SUBTRACT ? outside : mode == Combine.Mode.UNION && inside;
            List<Chain.Edit> run = edits.stream()
                    .skip(next)
                    .takeWhile(
                            edit -> read && edit.mode() == mode && edit.joint().isHard())
                    .toList();
            done.addAll(run.isEmpty() ? List.of(edits.get(next)) : Overlaps.of(run, margin));
            next += Math.max(run.size(), 1);
        }
        return done;
    }

    /** Drops the pieces that a later cutter of the same shape takes away whole, unless a blend between has felt them. */
    private static List<Chain.Edit> withoutDugPieces(List<Chain.Edit> edits) {
        List<Chain.Edit> kept = new ArrayList<>();
        for (int i = 0; i < edits.size(); i++) {
            Chain.Edit edit = edits.get(i);
            List<Chain.Edit> later = edits.subList(i, edits.size()).stream()
                    .takeWhile(next -> next.joint().isHard())
                    .toList();
            boolean dug = edit.mode() == Combine.Mode.UNION
                    && later.stream()
                            .anyMatch(next -> next.mode() == Combine.Mode.SUBTRACT
                                    && Painted.bare(next.operand()).equals(Painted.bare(edit.operand())));
            // A chain must begin with a piece.
            if (!dug || (kept.isEmpty() && later.get(1).mode() != Combine.Mode.UNION)) {
                kept.add(edit);
            }
        }
        return kept;
    }
}
