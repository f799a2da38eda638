package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.List;
import java.util.function.Function;

/**
 * A user's field. The numbers are its box, its slope, and the formula's own.
 *
 * @param everywhere whether the slope is 1 in all of space; if not, the formula is read only inside the box
 */
public record UserShape(Formula formula, boolean everywhere) implements Declared {
    public static Node of(Function<Vec3, Scalar> field, Scalar slope, Vec3 min, Vec3 max, boolean everywhere) {
        Formula.Bound bound = Declared.capture("field", field);
        return Node.of(
                new UserShape(bound.formula(), everywhere),
                Declared.corners(min, max),
                Checks.positive("slope", slope),
                bound.numbers());
    }

    private Scalar field(Node node, Vec3 p) {
        return (Scalar) Declared.apply(formula, node, 7, p);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Box box = bounds(node);
        return everywhere
                ? Sample.unit(field(node, at.point()), Surface.BARE)
                        .heldOff(box.gaps(at.point()).length(), Terms.ZERO)
                : Sample.extended(
                        box,
                        at.point(),
                        p -> Sample.unit(field(node, p), Surface.BARE)
                                .stretched(node.number(6).max(1)));
    }

    @Override
    public List<Claim> claims(Node node) {
        Box box = bounds(node);
        return List.of(
                Claim.slope(
                        "slope",
                        everywhere ? Claim.surroundings(box) : box,
                        node.number(6),
                        p -> Vec3.of(field(node, p), Terms.ZERO, Terms.ZERO)),
                Claim.bounds(box, p -> field(node, p)));
    }

    @Override
    public Box bounds(Node node) {
        return Declared.box(node);
    }

    @Override
    public Grade grade(List<Node> children) {
        return everywhere ? Grade.UNIT : Grade.STEEP;
    }

    @Override
    public int weight() {
        return Declared.weight(formula);
    }

    @Override
    public Code code(Node node) {
        Lambda field = Declared.lambda(formula, node, 7);
        return everywhere
                ? Code.function("Custom.distance", field, node.vector(0), node.vector(3))
                : Code.function("Custom.shape", field, node.number(6), node.vector(0), node.vector(3));
    }
}
