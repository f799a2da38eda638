package io.isomarch.shape.fractal;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Fold;
import io.isomarch.shape.custom.Declared;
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
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A base shape, read at a point that has been through some folds again and again. All but the sphere fold scale every
 * length alike, so the base's slope carries over. With one, the shape is a fractal that {@link Growth} bounds. Folds that
 * do more than that are left to {@link EscapeTime}. The numbers are the folds', and then the estimator's.
 *
 * @param traps the formula of each trap among the moves
 */
public record Folded(
        List<FoldStep.Move> moves,
        List<Formula> traps,
        int iterations,
        @Nullable Formula estimator) implements Operator {
    public static final int MAX_FOLDS = 64;
    public static final int MAX_ITERATIONS = 64;

    /** Beyond these a float would overflow. */
    private static final double MAX_SCALE = 1e12;

    private static final double MAX_STRETCH = 1e22;

    /**
     * Up to here the proven bound is about as long a step as the estimate, which would leave holes in a smooth
     * shape.
     */
    static final int FEW_ITERATIONS = 3;

    /** What a user's estimator takes beside the point. */
    public static final Scalar DERIVATIVE = (Scalar) Terms.input(Argument.DERIVATIVE, 1);

    /** A user's function of {@link Declared#POINT} and {@link #DERIVATIVE}. */
    public record Estimator(Term body) {
        @Override
        public String toString() {
            return "(p, derivative) -> " + body;
        }
    }

    public static Node of(
            List<? extends Fold> folds,
            int iterations,
            Node base,
            @Nullable BiFunction<Vec3, Scalar, Scalar> estimator) {
        Checks.count("the number of folds", Checks.given("folds", folds).size(), 0, MAX_FOLDS);
        List<FoldStep> steps = folds.stream()
                .map(fold -> (FoldStep) Checks.given("each of the folds", fold))
                .toList();
        Formula.Bound own = estimator == null
                ? null
                : Formula.capture(
                        "estimator",
                        Terms.list(Declared.POINT, DERIVATIVE),
                        Terms.list(
                                Checks.given("the result of estimator", estimator.apply(Declared.POINT, DERIVATIVE))));
        Folded folded = new Folded(
                steps.stream().map(FoldStep::move).toList(),
                steps.stream().flatMap(step -> Stream.ofNullable(step.trap())).toList(),
                Checks.count("iterations", iterations, 0, MAX_ITERATIONS),
                own == null ? null : own.formula());
        folded.checkFloats(steps, base);
        List<Scalar> numbers =
                steps.stream().flatMap(step -> step.numbers().stream()).toList();
        return Node.of(folded, numbers, own == null ? List.of() : own.numbers(), base);
    }

    /** An orbit that stops once it has escaped needs room for only one round more. */
    private void checkFloats(List<FoldStep> steps, Node base) {
        String limit = ", by the limit of floats,";
        boolean stops = escapes()
                && Ranges.stays(
                                new EscapeTime(steps, iterations, base, null)
                                        .radii()
                                        .escape(),
                                0,
                                Far.HORIZON)
                        == Ranges.Verdict.ALWAYS;
        if (!stops) {
            Checks.within(
                    "the folds' scale over all iterations" + limit,
                    total(steps, FoldStep::scale),
                    1 / MAX_SCALE,
                    MAX_SCALE);
        }
        if (escapes()) {
            Checks.within(
                    "the folds' scale in one iteration" + limit,
                    once(steps, FoldStep::scale),
                    0,
                    EscapeTime.MAX_ROUND_SCALE);
            Checks.within(
                    "the folds' stretch in one iteration" + limit,
                    once(steps, FoldStep::greatestStretch),
                    0,
                    EscapeTime.MAX_ROUND_STRETCH);
        } else {
            Checks.within(
                    "the folds' stretch over all iterations" + limit,
                    total(steps, FoldStep::greatestStretch),
                    0,
                    MAX_STRETCH);
        }
    }

    private boolean escapes() {
        return estimator != null || moves.stream().anyMatch(FoldStep.Move::needsEscape);
    }

    private List<FoldStep> steps(Node node) {
        List<FoldStep> steps = new ArrayList<>();
        int next = 0;
        int trapsSoFar = 0;
        for (FoldStep.Move move : moves) {
            Formula trap = move == FoldStep.Move.TRAP ? traps.get(trapsSoFar++) : null;
            int count = trap == null ? move.numbers : trap.numberCount();
            steps.add(new FoldStep(move, node.numbers().subList(next, next + count), trap));
            next += count;
        }
        return steps;
    }

    private static List<Scalar> numbersOf(Formula estimator, Node node) {
        return node.numbers()
                .subList(
                        node.numbers().size() - estimator.numberCount(),
                        node.numbers().size());
    }

    private EscapeTime escapeTime(Node node) {
        Formula own = estimator;
        return new EscapeTime(
                steps(node),
                iterations,
                node.child(),
                own == null
                        ? null
                        : (z, derivative) -> (Scalar) own.apply(Terms.list(z, derivative), numbersOf(own, node))
                                .get(0));
    }

    private static Scalar once(List<FoldStep> steps, Function<FoldStep, Scalar> factor) {
        return steps.stream().map(factor).reduce(Terms.ONE, Scalar::mul);
    }

    /** By how much the base is smaller than it was, leaving out the folds whose stretch varies. */
    private Scalar scale(Node node) {
        Scalar scale = total(steps(node), FoldStep::scale);
        return escapes() ? scale.clamp(1 / MAX_SCALE, MAX_SCALE) : scale;
    }

    private Scalar total(List<FoldStep> steps, Function<FoldStep, Scalar> factor) {
        return once(steps, factor).pow(iterations);
    }

    /** The radius that holds every point of the solid before the first round, and one that holds it after any round. */
    private Vec2 radii(Node node) {
        if (moves.contains(FoldStep.Move.WRAP)) {
            return Vec2.of(Far.ENDLESS, Far.ENDLESS);
        }
        Vec3 reach = node.child().box().reach();
        Scalar last = reach.min(Far.HORIZON).length();
        // Each step's radius is linear in the next, and so is a whole round's.
        Scalar added = Terms.ZERO;
        List<FoldStep> steps = steps(node);
        Scalar scale = Terms.ONE;
        for (int i = steps.size() - 1; i >= 0; i--) {
            added = steps.get(i).radiusBefore(added, Terms.ZERO);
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
        return level.mul(scale(node));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Scalar shrink = Terms.ONE.div(scale(node));
        if (escapes()) {
            return escapeTime(node).sample(at, shrink);
        }
        Vec2 radii = radii(node);
        Scalar ball = at.point().length().sub(radii.x());
        Loop loop = Loop.times(iterations);
        Orbit orbit = new Orbit(loop, at.point(), false);
        Loop.Variable<Scalar> escaped = loop.variable(ball);
        Growth growth = orbit.growth();
        orbit.round(steps(node), iterations);
        escaped.set(escaped.get().max(growth.bound(orbit.length().sub(radii.y()).max(-1e12))));
        loop.end();

        Sample base = node.child().sample(at.at(orbit.z()).shrunk(shrink));
        Surface surface = base.surface().with(SurfaceProperty.TRAPS, orbit.traps());
        if (!moves.contains(FoldStep.Move.SPHERE)) {
            Sample folded = base.map(value -> value.mul(shrink).max(ball)).with(surface);
            Box box = node.child().box();
            Scalar finest = box.max().sub(box.min()).minComponent().mul(0.5).mul(shrink);
            return isFractal() ? folded.coarsened(at, finest, ball) : folded;
        }
        Scalar distance = growth.bound(base.distance()).max(escaped.get());
        Sample fractal =
                Sample.fractal(at, base.field().div(growth.d().get()).max(ball), distance, ball, orbit.traps());
        Scalar stride = iterations <= FEW_ITERATIONS
                ? growth.bound(base.stride()).max(escaped.get())
                : fractal.stride().div(base.slope());
        return new Sample(fractal.field(), distance, stride, base.slope(), surface);
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(
                escapes() ? escapeTime(node).radii().half() : radii(node).x()));
    }

    @Override
    public Grade grade(List<Node> children) {
        return escapes() || moves.contains(FoldStep.Move.SPHERE)
                ? Grade.ESTIMATED
                : children.get(0).grade();
    }

    @Override
    public int weight() {
        int formulas = Stream.concat(traps.stream(), Stream.ofNullable(estimator))
                .mapToInt(Declared::weight)
                .sum();
        return (escapes() ? 2 : 1) * (3 + moves.size()) + formulas;
    }

    @Override
    public boolean isEndless(Node node) {
        return node.child().isEndless()
                || (moves.stream().anyMatch(FoldStep.Move::gathers) && !moves.contains(FoldStep.Move.ADD_START));
    }

    @Override
    public boolean isFractal() {
        return escapes() || moves.contains(FoldStep.Move.SCALE) || moves.contains(FoldStep.Move.SPHERE);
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
        Object own = estimator == null
                ? List.of()
                : new Estimator(estimator.asWritten(numbersOf(estimator, node)).get(0));
        return Code.function("fold", Code.function("List.of", steps(node)), iterations, node.child(), own);
    }
}
