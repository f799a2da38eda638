package io.isomarch.query;

import io.isomarch.expr.graph.Ranges;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.operator.Morph;
import io.isomarch.shape.operator.Xor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Takes a shape apart into <i>limbs</i>, the solids that it adds, and the dents in its cutters. */
final class Limbs {
    private Limbs() {}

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
    }

    /** Only the nodes that pass the test are looked into. */
    static List<Limb> of(Node shape, boolean isCutter, Predicate<Node> opens) {
        List<Limb> limbs = new ArrayList<>();
        gather(new Limb(shape, List.of(), 0), isCutter, opens, limbs);
        return limbs;
    }

    private static void gather(Limb limb, boolean cuts, Predicate<Node> opens, List<Limb> dest) {
        Node node = limb.shape;
        if (node.children().isEmpty() || !opens.test(node)) {
            if (!cuts) {
                dest.add(limb);
            }
        } else if (node.operator() instanceof Painted
                || node.operator() instanceof Xor
                || node.operator() instanceof Morph) {
            node.children().forEach(child -> gather(new Limb(child, limb.above, limb.width), cuts, opens, dest));
        } else if (node.links() == 0) {
            List<Node> deeper = new ArrayList<>(limb.above);
            deeper.add(node);
            gather(new Limb(node.child(), deeper, limb.width), cuts, opens, dest);
        } else {
            for (Chain.Edit edit : Chain.edits(node)) {
                if (edit.mode() != Combine.Mode.INTERSECT) {
                    Limb operand = new Limb(
                            edit.operand(),
                            limb.above,
                            Ranges.of(edit.joint().width()).high());
                    gather(operand, cuts == (edit.mode() == Combine.Mode.UNION), opens, dest);
                }
            }
        }
    }
}
