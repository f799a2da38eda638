package io.isomarch.query;

import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.operator.Morph;
import io.isomarch.shape.operator.Xor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Takes a shape apart into <i>limbs</i>, the solids that it adds. */
final class Limbs {
    private Limbs() {}

    /** The operators above it come outermost first, and it lies in the first child of each. Booleans are left out. */
    record Limb(Node shape, List<Node> above) {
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
    static List<Limb> of(Node shape, Predicate<Node> opens) {
        List<Limb> limbs = new ArrayList<>();
        gather(shape, List.of(), opens, limbs);
        return limbs;
    }

    private static void gather(Node node, List<Node> above, Predicate<Node> opens, List<Limb> dest) {
        if (node.children().isEmpty() || !opens.test(node)) {
            dest.add(new Limb(node, above));
        } else if (node.operator() instanceof Painted
                || node.operator() instanceof Xor
                || node.operator() instanceof Morph) {
            node.children().forEach(child -> gather(child, above, opens, dest));
        } else if (node.links() == 0) {
            List<Node> deeper = new ArrayList<>(above);
            deeper.add(node);
            gather(node.child(), deeper, opens, dest);
        } else {
            for (Chain.Edit edit : Chain.edits(node)) {
                if (edit.mode() == Combine.Mode.UNION) {
                    gather(edit.operand(), above, opens, dest);
                }
            }
        }
    }
}
