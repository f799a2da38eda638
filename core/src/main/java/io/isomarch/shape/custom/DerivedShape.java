package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.bound.Analysis;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A user's field, cut to its box, with slopes that are derived. The numbers are the box, the greatest slope, those of any
 * bands, and the formula's own.
 *
 * <p>A polynomial is far steeper in the corners of its box than at its surface. So the field's values are cut into bands, each
 * with the greatest slope of the places that have those values. The distance rises through each band by the reciprocal of its
 * slope, and so by the chain rule is 1-Lipschitz.
 *
 * @param banded whether the numbers hold the slope inside the solid, and then each band's top and slope
 */
public record DerivedShape(Formula formula, boolean banded) implements Operator {
    private static final int BANDS = 4;

    /** The first band reaches about this share of the box's size from the surface. */
    private static final double FIRST_BAND = 0.02;

    /** Bands cost a few operations, and are kept if they make steps at the surface this much longer. */
    private static final double WORTHWHILE = 1.25;

    public static Node of(Function<Vec3, Scalar> field, Vec3 min, Vec3 max) {
        Formula.Bound bound = Declared.capture("field", field);
        List<Scalar> corners = Declared.corners(min, max);
        Analysis analysis = Regions.inside("field", bound, corners);
        double steepest =
                analysis.steepestOfField("leave that place out of the box, or declare a slope, or use Implicit");
        Scalar slope = analysis.slope(1, steepest);
        List<Scalar> bands = steepest > WORTHWHILE ? bands(analysis, steepest, slope) : List.of();
        return Node.of(new DerivedShape(bound.formula(), !bands.isEmpty()), corners, slope, bands, bound.numbers());
    }

    private static List<Scalar> bands(Analysis analysis, double steepest, Scalar slope) {
        double atSurface = analysis.steepestAt(Interval.of(0));
        if (atSurface * WORTHWHILE >= steepest) {
            return List.of();
        }
        double near = atSurface * FIRST_BAND * Regions.size(analysis.region());
        double top = analysis.highest(near / 1000, near);
        // A sum of metaballs levels off, perhaps within that reach.
        double first = Math.min(near, top / BANDS);
        List<Scalar> bands =
                new ArrayList<>(List.of(slope.min(analysis.steepestAt(new Interval(Double.NEGATIVE_INFINITY, 0)))));
        double from = 0;
        for (int i = 0; i < BANDS; i++) {
            double to = first * Math.pow(top / first, (double) i / BANDS);
            bands.addAll(List.of(Scalar.of(to), slope.min(analysis.steepestAt(new Interval(from, to)))));
            from = to;
        }
        return bands;
    }

    private int firstOfFormula() {
        return banded ? 8 + 2 * BANDS : 7;
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Box box = bounds(node);
        return Sample.extended(box, at.point(), p -> {
            Scalar field = (Scalar) Declared.apply(formula, node, firstOfFormula(), p);
            Scalar step = distance(node, field);
            return new Sample(field, step, step, node.number(6), Surface.BARE).within(box, p);
        });
    }

    private Scalar distance(Node node, Scalar field) {
        if (!banded) {
            return field.div(node.number(6));
        }
        Scalar distance = field.min(0).div(node.number(7));
        Scalar from = Terms.ZERO;
        for (int i = 0; i < BANDS; i++) {
            Scalar to = node.number(8 + 2 * i);
            distance = distance.add(field.clamp(from, to).sub(from).div(node.number(9 + 2 * i)));
            from = to;
        }
        return distance.add(field.sub(from).max(0).div(node.number(6)));
    }

    @Override
    public Box bounds(Node node) {
        return Declared.box(node);
    }

    @Override
    public Grade grade(List<Node> children) {
        return Grade.STEEP;
    }

    @Override
    public double extent(Node node) {
        return node.greatest(0, 6);
    }

    @Override
    public int weight() {
        return Declared.weight(formula) + (banded ? 3 : 1);
    }

    @Override
    public Code code(Node node) {
        return Code.function(
                "Custom.shape", Declared.lambda(formula, node, firstOfFormula()), node.vector(0), node.vector(3));
    }
}
