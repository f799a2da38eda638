package io.isomarch.expr.bound;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Proven bounds on a formula, for every point of a region and every value of its parameters and the time. */
public final class Analysis {
    /** A steeper formula is refused: it is a pole that a guard against division by zero has rounded off. */
    public static final double MAX_SLOPE = 1e12;

    /** Rays would stall on a bound that is so many times the steepest slope that the search has seen. */
    private static final double MAX_LOOSENESS = 100;

    /** All of space that a shape can reach. */
    public static final List<Interval> EVERYWHERE =
            Collections.nCopies(3, new Interval(-Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE));

    /** About how many steps one search works out. */
    private static final int WORK = 400_000;

    private static final int MIN_EVALUATIONS = 150;

    /** The share of that for each of the many searches of a {@link Staircase}. */
    private static final int STAIR_SHARE = 100;

    private static final double MANY_TURNS = 1000;

    private static final double SLOPE_TOLERANCE = 0.05;
    private static final double VALUE_TOLERANCE = 0.01;
    private static final MathContext DIGITS = new MathContext(9, RoundingMode.CEILING);

    private final String name;
    private final FlatFormula formula;
    private final List<Integer> results;
    private final Jets jets;
    private final Interval[] whole;

    private Analysis(String name, FlatFormula formula, List<Integer> results, List<Interval> region) {
        this.name = name;
        this.formula = formula;
        this.results = results;
        jets = new Jets(formula, results, formula.rules());
        whole = Stream.concat(region.stream(), formula.leaves.stream().map(Ranges::ofLeaf))
                .toArray(Interval[]::new);
    }

    /**
     * For a number or a vector that is a formula of {@link Argument#POINT}.
     *
     * @param name what messages call it
     * @param region a range along each axis
     */
    public static Analysis of(String name, Term result, List<Interval> region) {
        try {
            FlatFormula formula = new FlatFormula(List.of(result));
            return new Analysis(name, formula, formula.results(), region);
        } catch (FlatFormula.UnsupportedException e) {
            throw new IllegalArgumentException(name + " " + e.getMessage() + ", so no bound on it can be derived", e);
        }
    }

    /**
     * No less than a number that does not depend on the point, whatever cells it reads. It follows the parameters.
     *
     * @param tolerance the bound comes within about this share of the greater of the scale and itself
     */
    public static Scalar overCells(Scalar number, double scale, double tolerance) {
        // The search has derivatives only by the point's three coordinates, so up to three leaves take their place.
        // Angles come first, since derivatives tighten their bounds the most.

        Map<Term, Term> coordinates = new HashMap<>();
        List<Interval> region = new ArrayList<>();
        // An angle that spans many turns cannot be bisected down to one, so it becomes a free variable over one turn.
        Map<Term, Term> phases = new HashMap<>();
        for (Term wave : wavesOf(Terms.list(number))) {
            if (wave.arg(0) instanceof Scalar angle
                    && wave.hasRange()
                    && Ranges.of(angle).width() > MANY_TURNS) {
                if (!phases.containsKey(wave.arg(0)) && region.size() < FlatFormula.AXES) {
                    phases.put(wave.arg(0), coordinate(region, new Interval(-Math.PI, Math.PI)));
                }
                Term phase = phases.get(wave.arg(0));
                if (phase != null) {
                    coordinates.put(wave, Terms.apply(wave.op(), phase));
                }
            }
        }
        List<Term> phased = Graph.substitute(Terms.list(number), coordinates);
        coordinates.clear();
        Stream.concat(CellScope.leavesOf(wavesOf(phased)).stream(), CellScope.leavesOf(phased).stream())
                .distinct()
                .limit((long) FlatFormula.AXES - region.size())
                .toList()
                .forEach(leaf -> coordinates.put(leaf, coordinate(region, Ranges.ofLeaf(leaf))));
        region.addAll(EVERYWHERE.subList(region.size(), FlatFormula.AXES));
        try {
            FlatFormula formula = new FlatFormula(Graph.substitute(phased, coordinates));
            Analysis analysis = new Analysis("", formula, formula.results(), region);
            Supremum search = analysis.search(analysis.jets::highest, -Far.ENDLESS, scale, tolerance);
            return analysis.following(search, analysis.bound(search, analysis.whole, 1));
        } catch (FlatFormula.UnsupportedException e) {
            return Scalar.of(Ranges.of(number)
                    .within(new Interval(-Far.ENDLESS, Far.ENDLESS))
                    .high());
        }
    }

