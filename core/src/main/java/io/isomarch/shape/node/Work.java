package io.isomarch.shape.node;

import io.isomarch.expr.Loop;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import java.util.List;

/**
 * Limits how many copies of a shape one sample may look at. Nested repeats multiply that number, and an offset or blend
 * above a repeat raises it, so it is known only for a whole shape.
 */
public final class Work {
    public static final int MAX_COPIES = Loop.MAX_ROUNDS;

    private Work() {}

    public static Node checked(Node node) {
        double copies = copies(node, 0);
        if (!(copies <= MAX_COPIES)) {
            throw new IllegalArgumentException("the shape's repeats would look at "
                    + (copies < 1e9 ? "up to " + (long) copies : "endlessly many")
                    + " overlapping copies for each point, past the limit of "
                    + MAX_COPIES + "; widen the spacing, or narrow the offsets and blends above them");
        }
        return node;
    }

    private static double copies(Node node, double level) {
        if (!node.searches()) {
            return 1;
        }
        Operator operator = node.operator();
        double inner =
                Ranges.of(operator.childLevel(node, Terms.constant(level))).high();
        List<Node> parts = operator instanceof Combine
                ? Chain.edits(node).stream().map(Chain.Edit::operand).toList()
                : node.children();
        double most =
                parts.stream().mapToDouble(part -> copies(part, inner)).max().orElse(1);
        return most * Ranges.of(operator.copies(node, Terms.constant(level))).high();
    }
}
