package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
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

    /** The same node if nothing in it changes. */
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
        Deque<Node> links = new ArrayDeque<>();
        Node first = end;
        for (; first.links() > 0; first = first.child()) {
            links.push(first);
        }
        Node done = apply(first);
        // The operands of the latest hard booleans of one mode, whose order does not matter.
        List<Node> run = new ArrayList<>(List.of(done));
        Combine.Mode mode = Combine.Mode.UNION;
        for (Node link : links) {
            if (!(link.operator() instanceof Combine combine)) {
                done = link.with(List.of(done));
                if (mode == Combine.Mode.UNION) {
                    run.replaceAll(piece -> Painted.like(link, piece));
                }
                continue;
            }
            boolean hard = link.numbers().isEmpty();
            if (!hard || combine.mode() != mode) {
                done = bridged(done, mode, run);
                run.clear();
                mode = combine.mode();
            }
            Node operand = link.children().get(1);
            boolean cuts = mode == Combine.Mode.SUBTRACT;
            Node mended =
                    (cuts ? new Regulariser(reach, /* outside= */ inside, /* inside= */ outside) : this).apply(operand);
            if (cuts && hard && outside) {
                done = without(done, operand, mended);
                mended = Overcut.of(done, margin()).apply(mended);
            }
            if (hard) {
                run.add(mended);
            }
            done = link.with(List.of(done, mended));
        }
        return bridged(done, mode, run);
    }

    private Scalar margin() {
        return reach.mul(MARGIN);
    }

    /** The seam between cutters lies outside the solid, and that between solids inside. */
    private Node bridged(Node chain, Combine.Mode mode, List<Node> run) {
        Node done = chain;
        if (mode == Combine.Mode.SUBTRACT ? outside : mode == Combine.Mode.UNION && inside) {
            for (Node bridge : Bridges.among(run, margin(), mode == Combine.Mode.UNION)) {
                done = Node.of(new Combine(mode, Joint.HARD.seam()), done, bridge);
            }
        }
        return done;
    }

    /** A chain without the pieces that a cutter of the same shape is about to take away whole. */
    private static Node without(Node chain, Node cutter, Node mended) {
        if (chain.operator() instanceof Painted) {
            return chain.with(List.of(without(chain.child(), cutter, mended)));
        }
        if (!(chain.operator() instanceof Combine link) || !chain.numbers().isEmpty()) {
            return chain;
        }
        Node operand = chain.children().get(1);
        if (link.isHardUnion() && (isSameSolid(chain.child(), cutter) || isSameSolid(chain.child(), mended))) {
            return operand;
        }
        Node before = without(chain.child(), cutter, mended);
        return link.isHardUnion() && (isSameSolid(operand, cutter) || isSameSolid(operand, mended))
                ? before
                : chain.with(List.of(before, operand));
    }

    private static boolean isSameSolid(Node one, Node other) {
        return Painted.bare(one).equals(Painted.bare(other));
    }
}
