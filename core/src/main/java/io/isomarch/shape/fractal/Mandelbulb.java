package io.isomarch.shape.fractal;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.List;

/** The usual estimate draws it, and {@link Growth} bounds it. Its pole is Y. */
public record Mandelbulb(int power, int iterations) implements Fractal {
    public static final int MAX_POWER = 16;

    public static Node of(int power, int iterations) {
        return Node.of(new Mandelbulb(
                Checks.count("power", power, 2, MAX_POWER),
                Checks.count("iterations", iterations, 1, Mandelbox.MAX_ITERATIONS)));
    }

    private double radius() {
        return Math.pow(2, 1.0 / (power - 1));
    }

    private static Vec2 complexPower(Vec2 z, int power) {
        if (power == 1) {
            return z;
        }
        Vec2 a = complexPower(z, power % 2 == 0 ? power / 2 : power - 1);
        Vec2 b = power % 2 == 0 ? a : z;
        return Vec2.of(a.x().mul(b.x()).sub(a.y().mul(b.y())), a.x().mul(b.y()).add(a.y().mul(b.x())));
    }

    /** Multiplies both angles by the power, as two complex powers: a driver's trigonometry is slower and coarser. */
    private Vec3 raise(Vec3 z) {
        Vec2 tilt = complexPower(Vec2.of(z.y(), z.xz().length()), power);
        Vec2 turn = complexPower(Vec2.of(z.z(), z.x()).div(z.xz().length().max(1e-18)), power);
        return Vec3.of(turn.y().mul(tilt.y()), tilt.x(), turn.x().mul(tilt.y()));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar ball = at.point().length().sub(radius());
        Vec3 p = at.point().mul(Scalar.of(radius()).div(at.point().length().max(radius())));

        Loop loop = Loop.times(iterations);
        Loop.Variable<Vec3> z = loop.variable(p);
        Loop.Variable<Scalar> derivative = loop.variable(Terms.ONE);
        Loop.Variable<Vec3> traps = Traps.of(loop, z.get(), iterations);
        derivative.set(
                derivative.get().mul(z.get().length().pow(power - 1)).mul(power).add(1));
        z.set(raise(z.get()).add(p));
        loop.stopAfter(z.get().length().greaterThan(4).or(derivative.get().greaterThan(1e24)));
        loop.end();
        Scalar size = z.get().length();
        Scalar estimate = size.lessThan(1)
                .select(size.sub(1), size.mul(size.log()))
                .mul(0.5)
                .div(derivative.get());
        // The bound is continued from the ball like the estimate, so both meet their values there without a step.
        Sample inside = Sample.extended(
                at.point(), p, nearest -> new Sample(estimate, bound(p), estimate, Terms.ONE, Surface.BARE));
        return Sample.fractal(at, inside.field(), inside.distance().max(ball), ball, traps.get());
    }

    private Scalar bound(Vec3 p) {
        Loop loop = Loop.times(iterations);
        Loop.Variable<Vec3> z = loop.variable(p);
        Loop.Variable<Scalar> best = loop.variable(p.length().sub(radius()));
        Growth growth = Growth.in(loop);
        Scalar size = z.get().length().max(0.5);
        Scalar fromPole = z.get().xz().length().max(size.div(power));
        Scalar rate = Scalar.of(power).div(size).add(Terms.ONE.div(fromPole)).mul(0.5);
        growth.stretch(size.pow(power).mul(power).div(fromPole), rate);
        growth.addStart();
        z.set(raise(z.get()).add(p));
        Scalar margin =
                z.get().length().sub(loop.index().lessThan(iterations - 1).select(Scalar.of(2), Terms.ONE));
        // The last round, which finds that the bound cannot improve, may overflow, so its result is dropped.
        Condition useless = best.get().mul(growth.q().get()).greaterThan(1);
        best.set(useless.select(best.get(), best.get().max(growth.bound(margin))));
        loop.stopAfter(growth.settles(best.get()));
        loop.end();
        return best.get();
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(Scalar.of(radius())));
    }

    @Override
    public Grade grade(List<Node> children) {
        return Grade.ESTIMATED;
    }

    @Override
    public int weight() {
        return 12;
    }

    @Override
    public Code code(Node node) {
        return Code.function("mandelbulb", power, iterations);
    }
}
