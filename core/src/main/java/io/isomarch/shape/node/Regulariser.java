package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.operator.Xor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites booleans by {@link Expansion}, so that the field is no longer near 0 where faces coincide and there is no
 * surface. The solid stays the same. An offset, a blend or a relief reads the field away from 0, and would raise a wall in
 * such a place, or open a crack. A link depends only on those before it and keeps its result, so an edit mends only itself.
 *
 * @param reach how far from the surface the field is read
 * @param outside whether it is read outside the solid
 * @param inside whether it is read inside
 */
public record Regulariser(Scalar reach, boolean outside, boolean inside) {
    /** Past this many links, the rewrite adds no new kind of operand, so that an edit compiles nothing. */
    static final int SHORT = 64;

    /** How far shapes are made to overlap, in reaches. */
    private static final double MARGIN = 4;

    /** Past this many times its size, a longer cutter would only cost floats their precision. */
    private static final double MAX_GROWTH = 8;

    /** For how many passes a link keeps its result. */
    private static final int REMEMBERED = 4;

    /** A link's result. */
    record Memo(Pass pass, Node mended) {}

    /** @param stroke whether it is for a blend on a list, all before whose last blend was mended for that one */
    record Pass(double margin, boolean outside, boolean inside, boolean stroke) {}

    /** For an operand of a blended union. */
    static Node underBlend(Node node, Scalar width) {
        return new Regulariser(width, true, false).apply(node, Chain.isLong(node));
    }

    public Node apply(Node node) {
        return apply(node, false);
    }

    private Node apply(Node node, boolean stroke) {
        if ((node.isTight() && !inside) || node.isFractal() || node.children().isEmpty()) {
            return node;
        }
        if (node.links() == 0 && !(node.operator() instanceof Xor)) {
            Regulariser inner = new Regulariser(node.operator().childLevel(node, reach), outside, inside);
            return node.over(node.children().stream().map(inner::apply).toList());
        }
        double far = ((Term) reach).op() == Op.CONSTANT
                ? ((Term) reach).value()
                : Math.min(Node.highest(reach), MAX_GROWTH * node.extent());
        double margin = MARGIN * Math.max(far, stroke ? 0 : Math.min(node.widestBlend(), MAX_GROWTH * node.extent()));
        if (!(margin > 0)) {
            return node;
        }
        // A power of two, so that a long chain is not mended anew for each size.
        margin = node.links() > SHORT ? Math.scalb(1.0, Math.getExponent(Math.nextDown(margin)) + 1) : margin;
        Pass pass = new Pass(margin, outside, inside, stroke);
        if (node.links() == 0) {
            return xor(node, pass);
        }
        Node plain = node.links() > SHORT ? node : withoutDugPieces(node, stroke);
        return chain(plain, pass).standingFor(node);
    }

    private Node chain(Node end, Pass pass) {
        Deque<Node> spine = new ArrayDeque<>();
        Node done = null;
        for (Node node = end; done == null; node = node.child()) {
            if (node.links() == 0) {
                done = remembered(node, pass);
                done = done != null ? done : remember(node, pass, operand(node, pass, false));
                break;
            }
            done = (node.isTight() && !inside) || (pass.stroke && isBlendedUnion(node)) ? node : remembered(node, pass);
            if (done == null) {
                spine.push(node);
            }
        }
        for (Node link : spine) {
            done = remember(link, pass, link(link, done, pass));
        }
        return done;
    }

    private static @Nullable Node remembered(Node node, Pass pass) {
        for (Memo memo : node.memos) {
            if (memo.pass.equals(pass)) {
                return memo.mended;
            }
        }
        return null;
    }

    private static Node remember(Node node, Pass pass, Node mended) {
        List<Memo> memos = new ArrayList<>(node.memos.subList(0, Math.min(node.memos.size(), REMEMBERED - 1)));
        memos.add(0, new Memo(pass, mended));
        node.memos = List.copyOf(memos);
        return mended;
    }

    private static boolean isBlendedUnion(Node link) {
        return link.operator() instanceof Combine how && how.mode() == Combine.Mode.UNION && !how.isHardUnion();
    }

    /** A cutter's inside is the solid's outside. */
    private Node operand(Node operand, Pass pass, boolean cuts) {
        return new Regulariser(Scalar.of(pass.margin / MARGIN), cuts ? inside : outside, cuts ? outside : inside)
                .apply(operand);
    }

    private Node link(Node link, Node chain, Pass pass) {
        if (!(link.operator() instanceof Combine how)) {
            return link.over(List.of(chain));
        }
        boolean solid = how.mode() == Combine.Mode.UNION;
        boolean read = (solid ? inside : outside) && link.numbers().isEmpty();
        if (link.origin().isIdentical(link.child().origin())) {
            // A patch of an earlier pass, whose margin was no wider.
            return read ? chain : link.over(List.of(chain, link.children().get(1)));
        }
        Node operand = operand(link.children().get(1), pass, how.mode() == Combine.Mode.SUBTRACT);
        if (!read) {
            return link.over(List.of(chain, operand));
        }
        Junction junction = new Junction(chain, solid, pass.margin, link.links() <= SHORT && !pass.stroke);
        if (how.mode() == Combine.Mode.INTERSECT) {
            junction.keep(operand);
        } else {
            operand = junction.add(operand);
        }
        return junction.patched(link.over(List.of(chain, operand)));
    }

    /** Both sides of an operand's surface may be either side of the solid's. */
    private Node xor(Node node, Pass pass) {
        Regulariser both = new Regulariser(reach, true, true);
        Node mended = node.over(node.children().stream().map(both::apply).toList());
        Node done = mended;
        for (boolean solid : List.of(false, true)) {
            if (solid ? inside : outside) {
                Junction junction = new Junction(mended.child(), solid, pass.margin, true);
                junction.flip(mended.children().get(1));
                done = junction.patched(done);
            }
        }
        return done;
    }

    /** Drops the pieces that a later cutter of the same shape takes away whole, unless a blend between has felt them. */
    private static Node withoutDugPieces(Node end, boolean stroke) {
        Deque<Node> spine = new ArrayDeque<>();
        List<Node> cutters = new ArrayList<>();
        Node done = end;
        for (; done.links() > 0 && !(stroke && isBlendedUnion(done)); done = done.child()) {
            if (done.operator() instanceof Combine how) {
                Node operand = Painted.bare(done.children().get(1).origin());
                if (!done.numbers().isEmpty()) {
                    cutters.clear();
                } else if (how.mode() == Combine.Mode.SUBTRACT) {
                    cutters.add(operand);
                } else if (how.mode() == Combine.Mode.UNION && cutters.contains(operand)) {
                    continue;
                }
            }
            spine.push(done);
        }
        // A chain must begin with a piece.
        Node first = spine.peek();
        if (first != null
                && first.operator().isHardUnion()
                && done.links() == 0
                && cutters.contains(Painted.bare(done))) {
            done = spine.pop().children().get(1);
        }
        for (Node link : spine) {
            done = link.over(
                    Stream.concat(Stream.of(done), link.children().stream().skip(1))
                            .toList());
        }
        return done;
    }
}
