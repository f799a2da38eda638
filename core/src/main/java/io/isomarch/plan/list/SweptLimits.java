package io.isomarch.plan.list;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.Derived;
import io.isomarch.plan.kind.Kind;
import io.isomarch.shape.node.Grade;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Bounds an operand's field over a cell, by interval arithmetic, for every value of the parameters and of the time. */
final class SweptLimits {
    private static final Interval ANY = new Interval(-Far.ENDLESS, Far.ENDLESS);

    private int leafCount;
    /** Its {@link Bounds} over all those values. */
    final double[] bounds;

    private final double slope;
    private final Vector3dc anchor;
    private final List<Term> point = List.of(leaf(), leaf(), leaf());
    private final Map<Term, Interval> leaves = new HashMap<>();

    /** The field and the distance; none for code with loops or lists, which counts by its bounds alone. */
    private final List<Function<Map<Term, Interval>, Interval>> enclosures;

    /** The row is relative to the anchor. */
    SweptLimits(Kind kind, double[] bounds, Derived derived, Vector3dc anchor) {
        this.anchor = new Vector3d(anchor);
        this.bounds = bounds;
        slope = kind.grade() == Grade.UNIT ? 1 : Ranges.of(derived.slope()).high();
        List<Term> code = kind.code(Channel.BOUND);
        List<Term> terms = Graph.postOrder(code, Term::args);
        boolean plain = kind.grade() != Grade.ESTIMATED && terms.stream().noneMatch(term -> term.op() == Op.PICK);
        enclosures = plain
                ? Graph.substitute(code, replacements(terms, derived.row())).stream()
                        .distinct()
                        .map(term -> Ranges.enclosure((Scalar) term))
                        .toList()
                : List.of();
    }

    /** Inputs that differ in their slot are never merged. */
    private Term leaf() {
        return Terms.varying("leaf", leafCount++, 1);
    }

    private Map<Term, Term> replacements(List<Term> terms, List<Scalar> row) {
        Map<Term, Term> replacements = new HashMap<>();
        for (Term term : terms) {
            if (term.op() == Op.DATA) {
                int offset = (Integer) term.payload();
                List<Scalar> numbers = row.subList(offset, offset + term.width());
                replacements.put(
                        term, Terms.vector(numbers.stream().map(this::ranged).toList()));
            } else if (term.payload() instanceof Argument input) {
                Term exact = (Term) Terms.constant(input.slot() == Kind.HORIZON ? Far.ENDLESS : 0);
                replacements.put(term, term.width() == 3 ? Terms.vector(point) : exact);
            }
        }
        return replacements;
    }

    /** A number's range is found once, not again for every cell. */
    private Term ranged(Scalar number) {
        if (((Term) number).isLiteral()) {
            return (Term) number;
        }
        Term leaf = leaf();
        leaves.put(leaf, Ranges.of(number));
        return leaf;
    }

    /** Over a ball, as {@link Pruner} finds them for an operand that stands still. */
    Interval over(double x, double y, double z, double radius) {
        double[] centre = {x, y, z};
        double gap = 0;
        for (int axis = 0; axis < 3; axis++) {
            double beyond = Math.max(bounds[axis] - centre[axis], centre[axis] - bounds[3 + axis]) - radius;
            gap = Math.max(gap, beyond / Math.max(1, bounds[6 + axis]));
            leaves.put(point.get(axis), Interval.of(centre[axis] - anchor.get(axis)));
        }
        Interval limits = enclosures.isEmpty() ? ANY : enclosed(radius);
        double least = gap > 0 ? Math.max(gap, limits.low()) : limits.low();
        return new Interval(least, Math.max(least, limits.high()));
    }

    private Interval enclosed(double radius) {
        Interval field = enclosures.get(0).apply(leaves);
        Interval distance = enclosures.size() == 1 ? field : enclosures.get(1).apply(leaves);
        double least =
                Math.min(distance.low() - radius, distance.low() > radius ? Far.ENDLESS : field.low() - slope * radius);
        double most = Math.max(
                distance.high() + radius, distance.high() < -radius ? -Far.ENDLESS : field.high() + slope * radius);
        return new Interval(least, most).within(ANY);
    }
}
