package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;

/** A bound: the gyroid's function over its greatest slope, which is √3 times its frequency. */
public record Gyroid() implements Primitive {
    public static Node of(Scalar period, Scalar thickness) {
        return Node.of(new Gyroid(), Checks.positive("period", period), Checks.nonNegative("thickness", thickness));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Scalar frequency = Scalar.of(2 * Math.PI).div(node.number(0));
        Vec3 phase = p.mul(frequency);
        Scalar wave = phase.sin().dot(Vec3.of(phase.y(), phase.z(), phase.x()).cos());
        return wave.abs().div(frequency.mul(Math.sqrt(3))).sub(node.number(1).mul(0.5));
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(Scalar.of(Far.ENDLESS)));
    }

    @Override
    public int weight() {
        return 3;
    }

    @Override
    public double featureSize(Node node) {
        return node.least(1);
    }

    @Override
    public boolean isEndless(Node node) {
        return true;
    }
}
