package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Formula;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.operator.Steep;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A user's map of space, read only inside a box that holds the result. The numbers are that box, the stretch
 * and the formula's own.
 */
public record BoxedWarp(Formula formula) implements Declared, Steep {
    public static Node of(Node child, UnaryOperator<Vec3> map, Scalar stretch, Vec3 min, Vec3 max) {
        Formula.Bound bound = Declared.capture("map", map);
        return Node.of(
                new BoxedWarp(bound.formula()),
                child,
                Declared.corners(min, max),
                Checks.positive("stretch", stretch),
                bound.numbers());
    }

    private Vec3 map(Node node, Vec3 p) {
        return (Vec3) Declared.apply(formula, node, 7, p);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return Sample.extended(
                bounds(node),
                at.point(),
                p -> node.child()
                        .sample(at.at(map(node, p)))
                        .stretched(node.number(6).max(1)));
    }

    @Override
    public List<Claim> claims(Node node) {
        return List.of(
                Claim.slope("stretch", bounds(node), node.number(6), p -> map(node, p)),
                Claim.bounds(
                        bounds(node),
                        p -> node.child().sample(Probe.plain(map(node, p))).field()));
    }

    @Override
    public Box bounds(Node node) {
        return Declared.box(node);
    }

    @Override
    public int weight() {
        return Declared.weight(formula);
    }

    @Override
    public Code code(Node node) {
        return Code.function(
                "Custom.warp",
                node.child(),
                Declared.lambda(formula, node, 7),
                node.number(6),
                node.vector(0),
                node.vector(3));
    }
}
