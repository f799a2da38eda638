package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Symmetry;

/** A scale of its own for each axis. */
public record Stretch() implements Linear {
    public static Node of(Node child, Scalar sx, Scalar sy, Scalar sz) {
        return ExactStretch.of(
                child,
                Vec3.of(
                        Checks.positive("scale sx", sx),
                        Checks.positive("scale sy", sy),
                        Checks.positive("scale sz", sz)));
    }

    @Override
    public int numberCount() {
        return 3;
    }

    @Override
    public Scalar leastScale(Node node) {
        return node.vector(0).minComponent();
    }

    @Override
    public Vec3 apply(Node node, Vec3 p) {
        return p.mul(node.vector(0));
    }

    @Override
    public Vec3 undo(Node node, Vec3 p) {
        return p.div(node.vector(0));
    }

    @Override
    public Box image(Node node, Box box) {
        return box.stretched(node.vector(0));
    }

    @Override
    public Principal principal(Node node) {
        return Principal.of(node.vector(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis);
    }

    @Override
    public double extent(Node node) {
        return node.child().extent() * node.greatest(0, 3);
    }

    @Override
    public Scalar greatestScale(Node node) {
        return node.vector(0).maxComponent();
    }

    @Override
    public double featureSize(Node node) {
        return node.child().featureSize() * Math.min(node.least(0), Math.min(node.least(1), node.least(2)));
    }

    @Override
    public Code code(Node node) {
        return Code.call(node.child(), "scale", node.numbers().subList(0, 3));
    }
}
