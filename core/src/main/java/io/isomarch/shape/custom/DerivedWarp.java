package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.bound.Analysis;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Formula;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.operator.Steep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A user's map of space, whose stretch is derived. The numbers are a box, the stretch, any {@link SteepZone}, and the formula's
 * own.
 *
 * @param boxed whether the result is cut to the box; if not, the box holds every move that the map makes
 */
public record DerivedWarp(Formula formula, boolean boxed, boolean zoned) implements Steep {
    /** A map that moves a point further has no limit. */
    private static final double MAX_REACH = 1e9;

    public static Node of(Node child, UnaryOperator<Vec3> map) {
        Formula.Bound bound = Declared.capture("map", map);
        Analysis analysis =
                Analysis.of("map", bound.formula().asWritten(bound.numbers()).get(0), Analysis.EVERYWHERE);
        double size = Regions.size(Regions.around(child.box()));
        List<Scalar> reach = new ArrayList<>();
        for (int axis = 0; axis < 3; axis++) {
            Analysis shift = analysis.shift(axis);
            if (!(shift.highest(0, size) < MAX_REACH)) {
                throw new IllegalArgumentException("map moves points without limit, as near " + shift.placeOfHighest()
                        + "; give the warp a box that holds the result");
            }
            reach.add(shift.greatest(0, 0.1 * size));
        }
        List<Scalar> moves = Stream.concat(reach.stream().map(Scalar::negate), reach.stream())
                .toList();
        return of(child, bound, analysis, false, moves, size);
    }

    public static Node of(Node child, UnaryOperator<Vec3> map, Vec3 min, Vec3 max) {
        Formula.Bound bound = Declared.capture("map", map);
        List<Scalar> corners = Declared.corners(min, max);
        Analysis analysis = Regions.inside("map", bound, corners);
        return of(child, bound, analysis, true, corners, Regions.size(analysis.region()));
    }

    private static Node of(
            Node child, Formula.Bound bound, Analysis analysis, boolean boxed, List<Scalar> box, double size) {
        double steepest = analysis.steepest(1, "give the warp a box without that place, or declare a stretch");
        Scalar stretch = analysis.slope(1, steepest);
        List<Scalar> zone = SteepZone.numbers(analysis, steepest, stretch, 0, 0.1 * size);
        return Node.of(
                new DerivedWarp(bound.formula(), boxed, !zone.isEmpty()), child, box, stretch, zone, bound.numbers());
    }

    private int firstOfFormula() {
        return zoned ? 7 + SteepZone.NUMBERS : 7;
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Box box = bounds(node);
        return Sample.extended(boxed ? box : box.at(at.level()), at.point(), p -> {
            Sample child = node.child().sample(at.at((Vec3) Declared.apply(formula, node, firstOfFormula(), p)));
            Sample warped = child.stretched(node.number(6));
            if (zoned) {
                SteepZone zone = SteepZone.at(node, 7);
                warped = zone.lengthen(p, warped, child.stretched(zone.calm()));
            }
            return boxed ? warped.within(box, p) : warped;
        });
    }

    @Override
    public Box bounds(Node node) {
        return boxed ? Declared.box(node) : node.child().box().grown(node.vector(3));
    }

    @Override
    public boolean isEndless(Node node) {
        return !boxed && node.child().isEndless();
    }

    @Override
    public boolean isTight(Node node) {
        return !boxed && node.child().isTight();
    }

    @Override
    public int weight() {
        return Declared.weight(formula) + (zoned ? 3 : 1);
    }

    @Override
    public Code code(Node node) {
        List<Vec3> box = boxed ? List.of(node.vector(0), node.vector(3)) : List.of();
        return Code.function("Custom.warp", node.child(), Declared.lambda(formula, node, firstOfFormula()), box);
    }
}
