package io.isomarch.plan;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.operator.Linear;
import io.isomarch.shape.primitive.Ellipsoid;
import org.jspecify.annotations.Nullable;

/**
 * How many times too small a field may be, as a stretched shape's is along its long axes. Penumbrae and occlusion take
 * the field for a distance, and would otherwise spread until they had the outline of the shape's box.
 */
final class Slack {
    /** Beyond this a shadow is as good as hard. */
    private static final double MOST = 64;

    /** Up to here a penumbra is a little wide, but keeps its shape. */
    private static final double HARMLESS = 1.2;

    private @Nullable Node last;
    private double ofLast = 1;

    /** Moves on to a part's next shape. One that is the last with edits appended costs only those edits. */
    void follow(Node shape) {
        ofLast = of(shape);
        last = shape;
    }

    /** What {@code index.glsl} reads from the fraction of a header's kind: 1 less the share that is left. */
    double asFraction() {
        return 1 - Math.min(1, HARMLESS / ofLast);
    }

    private double of(Node shape) {
        double worst = 1;
        double above = 1;
        // First children are followed in a loop, since a chain may be a million long.
        for (Node node = shape; ; node = node.child()) {
            if (node.isIdentical(last)) {
                return Math.min(MOST, Math.max(worst, above * ofLast));
            }
            above *= own(node);
            for (int i = 1; i < node.children().size(); i++) {
                worst = Math.max(worst, above * of(node.children().get(i)));
            }
            if (node.children().isEmpty()) {
                return Math.min(MOST, Math.max(worst, above));
            }
        }
    }

    /** At the worst values of its parameters. */
    private static double own(Node node) {
        Scalar ratio;
        if (node.operator() instanceof Linear map) {
            ratio = map.image(node, Box.centred(Vec3.all(Terms.ONE)))
                    .reach()
                    .maxComponent()
                    .div(map.leastScale(node));
        } else if (node.operator() instanceof Ellipsoid) {
            ratio = node.vector(0).maxComponent().div(node.vector(0).minComponent());
        } else {
            return 1;
        }
        double high = Ranges.of(ratio).high();
        return high < MOST ? high : MOST;
    }
}