    private static List<Term> wavesOf(List<Term> roots) {
        return Graph.postOrder(roots, Term::args).stream()
                .filter(term -> term.op() == Op.SIN || term.op() == Op.COS)
                .toList();
    }

    /** The point's next coordinate, whose range this adds to the region. */
    private static Term coordinate(List<Interval> region, Interval range) {
        region.add(range);
        return Terms.component(Terms.input(Argument.POINT, 3), region.size() - 1);
    }

    /** The same formula over another region. */
    public Analysis over(List<Interval> region) {
        return new Analysis(name, formula, results, region);
    }

    /** For minus the formula, which is a number. */
    public Analysis negated() {
        return about(formula.apply(Op.NEGATE, results.get(0)));
    }

    /** For how far the formula, which is a map of space, moves a point along an axis. */
    public Analysis shift(int axis) {
        return about(formula.apply(Op.ABS, formula.shiftOf(results.get(axis), axis)));
    }

    private Analysis about(int step) {
        return new Analysis(name, formula, List.of(step), region());
    }

    public List<Interval> region() {
        return List.of(whole).subList(0, FlatFormula.AXES);
    }

    /**
     * No less than the floor or any value of the formula, and at most {@link Far#ENDLESS}.
     *
     * @param scale the bound is tight to a small share of the greater of this and itself
     */
    public double highest(double floor, double scale) {
        return bound(values(floor, scale), whole, 1);
    }

    /** The same, following the parameters. */
    public Scalar greatest(double floor, double scale) {
        return following(values(floor, scale), highest(floor, scale));
    }

    private Supremum values(double floor, double scale) {
        return search(box -> jets.value(box).high(), floor, scale, VALUE_TOLERANCE);
    }

    /**
     * The formula's Lipschitz constant, or the floor if that is more.
     *
     * @param advice ends the message
     * @throws IllegalArgumentException naming the place, if the formula jumps or has no finite slope
     */
    public double steepest(double floor, String advice) {
        return steepest(floor, advice, most -> most);
    }

    /** The same for a field, whose bound may be loose where it is negative, since rays do not go there. */
    public double steepestOfField(String advice) {
        return steepest(1, advice, most -> Math.min(most, steepestAt(new Interval(0, Double.POSITIVE_INFINITY))));
    }

    /** The function takes the bound, and gives the one that rays step by. */
    private double steepest(double floor, String advice, DoubleUnaryOperator forRays) {
        Supremum.Result result = slopes(floor).over(whole, evaluations(1));
        Supremum.Piece top = result.top();
        if (top.bound() > MAX_SLOPE) {
            jets.slope(top.box());
            String fault = switch (jets.cause(MAX_SLOPE)) {
                case FLOOR -> "jumps, by a floor, round, fract or mod,";
                case LESS -> "jumps, by a select,";
                case SIGN -> "jumps, by a sign,";
                case HASH -> "jumps, by a hash,";
                case ATAN2 -> "jumps, or has no finite slope, by an atan2,";
                default -> "has no finite slope";
            };
            throw new IllegalArgumentException(name + " " + fault + " near " + place(top.box()) + "; " + advice);
        }
        double useful = MAX_LOOSENESS * Math.max(1, result.attained());
        if (top.bound() > useful && forRays.applyAsDouble(top.bound()) > useful) {
            throw new IllegalArgumentException(name + " has a slope that intervals cannot bound usefully, near "
                    + place(top.box()) + "; " + advice);
        }
        return roundedUp(Math.max(floor, top.bound()));
    }

    /** As {@link #steepest}, which gave the bound, but following the parameters. */
    public Scalar slope(double floor, double steepest) {
        return following(slopes(floor), steepest);
    }

    /** The Lipschitz constant of the formula, which is a number, where its value lies in a range; at least 1. */
    public double steepestAt(Interval values) {
        ToDoubleFunction<Interval[]> objective = box -> {
            Interval own = jets.value(box);
            if (own.high() < values.low() || own.low() > values.high()) {
                return 0;
            }
            jets.narrow(values);
            return jets.slopeOverLast();
        };
        return bound(search(objective, 1, 1, 2 * SLOPE_TOLERANCE), whole, 4);
    }

    /** A box outside which the formula is no steeper than a limit. It reaches the region's sides unless that gains much. */
    public List<Interval> steeperThan(double limit, double scale) {
        List<Interval> zone = new ArrayList<>();
        for (int axis = 0; axis < FlatFormula.AXES; axis++) {
            zone.add(new Interval(-furthest(limit, axis, -1, scale), furthest(limit, axis, 1, scale)));
        }
        return zone;
    }

