package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.bound.Analysis;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The regions of space over which a user's formula is analysed. */
final class Regions {
    private static final Interval REACHABLE = Analysis.EVERYWHERE.get(0);

    private Regions() {}

    /** Holds a box, for all values of its parameters. */
    static List<Interval> around(Box box) {
        return Stream.of(Axis.values())
                .map(axis -> new Interval(
                                Ranges.of(Axes.get(box.min(), axis)).low(),
                                Ranges.of(Axes.get(box.max(), axis)).high())
                        .within(REACHABLE))
                .map(range -> new Interval(Math.min(range.low(), range.high()), range.high()))
                .toList();
    }

    /** Its longest side that has an end, or 1 if it has none. */
    static double size(List<Interval> region) {
        return region.stream()
                .filter(side -> side.magnitude() < REACHABLE.high() && side.width() > 0)
                .mapToDouble(Interval::width)
                .max()
                .orElse(1);
    }

    /** The least corner and the greatest, as a node's numbers. */
    static List<Scalar> corners(List<Interval> region) {
        return Stream.concat(region.stream().map(Interval::low), region.stream().map(Interval::high))
                .map(Scalar::of)
                .toList();
    }

    /** Analyses a formula that is read only inside a box, wherever its parameters take that. */
    static Analysis inside(String name, Formula.Bound bound, List<Scalar> corners) {
        Box box = Box.between(
                Vec3.of(corners.get(0), corners.get(1), corners.get(2)),
                Vec3.of(corners.get(3), corners.get(4), corners.get(5)));
        List<Term> written = bound.formula().asWritten(bound.numbers());
        if (!corners.stream().allMatch(corner -> ((Term) corner).isLiteral())) {
            written = Graph.substitute(
                    written, Map.of((Term) Declared.POINT, (Term) Declared.POINT.clamp(box.min(), box.max())));
        }
        return Analysis.of(name, written.get(0), around(box));
    }
}
