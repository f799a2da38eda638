package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.List;

/** Puts a material on whatever is still bare. */
public record Painted(Formula formula) implements Operator {
    public static Node of(Node child, Paint paint) {
        return of(child, paint.operator(), paint.numbers());
    }

    /** The child in the material of another painted node. */
    public static Node like(Node painted, Node child) {
        return of(child, (Painted) painted.operator(), painted.numbers());
    }

    private static Node of(Node child, Painted operator, List<Scalar> numbers) {
        Node inner = child.operator() instanceof Placement ? child.child() : child;
        return inner.operator() instanceof Painted ? child : Node.of(operator, numbers, List.of(child));
    }

    /** Whether the node is a material that looks the same wherever its shape is moved. */
    public static boolean isPlain(Node node) {
        return node.operator() instanceof Painted painted && !painted.formula.varies();
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Sample child = node.child().sample(at);
        Vec3 traps = child.surface().traps();
        List<Term> own = formula.apply(Terms.list(at.point(), at.normal(), traps), node.numbers());
        return child.with(
                child.surface().over(new Surface((Vec3) own.get(0), (Vec3) own.get(1), (Vec3) own.get(2), traps)));
    }

    @Override
    public Box bounds(Node node) {
        return node.child().bounds();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis);
    }
}
