package io.isomarch.expr.graph;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Value noise: random numbers at whole points, joined by quintic curves. Each octave is twice as fine and half
 * as strong.
 */
public final class Noise {
    public static final int MAX_OCTAVES = 12;

    /** One octave is steepest, at 3.75, midway between a face of −1 and a face of 1. The rest is a margin. */
    public static final double OCTAVE_SLOPE = 3.8;

    /** Along a line, one octave's second derivative is at most 14.06, found by search over all corner signs. */
    public static final double OCTAVE_CURVATURE = 14.2;

    /** Stands for one octave at a point, in a formula that is analysed and not run. */
    public static final Callee OCTAVE = () -> List.of(1);

    private Noise() {}

    /**
     * The sum of the first few octaves, and what bounds the whole noise around the point.
     *
     * @param steepness the length of the sum's gradient at the point, with the tilt added to it
     * @param curvature the most that the sum's second derivative is along any line
     * @param rest the most that the finer octaves add or take away
     */
    public record Coarse(Scalar sum, Scalar steepness, Scalar curvature, Scalar rest) {}

    /** The noise, and the greatest score of its coarse parts. */
    public record Scored(Scalar value, Scalar best) {}

    private record Octave(Scalar value, Vec3 gradient) {}

    public static Scalar of(Vec3 p, int octaves) {
        return scored(p, octaves, Terms.ONE, Vec3.all(Terms.ZERO), coarse -> Terms.ZERO)
                .value();
    }

    /**
     * Scores the sum after each octave. Code that reads only the value does none of that work.
     *
     * @param gain multiplies the gradient, before the tilt is added
     * @param score at least 0
     */
    public static Scored scored(Vec3 p, int octaves, Scalar gain, Vec3 tilt, Function<Coarse, Scalar> score) {
        if (Checks.count("octaves", octaves, 1, MAX_OCTAVES) == 1) {
            Octave only = octave(p);
            Scalar steepness = only.gradient.mul(gain).add(tilt).length();
            return new Scored(
                    only.value,
                    score.apply(new Coarse(only.value, steepness, Scalar.of(OCTAVE_CURVATURE), Terms.ZERO)));
        }
        double first = firstStrength(octaves);
        Loop loop = Loop.times(octaves);
        Loop.Variable<Vec3> place = loop.variable(p);
        Loop.Variable<Scalar> strength = loop.variable(Scalar.of(first));
        Loop.Variable<Scalar> sum = loop.variable(Terms.ZERO);
        Loop.Variable<Vec3> gradient = loop.variable(tilt);
        Loop.Variable<Scalar> curvature = loop.variable(Terms.ZERO);
        Loop.Variable<Scalar> best = loop.variable(Terms.ZERO);
        Octave octave = octave(place.get());
        sum.set(sum.get().add(octave.value.mul(strength.get())));
        // Every octave is as steep as the first, and twice as curved as the one before.
        gradient.set(gradient.get().add(octave.gradient.mul(gain.mul(first))));
        curvature.set(curvature.get().mul(2).add(OCTAVE_CURVATURE * first));
        Scalar rest = strength.get().sub(first * Math.pow(0.5, octaves - 1));
        best.set(best.get().max(score.apply(new Coarse(sum.get(), gradient.get().length(), curvature.get(), rest))));
        // Each octave is turned and moved, so that their lattices do not line up. The gradient turns with them.
        place.set(turnedAndTripled(place.get()).mul(2.0 / 3).add(0.37));
        gradient.set(turnedAndTripled(gradient.get()).mul(1.0 / 3));
        strength.set(strength.get().mul(0.5));
        loop.end();
        return new Scored(sum.get(), best.get());
    }

    private static Vec3 turnedAndTripled(Vec3 v) {
        return Vec3.of(v.dot(Vec3.of(2, 2, -1)), v.dot(Vec3.of(-1, 2, 2)), v.dot(Vec3.of(2, -1, 2)));
    }

    public static double slope(int octaves) {
        return OCTAVE_SLOPE * firstStrength(octaves) * octaves;
    }

    /** The strengths add up to 1. */
    private static double firstStrength(int octaves) {
        return 0.5 / (1 - Math.pow(0.5, octaves));
    }

    /**
     * The same terms, with a call of {@link #OCTAVE} for each octave in them. Intervals overstate the range and the slope
     * of its arithmetic many times over. It is found by its structure, which is all that a saved formula keeps.
     */
    public static List<Term> marked(List<Term> roots) {
        List<Term> terms = Graph.postOrder(roots, Term::args);
        if (terms.stream().noneMatch(term -> term.op() == Op.HASH)) {
            return roots;
        }
        Map<Term, Term> done = new HashMap<>();
        for (Term term : terms) {
            Term point = pointOfOctave(term);
            done.put(
                    term,
                    point != null
                            ? Terms.call(OCTAVE, Objects.requireNonNull(done.get(point)))
                                    .get(0)
                            : Terms.rebuild(
                                    term,
                                    term.payload(),
                                    term.args().stream().map(done::get).toList()));
        }
        return roots.stream().map(done::get).toList();
    }

    private static @Nullable Term pointOfOctave(Term term) {
        Term inner = term;
        for (Op op : List.of(Op.SUB, Op.MUL, Op.MIX, Op.MIX, Op.MIX, Op.HASH, Op.FLOOR)) {
            if (inner.op() != op) {
                return null;
            }
            inner = inner.arg(0);
        }
        return inner instanceof Vec3 point && areAlike(term, (Term) octave(point).value) ? inner : null;
    }

    private static boolean areAlike(Term a, Term b) {
        return a.equals(b)
                || (a.op() == b.op()
                        && a.payload().equals(b.payload())
                        && a.args().size() == b.args().size()
                        && IntStream.range(0, a.args().size()).allMatch(i -> areAlike(a.arg(i), b.arg(i))));
    }

    private static Octave octave(Vec3 p) {
        Vec3 cell = p.floor();
        Vec3 t = p.sub(cell);
        Vec3 eased = t.mul(6).sub(15).mul(t).add(10).mul(t.square().mul(t));
        Scalar[] edges = new Scalar[4];
        Scalar[] rises = new Scalar[4];
        for (int i = 0; i < 4; i++) {
            Vec3 corner = i < 2 ? cell : cell.add(Vec3.of(0, 0, 1));
            corner = i % 2 == 0 ? corner : corner.add(Vec3.of(0, 1, 0));
            Scalar from = Terms.apply(Op.HASH, corner);
            Scalar to = Terms.apply(Op.HASH, corner.add(Vec3.of(1, 0, 0)));
            edges[i] = from.mix(to, eased.x());
            rises[i] = to.sub(from);
        }
        Scalar near = edges[0].mix(edges[1], eased.y());
        Scalar far = edges[2].mix(edges[3], eased.y());
        Vec3 across = Vec3.of(
                rises[0].mix(rises[1], eased.y()).mix(rises[2].mix(rises[3], eased.y()), eased.z()),
                edges[1].sub(edges[0]).mix(edges[3].sub(edges[2]), eased.z()),
                far.sub(near));
        return new Octave(
                near.mix(far, eased.z()).mul(2).sub(1),
                across.mul(t.sub(t.square()).square().mul(60)));
    }
}
