package io.isomarch.shape.custom;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.bound.Analysis;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Interval;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Sample;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * A box outside which a formula is calm, as one is that makes a single dent. There a step may go by the calm slope, as far as
 * the box. That is 1-Lipschitz: so are both steps outside the box, and the longer one has shrunk to nothing at its sides.
 *
 * @param calm the formula's greatest slope outside the box
 */
record SteepZone(Box box, Scalar calm) {
    /** The box's corners, and the calm slope. */
    static final int NUMBERS = 7;

    /** Room above the usual slope, so that the zone can be small. */
    private static final double ROOM = 1.25;

    /** A zone costs a few operations, and is kept if it makes steps this much longer. */
    private static final double WORTHWHILE = 1.5;

    /**
     * The numbers of a formula's zone, or none if it would not pay.
     *
     * @param slope the formula's greatest, as it follows the parameters
     * @param added what is likely to be added to its slope
     */
    static List<Scalar> numbers(Analysis analysis, double steepest, Scalar slope, double added, double size) {
        if (steepest + added < ROOM * WORTHWHILE) {
            return List.of();
        }
        double calm = ROOM * Math.max(1, analysis.usualSlope() + added) - added;
        if (!(steepest + added > WORTHWHILE * (calm + added))) {
            return List.of();
        }
        List<Interval> zone = analysis.steeperThan(calm, size);
        return zone.stream().allMatch(side -> side.low() < -Far.HORIZON && side.high() > Far.HORIZON)
                ? List.of()
                : Stream.concat(Regions.corners(zone).stream(), Stream.of(slope.min(calm)))
                        .toList();
    }

    static SteepZone at(Node node, int first) {
        return new SteepZone(Box.between(node.vector(first), node.vector(first + 3)), node.number(first + 6));
    }

    /** A sample with longer steps, given the same one by the greatest slope and by the calm one. */
    Sample lengthen(Vec3 p, Sample steep, Sample byCalm) {
        Scalar gap = box.gaps(p).length();
        BinaryOperator<Scalar> longer = (safe, hopeful) -> {
            Scalar held = hopeful.clamp(gap.negate(), gap);
            return safe.max(held).max(0).add(safe.min(held).min(0));
        };
        Scalar distance = longer.apply(steep.distance(), byCalm.distance());
        Scalar stride =
                steep.stride().equals(steep.distance()) ? distance : longer.apply(steep.stride(), byCalm.stride());
        return new Sample(steep.field(), distance, stride, steep.slope(), steep.surface());
    }
}
