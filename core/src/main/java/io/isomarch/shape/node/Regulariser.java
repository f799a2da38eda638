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
        List<Chain.Edit> edits =
                withoutDugPieces(Chain.edits(end)).stream().map(this::mended).toList();
        List<Node> operands = overlapping(edits, margin);
        Node done = operands.get(0);
        for (int i = 1; i < edits.size(); i++) {
            Chain.Edit edit = edits.get(i);
            Node material = edits.get(i - 1).material();
            if (material != null && !material.isIdentical(edit.material())) {
                done = Painted.like(material, done);
            }
            boolean overcuts = outside
                    && edit.mode() == Combine.Mode.SUBTRACT
                    && edit.joint().isHard();
            done = edit.link()
                    .with(List.of(done, overcuts ? Overcut.of(done, margin).apply(operands.get(i)) : operands.get(i)));
        }
        return done;
    }

    private Chain.Edit mended(Chain.Edit edit) {
        // A cutter's inside is the solid's outside.
        Regulariser own = edit.mode() == Combine.Mode.SUBTRACT
                ? new Regulariser(reach, /* outside= */ inside, /* inside= */ outside)
                : this;
        return new Chain.Edit(edit.mode(), edit.joint(), own.apply(edit.operand()), edit.link(), edit.material());
    }

    /** The seam between two cutters lies outside the solid, and that between two pieces of it inside. */
    private List<Node> overlapping(List<Chain.Edit> edits, double margin) {
        List<Node> operands = new ArrayList<>();
        while (operands.size() < edits.size()) {
            List<Chain.Edit> rest = edits.subList(operands.size(), edits.size());
            Combine.Mode mode = rest.get(0).mode();
            List<Chain.Edit> run = rest.stream()
                    .takeWhile(edit -> edit.mode() == mode && edit.joint().isHard())
                    .toList();
            boolean read = mode == Combine.Mode.SUBTRACT ? outside : mode == Combine.Mode.UNION && inside;
            operands.addAll(
                    read && !run.isEmpty()
                            ? Overlaps.of(run, margin)
                            : List.of(rest.get(0).operand()));
        }
        return operands;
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
