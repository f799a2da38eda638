package io.isomarch.shape.fractal;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Fold;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A base shape, read at a point that has been through some folds again and again. All but the sphere fold scale every
 * length alike, so the base's slope carries over. With one, the shape is a fractal that {@link Growth} bounds.
 */
public record Folded(List<FoldStep.Move> moves, int iterations) implements Operator {
    public static final int MAX_FOLDS = 64;
    public static final int MAX_ITERATIONS = 64;

    /** Beyond these a float would overflow. */
    private static final double MAX_SCALE = 1e12;

    private static final double MAX_STRETCH = 1e22;

    /**
     * Up to here the proven bound is about as long a step as the estimate, which would leave holes in a smooth
     * shape.
     */
    private static final int FEW_ITERATIONS = 3;

    public static Node of(List<? extends Fold> folds, int iterations, Node base) {
        Checks.count("the number of folds", Checks.given("folds", folds).size(), 0, MAX_FOLDS);
        List<FoldStep> steps = folds.stream()
                .map(fold -> (FoldStep) Checks.given("each of the folds", fold))
                .toList();
        Folded folded = new Folded(
                steps.stream().map(FoldStep::move).toList(), Checks.count("iterations", iterations, 0, MAX_ITERATIONS));
        Checks.within(
                "the folds' scale over all iterations, by the limit of floats,",
                folded.total(steps, FoldStep::scale),
                1 / MAX_SCALE,
                MAX_SCALE);
        Checks.within(
                "the folds' stretch over all iterations, by the limit of floats,",
                folded.total(steps, FoldStep::greatestStretch),
                0,
                MAX_STRETCH);
        return Node.of(
                folded, steps.stream().flatMap(step -> step.numbers().stream()).toList(), List.of(base));
    }

    private List<FoldStep> steps(Node node) {
        List<FoldStep> steps = new ArrayList<>();
        int next = 0;
        for (FoldStep.Move move : moves) {
            steps.add(new FoldStep(move, node.numbers().subList(next, next + move.numbers)));
            next += move.numbers;
        }
        return steps;
    }

    private Scalar total(List<FoldStep> steps, Function<FoldStep, Scalar> factor) {
        return steps.stream().map(factor).reduce(Terms.ONE, Scalar::mul).pow(iterations);
    }

    /** The radius that holds every point of the solid before the first round, and one that holds it after any round. */
    private Vec2 radii(Node node) {
        Vec3 reach = node.child().box().reach();
        Scalar last = reach.min(Far.HORIZON).length();
        // Each step's radius is linear in the next, and so is a whole round's.
        Scalar added = Terms.ZERO;
        List<FoldStep> steps = steps(node);
        Scalar scale = Terms.ONE;
        for (int i = steps.size() - 1; i >= 0; i--) {
            added = steps.get(i).radiusBefore(added);
            scale = scale.mul(steps.get(i).scale());
        }
        Scalar first = last;
        for (int round = 0; round < iterations; round++) {
            first = first.div(scale).add(added);
        }
        return reach.maxComponent()
                .lessThan(Far.HORIZON)
                .select(Vec2.of(first, first.max(last)), Vec2.of(Far.ENDLESS, Far.ENDLESS));
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.mul(total(steps(node), FoldStep::scale));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec2 radii = radii(node);
        Scalar ball = at.point().length().sub(radii.x());
        Loop loop = Loop.times(iterations);
        Loop.Variable<Vec3> z = loop.variable(at.point());
        Loop.Variable<Scalar> escaped = loop.variable(ball);
        Growth growth = Growth.in(loop);
        steps(node).forEach(step -> z.set(step.apply(z.get(), growth)));
        Loop.Variable<Vec3> traps = Traps.of(loop, z.get(), iterations);
        escaped.set(
                escaped.get().max(growth.bound(z.get().length().sub(radii.y()).max(-1e12))));
        loop.end();

        Scalar shrink = Terms.ONE.div(total(steps(node), FoldStep::scale));
        Sample base = node.child().sample(at.at(z.get()).shrunk(shrink));
        Surface surface = base.surface().with(SurfaceProperty.TRAPS, traps.get());
        if (!moves.contains(FoldStep.Move.SPHERE)) {
            Sample folded = base.map(value -> value.mul(shrink).max(ball)).with(surface);
            Box box = node.child().box();
            Scalar finest = box.max().sub(box.min()).minComponent().mul(0.5).mul(shrink);
            return isFractal() ? folded.coarsened(at, finest, ball) : folded;
        }
        Scalar distance = growth.bound(base.distance()).max(escaped.get());
        Sample fractal = Sample.fractal(at, base.field().div(growth.d().get()).max(ball), distance, ball, traps.get());
        Scalar stride = iterations <= FEW_ITERATIONS
                ? growth.bound(base.stride()).max(escaped.get())
                : fractal.stride().div(base.slope());
        return new Sample(fractal.field(), distance, stride, base.slope(), surface);
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(radii(node).x()));
    }

    @Override
    public Grade grade(List<Node> children) {
        return moves.contains(FoldStep.Move.SPHERE)
                ? Grade.ESTIMATED
                : children.get(0).grade();
    }

    @Override
    public int weight() {
        return 3 + moves.size();
    }

    @Override
    public boolean isFractal() {
        return moves.contains(FoldStep.Move.SCALE) || moves.contains(FoldStep.Move.SPHERE);
    }

    /** The base is read at its own scale, which the folds hide. */
    @Override
    public double extent(Node node) {
        return 0;
    }

    @Override
    public double featureSize(Node node) {
        return isFractal() ? Far.ENDLESS : node.child().featureSize();
    }

    /** A fractal is solid wherever its field is small. */
    @Override
    public boolean isTight(Node node) {
        return isFractal() && node.child().isTight();
    }

    @Override
    public Code code(Node node) {
        return Code.function("fold", Code.function("List.of", steps(node)), iterations, node.child());
    }
}
