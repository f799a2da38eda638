package io.isomarch.query;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.operator.Groove;
import io.isomarch.shape.operator.Morph;
import io.isomarch.shape.operator.Offset;
import io.isomarch.shape.operator.Relief;
import io.isomarch.shape.operator.Xor;
import io.isomarch.shape.sampled.Sculpted;
import java.util.ArrayList;
import java.util.List;

/** Takes a shape apart into <i>limbs</i>, the solids that it adds, and the dents in its cutters. */
final class Limbs {
    private final List<Limb> found = new ArrayList<>();

    /** Whether it looks for what may lie in a phantom, and not for what moves. */
    private final boolean amongPhantoms;

    private Limbs(boolean amongPhantoms) {
        this.amongPhantoms = amongPhantoms;
    }

    /**
     * @param above the operators but for booleans, outermost first; it lies in the first child of each
     * @param width the most that its blend can be wide, or 0
     */
    record Limb(Node shape, List<Node> above, double width) {
        /** The shape under those operators. */
        Node placed() {
            Node placed = shape;
            for (int i = above.size() - 1; i >= 0; i--) {
                List<Node> children = new ArrayList<>(above.get(i).children());
                children.set(0, placed);
                placed = Node.of(above.get(i).operator(), above.get(i).numbers(), children);
            }
            return placed;
        }

        boolean matches(Limb other) {
            boolean same = shape.equals(other.shape) && above.size() == other.above.size();
            for (int i = 0; same && i < above.size(); i++) {
                same = above.get(i).operator().equals(other.above.get(i).operator())
                        && above.get(i).numbers().equals(other.above.get(i).numbers());
            }
            return same;
        }

        private Limb with(Node other) {
            return new Limb(other, above, width);
        }
    }

    /** Those that each move as one. */
    static List<Limb> moving(Node shape) {
        Limbs limbs = new Limbs(false);
        limbs.gather(new Limb(shape, List.of(), 0), false);
        return limbs.found;
    }

    /** Those that a phantom may hide, which a solid's first is not. */
    static List<Limb> hidden(Node shape, boolean isCutter) {
        Limbs limbs = new Limbs(true);
        limbs.gatherLater(new Limb(shape, List.of(), 0), isCutter);
        return limbs.found;
    }

    /** Whether a shape may have any. A relief on a cutter has dents. */
    static boolean mayHide(Node shape, boolean isCutter) {
        return !shape.isTight() || (isCutter && shape.grade() == Grade.STEEP);
    }

    private void gatherLater(Limb limb, boolean cuts) {
        int first = found.size();
        gather(limb, cuts);
        if (!cuts) {
            found.remove(first);
        }
    }

    private void gather(Limb limb, boolean cuts) {
        Node node = limb.shape;
        Operator how = node.operator();
        if (node.children().isEmpty() || !(amongPhantoms ? mayHide(node, cuts) && !how.isFractal() : node.moves())) {
            if (!cuts) {
                found.add(limb);
            }
        } else if (how instanceof Painted
                || how instanceof Xor
                || how instanceof Morph
                || (amongPhantoms && how instanceof Sculpted)) {
            node.children().forEach(child -> gather(limb.with(child), cuts));
        } else if (node.links() > 0) {
            Chain.edits(node).forEach(edit -> gather(edit, limb.above, cuts));
        } else if (amongPhantoms && cuts && how instanceof Groove) {
            // The channel lies about the guide's surface and the cutter's.
            Node walls = Node.of(
                    new Offset(true), node.children().get(1), node.number(1).mul(0.5));
            found.add(limb.with((Node) walls.intersect(Node.of(new Offset(true), node.child(), node.number(0)))));
            gather(limb.with(node.child()), true);
        } else {
            if (amongPhantoms && cuts && how instanceof Relief) {
                Node around = Node.of(
                        new Offset(false), node.child(), node.number(0).abs().mul(2));
                found.add(limb.with((Node) around.subtract(node)));
            }
            List<Node> deeper = new ArrayList<>(limb.above);
            // What swells a cutter shrinks its dents.
            deeper.add(cuts && (how instanceof Relief || how.equals(new Offset(false))) ? negated(node) : node);
            gather(new Limb(node.child(), deeper, limb.width), cuts);
        }
    }

    private void gather(Chain.Edit edit, List<Node> above, boolean cuts) {
        Limb operand =
                new Limb(edit.operand(), above, Ranges.of(edit.joint().width()).high());
        if (edit.mode() != Combine.Mode.INTERSECT) {
            gather(operand, cuts == (edit.mode() == Combine.Mode.UNION));
        } else if (amongPhantoms) {
            gatherLater(operand, cuts);
        }
    }

    private static Node negated(Node node) {
        List<Scalar> numbers = new ArrayList<>(node.numbers());
        numbers.set(0, node.number(0).negate());
        return Node.of(node.operator(), numbers, node.children());
    }
}
