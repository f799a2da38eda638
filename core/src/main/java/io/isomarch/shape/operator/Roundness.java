package io.isomarch.shape.operator;

import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.primitive.CappedTorus;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Ellipsoid;
import io.isomarch.shape.primitive.RoundCone;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;

/** About the least radius to which a solid's surface bends. It is 0 for a sharp edge, and wherever nothing is known. */
final class Roundness {
    private Roundness() {}

    static double of(Node node) {
        Operator operator = node.operator();
        if (node.links() > TrueStretch.MAX_LINKS) {
            return 0;
        }
        if (operator instanceof Sphere
                || operator instanceof Capsule
                || operator instanceof RoundedBox
                || operator instanceof RoundedCylinder) {
            return node.least(node.numbers().size() - 1);
        }
        if (operator instanceof Torus || operator instanceof CappedTorus) {
            return node.least(1);
        }
        if (operator instanceof RoundCone) {
            return Math.min(node.least(0), node.least(1));
        }
        if (operator instanceof Ellipsoid) {
            double least = Math.min(node.least(0), Math.min(node.least(1), node.least(2)));
            return least * least / Math.max(node.greatest(0, 3), 1e-30);
        }
        double children =
                node.children().stream().mapToDouble(Roundness::of).min().orElse(0);
        if (operator instanceof Combine) {
            return node.numbers().isEmpty() ? 0 : Math.min(children, 2 * node.least(0));
        }
        if (operator instanceof Placement placement) {
            return placement.scaled() ? children * node.least(node.numbers().size() - 1) : children;
        }
        if (operator instanceof Relief) {
            return Math.min(children, 1 / (node.greatest(0, 1) * Math.pow(node.greatest(1, 2), 2) + 1e-30));
        }
        if (operator instanceof Offset offset) {
            return offset.hollow() ? children : children + node.least(0);
        }
        boolean keeps = operator instanceof Painted
                || operator instanceof Steep
                || operator instanceof Repeat
                || operator instanceof RepeatAround
                || operator instanceof Mirror
                || operator instanceof Elongate;
        return keeps ? children : 0;
    }
}
