package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.node.Work;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The union of copies turned about an axis. As in {@link Repeat}, the nearest copy serves where the child is symmetric
 * in its sector. Otherwise a window of them is searched, and those beyond it count by their wedges.
 */
public record RepeatAround(Axis about, boolean nearestOnly) implements Copying {
    public static final int MAX_COUNT = 10_000;

    public static Node of(Node child, Axis axis, int count) {
        Tube.require(child, Checks.given("axis", axis), "repeatAround");
        Scalar copies = Scalar.of(Checks.count("count", count, 1, MAX_COUNT));
        boolean mirrored =
                Stream.of(Axis.values()).anyMatch(other -> other != axis && child.symmetry(other) != Symmetry.NONE);
        Scalar halfAngle = Wedge.around(child.box(), axis).halfAngle;
        boolean fits = Ranges.stays(halfAngle, 0, Math.min(Math.PI / count, Math.PI / 2)) == Ranges.Verdict.ALWAYS;
        return count == 1 ? child : Work.checked(Node.of(new RepeatAround(axis, mirrored && fits), child, copies));
    }

    /**
     * The part of the plane across the axis that holds a box.
     *
     * @param halfAngle π if the box does not lie wholly to one side of the axis
     * @param near how far along the middle the box begins
     */
    private record Wedge(Vec2 middle, Scalar halfAngle, Scalar near) {
        static Wedge around(Box box, Axis axis) {
            Vec2 min = Axes.across(box.min(), axis);
            Vec2 max = Axes.across(box.max(), axis);
            Vec2 middle = min.add(max).normalize();
            Scalar near = Scalar.of(Far.ENDLESS);
            Scalar halfAngle = Terms.ZERO;
            for (Vec2 corner : List.of(min, max, Vec2.of(min.x(), max.y()), Vec2.of(max.x(), min.y()))) {
                near = near.min(corner.dot(middle));
                halfAngle = halfAngle.max(
                        corner.cross(middle).atan2(corner.dot(middle)).abs());
            }
            // A margin, so that a box that all but touches the axis leaves no false surface along it.
            Condition aside = near.greaterThan(max.sub(min).length().mul(1e-3));
            return new Wedge(middle, aside.select(halfAngle, Scalar.of(Math.PI)), near);
        }

        /** Positive outside, and the same on both sides of the middle. */
        Scalar gap(Vec2 p) {
            Scalar along = p.dot(middle);
            return p.cross(middle)
                    .abs()
                    .mul(halfAngle.cos())
                    .sub(along.mul(halfAngle.sin()))
                    .max(near.sub(along));
        }

        Scalar window(Scalar count) {
            return halfAngle.mul(count).div(Math.PI).ceil().add(1).min(count);
        }
    }

    @Override
    public boolean searches() {
        return !nearestOnly;
    }

    @Override
    public Scalar copies(Node node, Scalar level) {
        return nearestOnly ? Terms.ONE : window(node.child().box().at(level), about, node.number(0));
    }

    /** How many copies are searched, of a child with these bounds. */
    static Scalar window(Box box, Axis about, Scalar count) {
        return Wedge.around(box, about).window(count);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return sample(
                node.child().box(),
                node.number(0),
                at,
                (index, local) -> node.child().sample(local));
    }

    /** The function samples a copy, given its index, which may be off by a whole turn, and a probe in its own space. */
    Sample sample(Box child, Scalar count, Probe at, BiFunction<Scalar, Probe, Sample> copy) {
        Box box = child.at(nearestOnly ? Terms.ZERO : at.level());
        Wedge wedge = Wedge.around(box, about);
        Scalar sector = Scalar.of(2 * Math.PI).div(count);
        Vec2 p = Axes.across(at.point(), about);
        Scalar place = wedge.middle.cross(p).atan2(wedge.middle.dot(p)).div(sector);
        Function<Scalar, Vec2> into = index -> p.rotate(index.mul(sector.negate()));
        Function<Vec2, Probe> local = q -> at.at(Axes.join(q, about, Axes.get(at.point(), about)));
        if (nearestOnly) {
            return copy.apply(place.round(), local.apply(into.apply(place.round())));
        }
        Scalar window = wedge.window(count);
        Scalar first = place.add(Terms.ONE.sub(window.mul(0.5))).floor();
        Condition partial = window.lessThan(count);
        Scalar pastAll = new Tube(box, about).gap(at.point());
        Function<Vec2, Scalar> gap = q -> wedge.gap(q).max(pastAll);
        Sample least = Copies.least(window, i -> {
            Scalar index = first.add(i);
            Vec2 q = into.apply(index);
            return copy.apply(index, local.apply(q)).heldOff(partial.select(gap.apply(q), Terms.ZERO), at.level());
        });
        Scalar unseen = gap.apply(into.apply(first.sub(1))).min(gap.apply(into.apply(first.add(window))));
        return least.capped(partial.select(unseen, Scalar.of(Far.ENDLESS)), at.level());
    }

    @Override
    public Node mended(Node node, Seams seams) {
        Node ring = seams.over(node, node.child());
        if (seams.canPatch(ring)) {
            // That also covers the axis, where all the copies may meet.
            return seams.patched(ring);
        }
        Scalar sector = Scalar.of(2 * Math.PI).div(node.number(0));
        Node pair = seams.paired(ring.child(), copy -> Placement.rotate(copy, sector, Axes.unit(about)));
        return pair.isIdentical(ring.child())
                ? ring
                : Node.of(new RepeatAround(about, false), pair, node.number(0)).standingFor(node);
    }

    @Override
    public Box bounds(Node node) {
        return new Tube(node.child().box(), about).bounds();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return axis == about ? node.child().symmetry(axis) : Symmetry.NONE;
    }

    @Override
    public int weight() {
        return nearestOnly ? 3 : 6;
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return axis != about;
    }

    @Override
    public Code code(Node node) {
        return Code.call(node.child(), "repeatAround", about, node.numbers());
    }
}
