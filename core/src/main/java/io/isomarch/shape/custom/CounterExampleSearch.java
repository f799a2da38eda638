package io.isomarch.shape.custom;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.shape.CounterExample;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3d;

/**
 * Looks for a pair of points, and values of the parameters, that disprove a claim: at random, and uphill from
 * the best.
 */
public final class CounterExampleSearch {
    private static final int STARTS = 24;
    private static final int DRAWS = 2_000;
    private static final int CLIMBS = 2_000;

    /** The time is tried from 0 to this. */
    private static final double SECONDS = 1_000;

    /** Each runs from 0 to 1: three place the first point, three aim at the second, and one sets how far that is. */
    private static final int PAIR = 7;

    private final Declared.Claim claim;
    private final List<Term> leaves;
    private final Routine routine;
    private final Workspace workspace = new Workspace();
    private final Random random = new Random(1);

    private CounterExampleSearch(Declared.Claim claim) {
        this.claim = claim;
        Box region = claim.region();
        Vec3 size = region.max().sub(region.min());
        Vec3 a = region.min().add(size.mul(Vec3.of(unknown(0), unknown(1), unknown(2))));
        Vec3 aim = Vec3.of(unknown(3), unknown(4), unknown(5)).sub(0.5).normalize();
        Vec3 b = a.add(aim.mul(size.length().mul(Scalar.of(1e-6).pow(unknown(6)))))
                .clamp(region.min(), region.max());
        List<Term> results = Terms.list(claim.excess().apply(a, b), a, b);
        leaves = Graph.liveLeaves(results);
        Map<Term, Term> values = new HashMap<>();
        for (int i = 0; i < leaves.size(); i++) {
            Interval range = range(leaves.get(i));
            values.put(leaves.get(i), (Term) Scalar.of(range.low()).mix(Scalar.of(range.high()), unknown(PAIR + i)));
        }
        routine = Bytecode.compile(Graph.substitute(results, values));
    }

    /** The first false declaration anywhere in a shape. */
    public static Optional<CounterExample> in(Node shape) {
        Set<Node> seen = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(shape));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            pending.addAll(node.children());
            if (node.operator() instanceof Declared declared && seen.add(node)) {
                Optional<CounterExample> found = declared.claims(node).stream()
                        .flatMap(claim -> new CounterExampleSearch(claim).run().stream())
                        .findFirst();
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private static Scalar unknown(int index) {
        return (Scalar) Terms.input(new Argument("unknown", index, false), 1);
    }

    private static Interval range(Term leaf) {
        return leaf instanceof Param param ? new Interval(param.min(), param.max()) : new Interval(0, SECONDS);
    }

    private Optional<CounterExample> run() {
        for (int start = 0; start < STARTS; start++) {
            double[] best = new double[PAIR + leaves.size()];
            double most = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < DRAWS + CLIMBS; i++) {
                double[] next = i < DRAWS ? random.doubles(best.length).toArray() : near(best);
                double excess = excess(next);
                if (excess >= most) {
                    most = excess;
                    best = next;
                }
            }
            if (most > 0) {
                return Optional.of(describe(best));
            }
        }
        return Optional.empty();
    }

    private double[] near(double[] place) {
        double reach = Math.pow(1e-4, random.nextDouble());
        return Arrays.stream(place)
                .map(x -> random.nextBoolean() ? x : Math.max(0, Math.min(1, x + reach * random.nextGaussian())))
                .toArray();
    }

    /** A NaN disproves any declared slope. */
    private double excess(double[] unknowns) {
        double excess = routine.run(unknowns, 0, 0, 0, 0, workspace);
        return Double.isNaN(excess) ? Double.POSITIVE_INFINITY : excess;
    }

    private CounterExample describe(double[] unknowns) {
        double excess = excess(unknowns);
        double[] out = workspace.out;
        Map<Param, Double> parameters = new LinkedHashMap<>();
        double time = 0;
        for (int i = 0; i < leaves.size(); i++) {
            Interval range = range(leaves.get(i));
            double value = Math.max(
                    range.low(), Math.min(range.high(), Op.mix(range.low(), range.high(), unknowns[PAIR + i])));
            if (leaves.get(i) instanceof Param param) {
                parameters.put(param, value);
            } else {
                time = value;
            }
        }
        return new CounterExample(
                claim.text(),
                excess,
                new Vector3d(out[1], out[2], out[3]),
                new Vector3d(out[4], out[5], out[6]),
                Collections.unmodifiableMap(parameters),
                time);
    }
}
