package io.isomarch.shape.fractal;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Cuboid;
import java.util.List;

/**
 * The usual estimate, {@code |z|/D}, draws it but can be steeper than 1. The bound also tracks Q, which limits how
 * fast D changes: by induction |∇m| ≤ D, |∇D| ≤ 2QD and |∇Q| ≤ Q², so every {@code m/(D + Q|m|)} has slope at most 1.
 */
public record Mandelbox(int iterations) implements Operator {
    public static final int MAX_ITERATIONS = 256;

    private static final double MAX_SCALE = 16;
    private static final double MIN_SCALE = 1.000001;

    /** Up to here floats cannot overflow, and a loop with no exit is one that a driver can unroll. */
    private static final int SAFE_ITERATIONS = 12;

    public static Node of(Scalar scale, int iterations) {
        Checks.number("scale", scale);
        if (Ranges.stays(scale, MIN_SCALE, MAX_SCALE) != Ranges.Verdict.ALWAYS
                && Ranges.stays(scale, -MAX_SCALE, -MIN_SCALE) != Ranges.Verdict.ALWAYS) {
            throw new IllegalArgumentException(
                    "scale must stay below -1 or stay above 1, and within ±16, but is " + Checks.describe(scale));
        }
        return Node.of(new Mandelbox(Checks.count("iterations", iterations, 1, MAX_ITERATIONS)), scale);
    }

    private static Scalar halfSide(Scalar scale) {
        return scale.lessThan(0)
                .select(Scalar.of(2), scale.add(1).div(scale.sub(1)).mul(2));
    }

    private static Vec3 boxFold(Vec3 z) {
        return z.clamp(-1, 1).mul(2).sub(z);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar scale = node.number(0);
        Scalar half = halfSide(scale);
        Scalar enclosing = half.mul(Math.sqrt(3));
        Scalar cube = Cuboid.distance(at.point(), Vec3.all(half));
        // Far outside, the cube is as good an answer, and the orbit would overflow.
        Vec3 p = at.point().clamp(Vec3.all(half.mul(-4)), Vec3.all(half.mul(4)));

        Loop loop = Loop.times(iterations);
        Loop.Variable<Vec3> z = loop.variable(p);
        Loop.Variable<Scalar> derivative = loop.variable(Terms.ONE);
        Loop.Variable<Vec3> traps = loop.variable(Vec3.of(1e9, 1e9, 0));
        Vec3 folded = boxFold(z.get());
        Scalar squared = folded.dot(folded);
        Scalar factor = scale.div(squared.clamp(0.25, 1));
        z.set(folded.mul(factor).add(p));
        derivative.set(derivative.get().mul(factor.abs()).add(1));
        traps.set(Vec3.of(
                traps.get().x().min(squared.sqrt()),
                traps.get().y().min(folded.abs().minComponent()),
                traps.get().z().add(squared.lessThan(1).select(Scalar.of(1.0 / iterations), Terms.ZERO))));
        if (iterations > SAFE_ITERATIONS) {
            loop.stopAfter(squared.greaterThan(1e24).or(derivative.get().greaterThan(1e28)));
        }
        loop.end();
        Scalar estimate = z.get().length().sub(enclosing).div(derivative.get());
        return Sample.fractal(at, cube.max(estimate), cube.max(bound(p, scale, half)), traps.get());
    }

    private Scalar bound(Vec3 p, Scalar scale, Scalar half) {
        Scalar enclosing = half.mul(Math.sqrt(3));
        Scalar escape = scale.abs().mul(2).add(half).div(scale.abs().sub(1)).mul(Math.sqrt(3));
        Loop loop = Loop.times(iterations);
        Loop.Variable<Vec3> z = loop.variable(p);
        Loop.Variable<Scalar> d = loop.variable(Terms.ONE);
        Loop.Variable<Scalar> q = loop.variable(Terms.ZERO);
        Loop.Variable<Scalar> best = loop.variable(Scalar.of(-Box.ENDLESS));
        Vec3 folded = boxFold(z.get());
        Scalar inverse = Terms.ONE.div(folded.length().max(0.5));
        Scalar factor = scale.mul(inverse.square().max(1));
        q.set(q.get().add(inverse.mul(d.get())));
        z.set(folded.mul(factor).add(p));
        d.set(d.get().mul(factor.abs()).add(1));
        Scalar margin =
                z.get().length().sub(loop.index().lessThan(iterations - 1).select(escape, enclosing));
        best.set(best.get().max(margin.div(d.get().add(q.get().mul(margin.abs())))));
        // No later term can pass 1/Q.
        loop.stopAfter(best.get().mul(q.get()).greaterThan(1).or(d.get().greaterThan(1e17)));
        loop.end();
        return best.get();
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(halfSide(node.number(0))));
    }

    @Override
    public Grade grade(List<Node> children) {
        return Grade.ESTIMATED;
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.MIRRORED;
    }

    @Override
    public int weight() {
        return 8;
    }
}
