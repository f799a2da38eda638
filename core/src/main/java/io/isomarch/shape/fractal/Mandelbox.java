package io.isomarch.shape.fractal;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Mirrors;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Cuboid;
import java.util.List;

/**
 * The usual estimate, {@code |z|/D}, draws it but can be steeper than 1, so {@link Growth} bounds it. The numbers are the
 * scale and, if adjusted, the fold limit, the least radius and the fixed one.
 */
public record Mandelbox(int iterations, boolean adjusted) implements Fractal {
    public static final int MAX_ITERATIONS = 256;

    private static final double MAX_SCALE = 16;
    private static final double MIN_SCALE = 1.000001;

    /** Up to here floats cannot overflow, and a loop with no exit is one that a driver can unroll. */
    private static final int SAFE_ITERATIONS = 12;

    public static Node of(Scalar scale, int iterations) {
        return of(scale, iterations, List.of());
    }

    public static Node of(Scalar scale, int iterations, Scalar foldLimit, Scalar minRadius, Scalar fixedRadius) {
        List<Scalar> radii = FoldStep.sphere(minRadius, fixedRadius).numbers();
        Checks.within("fixedRadius over minRadius", fixedRadius.div(minRadius), 0, 1e3);
        return of(
                scale,
                iterations,
                List.of(Checks.within("foldLimit", foldLimit, 0.01, 100), radii.get(0), radii.get(1)));
    }

    private static Node of(Scalar scale, int iterations, List<Scalar> folds) {
        Checks.number("scale", scale);
        if (Ranges.stays(scale, MIN_SCALE, MAX_SCALE) != Ranges.Verdict.ALWAYS
                && Ranges.stays(scale, -MAX_SCALE, -MIN_SCALE) != Ranges.Verdict.ALWAYS) {
            throw new IllegalArgumentException(
                    "scale must stay below -1 or stay above 1, and within ±16, but is " + Checks.describe(scale));
        }
        return Node.of(
                new Mandelbox(Checks.count("iterations", iterations, 1, MAX_ITERATIONS), !folds.isEmpty()),
                scale,
                folds);
    }

    /** The fold limit, the least radius and the fixed one. */
    private Vec3 folds(Node node) {
        return adjusted ? node.vector(1) : Vec3.of(1, 0.5, 1);
    }

    private Scalar halfSide(Node node) {
        Scalar scale = node.number(0);
        return scale.lessThan(0)
                .select(Scalar.of(2), scale.add(1).div(scale.sub(1)).mul(2))
                .mul(folds(node).x());
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec3 folds = folds(node);
        Scalar half = halfSide(node);
        Scalar enclosing = half.mul(Math.sqrt(3));
        Scalar cube = Cuboid.distance(at.point(), Vec3.all(half));
        // Far outside, the cube is as good an answer, and the orbit would overflow.
        Vec3 p = at.point().clamp(Vec3.all(half.mul(-4)), Vec3.all(half.mul(4)));

        Vec3 seed = at.point();
        Loop loop = Loop.times(iterations);
        Loop.Variable<Vec3> z = loop.variable(seed);
        Loop.Variable<Scalar> derivative = loop.variable(Terms.ONE);
        Vec3 folded = Mirrors.intoCube(z.get(), folds.x());
        Scalar squared = folded.dot(folded);
        Scalar factor = node.number(0)
                .mul(folds.z().square())
                .div(squared.clamp(folds.y().square(), folds.z().square()));
        z.set(folded.mul(factor).add(seed));
        derivative.set(derivative.get().mul(factor.abs()).add(1));
        Loop.Variable<Vec3> traps = Traps.of(loop, folded, iterations);
        if (adjusted || iterations > SAFE_ITERATIONS) {
            loop.stopAfter(squared.greaterThan(1e24).or(derivative.get().greaterThan(1e28)));
        }
        loop.end();
        // The estimate need not be continuous out there, so it is merely dropped, and the loop waits for no test.
        Scalar estimate = z.get().length().sub(enclosing).div(derivative.get());
        Condition counts = seed.dot(seed).lessThan(half.square().mul(64)).and(cube.lessThan(estimate));
        return Sample.fractal(at, counts.select(estimate, cube), cube.max(bound(node, p)), cube, traps.get());
    }

    private Scalar bound(Node node, Vec3 p) {
        Vec3 folds = folds(node);
        Scalar size = node.number(0).abs();
        Scalar half = halfSide(node);
        Scalar escape = size.mul(folds.x()).mul(2).add(half).div(size.sub(1));
        Loop loop = Loop.times(iterations);
        Orbit orbit = new Orbit(loop, p, false);
        Loop.Variable<Scalar> best = loop.variable(Scalar.of(-Far.ENDLESS));
        Growth growth = orbit.growth();
        FoldStep.of(FoldStep.Move.BOX, folds.x()).apply(orbit);
        FoldStep.of(FoldStep.Move.SPHERE, folds.y(), folds.z()).apply(orbit);
        orbit.scale(node.number(0), size, Terms.ZERO);
        orbit.addStart();
        Scalar radius =
                loop.index().lessThan(iterations - 1).select(escape, half).mul(Math.sqrt(3));
        best.set(best.get().max(growth.bound(orbit.length().sub(radius))));
        loop.stopAfter(growth.settles(best.get()));
        loop.end();
        return best.get();
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(halfSide(node)));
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

    @Override
    public Code code(Node node) {
        List<Scalar> folds = node.numbers().subList(1, node.numbers().size());
        return Code.function("mandelbox", node.number(0), iterations, folds);
    }
}