    private double furthest(double limit, int axis, int way, double scale) {
        ToDoubleFunction<Interval[]> end = box -> way > 0 ? box[axis].high() : -box[axis].low();
        if (Arrays.stream(jets.dimensions()).noneMatch(dimension -> dimension == axis)) {
            return Far.ENDLESS;
        }
        double start = way > 0 ? whole[axis].low() : -whole[axis].high();
        Supremum search =
                search(box -> jets.slope(box) > limit ? end.applyAsDouble(box) : start, start, scale, SLOPE_TOLERANCE);
        double bound = bound(search, whole, 4);
        return bound < end.applyAsDouble(whole) ? bound : Far.ENDLESS;
    }

    /** The slope that nine points in ten stay under, among samples at any values of the parameters. It is no bound. */
    public double usualSlope() {
        double[] slopes = IntStream.range(0, Math.min(80, evaluations(8)))
                .mapToObj(i -> IntStream.range(0, whole.length)
                        .mapToObj(each -> Interval.of(Supremum.between(whole[each], Op.hash(i, each, 0))))
                        .toArray(Interval[]::new))
                .mapToDouble(jets::slope)
                .sorted()
                .toArray();
        return slopes[slopes.length * 9 / 10];
    }

    /** Whether the formula has no jump, and is no steeper than a limit. */
    public boolean isNoSteeperThan(double limit) {
        return slopes(limit).over(whole, evaluations(4)).top().bound() <= limit;
    }

    /** Where the formula, which is a number, is highest, for a message. */
    public String placeOfHighest() {
        return place(values(0, 1).over(whole, evaluations(1)).top().box());
    }

    private Supremum slopes(double floor) {
        ToDoubleFunction<Interval[]> objective = box -> {
            double slope = jets.slope(box);
            return slope <= MAX_SLOPE ? slope : Double.POSITIVE_INFINITY;
        };
        return search(objective, floor, 1, SLOPE_TOLERANCE);
    }

    private Supremum search(ToDoubleFunction<Interval[]> objective, double floor, double scale, double tolerance) {
        // The time is never bisected: its pieces would still span many periods, and each cut would double the work.
        List<Integer> dimensions = Arrays.stream(jets.dimensions())
                .filter(each -> each < FlatFormula.AXES
                        || formula.leaves.get(each - FlatFormula.AXES).op() != Op.TIME)
                .boxed()
                .toList();
        return new Supremum(objective, dimensions, floor, scale, tolerance);
    }

    private int evaluations(int share) {
        return Math.max(MIN_EVALUATIONS, WORK / jets.size()) / share;
    }

    private double bound(Supremum search, Interval[] box, int share) {
        double bound = search.over(box, evaluations(share)).top().bound();
        return roundedUp(Math.min(Far.ENDLESS, Math.max(search.floor(), bound)));
    }

    private Scalar following(Supremum search, double most) {
        boolean affordable = jets.size() <= WORK / STAIR_SHARE / 4;
        return most <= search.floor() || most >= Far.ENDLESS || !affordable
                ? Terms.constant(most)
                : Staircase.of(formula, whole, box -> bound(search, box, STAIR_SHARE), most, search.scale());
    }

    /** Rounds up to the digits that code prints, but ignores rounding error, so that a slope of 1 stays 1. */
    private static double roundedUp(double bound) {
        return new BigDecimal(bound - 1e-13 * Math.abs(bound), DIGITS).doubleValue();
    }

    private String place(Interval[] box) {
        List<String> numbers = Arrays.stream(box)
                .map(range -> range.contains(0) ? 0 : range.middle())
                .map(value -> new BigDecimal(value)
                        .setScale(6, RoundingMode.HALF_EVEN)
                        .round(new MathContext(4)))
                .map(value -> value.stripTrailingZeros().toPlainString())
                .toList();
        String with = Arrays.stream(jets.dimensions())
                .filter(dimension -> dimension >= FlatFormula.AXES)
                .limit(4)
                .mapToObj(
                        dimension -> formula.leaves.get(dimension - FlatFormula.AXES) + " = " + numbers.get(dimension))
                .collect(Collectors.joining(", "));
        return "(" + String.join(", ", numbers.subList(0, FlatFormula.AXES)) + ")"
                + (with.isEmpty() ? "" : ", with " + with);
    }
}
