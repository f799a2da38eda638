package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.bound.Analysis;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Interval;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Work;
import io.isomarch.shape.regular.Regulariser;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Adds a user's formula to the field. The numbers are the most that it lowers and raises the field, its slope, any box, any
 * {@link SteepZone}, and the formula's own.
 *
 * @param held the axes along which it is read only in a box about the displaced solid, because it is far larger or steeper further
 *     out. An endless axis is never among them, since a clamp would cost floats their precision far along it.
 */
public record Displace(Formula formula, List<Axis> held, boolean zoned) implements Operator {
    private static final String NAME = "displacement";

    /** The box leaves this share of the shape's size around the solid, for offsets and blends. */
    private static final double MARGIN = 0.1;

    /** A formula is read everywhere, as it was written, if that makes its bounds at most this many times worse. */
    private static final double SPARE = 2;

    private static final int MAX_WIDENINGS = 32;

    /** A formula that grows past this has no limit. */
    private static final double MAX_HEIGHT = 1e9;

    public static Node of(Node shape, Function<Vec3, Scalar> displacement) {
        Node child = shape.withSlope("displace");
        Formula.Bound bound = Declared.capture(NAME, displacement);
        Box box = child.box();
        double size = Regions.size(Regions.around(box));
        Analysis everywhere =
                Analysis.of(NAME, bound.formula().asWritten(bound.numbers()).get(0), Analysis.EVERYWHERE);
        Analysis near = aroundTheSolid(everywhere, box, size);
        double steepest = steepest(near);
        double scale = MARGIN * MARGIN * size;
        boolean boxed = !(height(everywhere, scale) <= Math.max(size, SPARE * height(near, scale))
                && everywhere.isNoSteeperThan(SPARE * (1 + steepest) - 1));
        Analysis analysis = boxed ? near : everywhere;
        steepest = boxed ? steepest : steepest(everywhere);
        if (!(analysis.highest(0, scale) < MAX_HEIGHT)) {
            throw endless(analysis);
        }
        Scalar lowering = analysis.negated().greatest(0, scale);
        Scalar raising = analysis.greatest(0, scale);
        Scalar slope = analysis.slope(0, steepest);
        List<Scalar> zone = SteepZone.numbers(analysis, steepest, slope, 1, MARGIN * size);
        List<Axis> held = IntStream.range(0, 3)
                .filter(i -> boxed && !near.region().get(i).equals(Analysis.EVERYWHERE.get(i)))
                .mapToObj(Axes::at)
                .toList();
        return Work.checked(Node.of(
                new Displace(bound.formula(), held, !zone.isEmpty()),
                new Regulariser(lowering.max(raising), true, true).apply(child),
                List.of(lowering, raising, slope),
                held.isEmpty() ? List.of() : Regions.corners(near.region()),
                zone,
                bound.numbers()));
    }

    private static double height(Analysis analysis, double scale) {
        return Math.max(analysis.highest(0, scale), analysis.negated().highest(0, scale));
    }

    private static double steepest(Analysis analysis) {
        return analysis.steepest(0, "it must be continuous, with a finite slope, all over the shape's bounds");
    }

    /** How far the solid grows depends on where the formula is read, so the region is widened until it holds the solid. */
    private static Analysis aroundTheSolid(Analysis everywhere, Box box, double size) {
        double margin = MARGIN * size;
        Analysis lowering = everywhere.negated();
        double growth = furthestGrowth(lowering, box, margin);
        for (int widenings = 0; ; widenings++) {
            List<Interval> region = Regions.around(box.at(Scalar.of(growth + margin)));
            lowering = lowering.over(region);
            double needed = lowering.highest(0, MARGIN * margin);
            if (needed <= growth + margin / 2) {
                return everywhere.over(region);
            }
            if (!(needed < MAX_HEIGHT) || widenings == MAX_WIDENINGS) {
                // A pole is the likelier cause, and has the better message.
                steepest(everywhere.over(Regions.around(box.at(Scalar.of(margin)))));
                throw endless(lowering);
            }
            growth = needed;
        }
    }

    /** A formula may add solid that is apart from the shape, so one that has a limit is followed inwards from that. */
    private static double furthestGrowth(Analysis lowering, Box box, double margin) {
        double growth = lowering.highest(0, MARGIN * margin);
        if (!(growth < MAX_HEIGHT)) {
            return 0;
        }
        for (int round = 0; round < MAX_WIDENINGS && growth > margin / 2; round++) {
            double needed =
                    lowering.over(Regions.around(box.at(Scalar.of(growth)))).highest(0, MARGIN * margin);
            if (needed > growth - margin / 2) {
                break;
            }
            growth = needed;
        }
        return growth;
    }

    private static IllegalArgumentException endless(Analysis analysis) {
        return new IllegalArgumentException(NAME + " moves the surface without limit, as near "
                + analysis.placeOfHighest() + "; clamp it, or displace a shape that is not endless");
    }

    private int firstOfZone() {
        return held.isEmpty() ? 3 : 9;
    }

    private int firstOfFormula() {
        return firstOfZone() + (zoned ? SteepZone.NUMBERS : 0);
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.add(node.number(0).max(node.number(1)));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Sample child = node.child().sample(at.forChildOf(node));
        Vec3 p = at.point();
        for (Axis axis : held) {
            p = Axes.with(
                    p, axis, Axes.get(p, axis).clamp(Axes.get(node.vector(3), axis), Axes.get(node.vector(6), axis)));
        }
        Scalar field = child.field().add((Scalar) Declared.apply(formula, node, firstOfFormula(), p));
        Function<Scalar, Sample> bySlope = slope -> child.displaced(
                Grade.STEEP, field, node.number(0).negate(), node.number(1), Lipschitz.of(slope.add(child.slope())));
        Sample steep = bySlope.apply(node.number(2));
        if (!zoned) {
            return steep;
        }
        SteepZone zone = SteepZone.at(node, firstOfZone());
        return zone.lengthen(at.point(), steep, bySlope.apply(zone.calm()));
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box().at(node.number(0));
    }

    @Override
    public Grade grade(List<Node> children) {
        return Grade.STEEP;
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public int weight() {
        return Declared.weight(formula) + (zoned ? 3 : 1);
    }

    @Override
    public Code code(Node node) {
        return Code.call(node.child(), "displace", Declared.lambda(formula, node, firstOfFormula()));
    }
}
