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

/** A user's map of space that moves no point far. The numbers are its stretch, its reach and the formula's own. */
public record NearWarp(Formula formula) implements Declared, Steep {
    public static Node of(Node child, UnaryOperator<Vec3> map, Scalar stretch, Scalar reach) {
        Formula.Bound bound = Declared.capture("map", map);
        return Node.of(
                new NearWarp(bound.formula()),
                child,
                Checks.positive("stretch", stretch),
                Checks.nonNegative("reach", reach),
                bound.numbers());
    }

    private Vec3 map(Node node, Vec3 p) {
        return (Vec3) Declared.apply(formula, node, 2, p);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return Sample.extended(
                bounds(node).at(at.level()),
                at.point(),
                p -> node.child()
                        .sample(at.at(map(node, p)))
                        .stretched(node.number(0).max(1)));
    }

    @Override
    public List<Claim> claims(Node node) {
        Box region = Claim.surroundings(bounds(node));
        Scalar reach = node.number(1);
        return List.of(
                Claim.slope("stretch", region, node.number(0), p -> map(node, p)),
                new Claim(
                        "reach of " + Checks.describe(reach),
                        region,
                        (a, b) -> map(node, a)
                                .sub(a)
                                .length()
                                .sub(reach)
                                .sub(a.length().add(reach).mul(1e-9))));
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box().grown(Vec3.all(node.number(1)));
    }

    @Override
    public int weight() {
        return Declared.weight(formula);
    }

    @Override
    public Code code(Node node) {
        return Code.function(
                "Custom.warp", node.child(), Declared.lambda(formula, node, 2), node.number(0), node.number(1));
    }
}
