package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lays the X axis along a circle of curvature k that touches it at the origin. The numbers are k and the straight
 * shape's bounds. The child is that shape repeated once for each turn, so the field has no jump where the angle has one.
 *
 * <p>Towards the centre the map stretches without limit. So the field is capped by the way still to go to an inner
 * cylinder, and within the shape's least radius it is at least the way out to that. Near the centre only the second
 * counts. An offset may reach that far, so under one both give way to the distance to the bent bounds, or to
 * the shape laid along tangents.
 */
public record Bend() implements Steep {
    /** A lower curvature is raised to this, since a curvature of 0 has no circle. */
    private static final double LEAST_CURVATURE = 1e-9;

    /** The inner cylinder's radius, as a share of the shape's least. */
    private static final double CORE = 0.7;

    /** The solid's least distance from the centre, in radii. */
    private static final double LEAST_SPOKE = 1e-3;

    private static final int TANGENTS = 40;

    public static Node of(Node child, Scalar rate) {
        Checks.number("radiansPerUnit", rate);
        Box box = Tube.require(child, Axis.Z, "bend").box();
        Scalar length = box.max().x().sub(box.min().x());
        if (Ranges.stays(length.mul(rate.abs()), 0, 2 * Math.PI * (1 + 1e-6)) == Ranges.Verdict.NOT_ALWAYS) {
            throw new IllegalArgumentException("bend would wind the shape more than a full turn: radiansPerUnit is "
                    + Checks.describe(rate) + " and the shape's length along X is " + Checks.describe(length));
        }
        Scalar depth = new Circle(rate).inner(box).negate();
        if (Ranges.stays(depth.mul(rate.abs()), -Double.MAX_VALUE, 1 - 1e-9) == Ranges.Verdict.NOT_ALWAYS) {
            throw new IllegalArgumentException(
                    "bend's radius, 1/radiansPerUnit, must be more than the shape is thick on"
                            + " the inner side of the X axis, but radiansPerUnit is " + Checks.describe(rate)
                            + " and that thickness is " + Checks.describe(depth));
        }
        Node turns = Repeat.endless(child, Axis.X, new Circle(rate).radius().mul(2 * Math.PI));
        return Node.of(new Bend(), rate, box.min(), box.max(), box.spread(), turns);
    }

    /** Whether a shape is surely no longer than a full turn. */
    public static boolean fits(Node child, Scalar rate) {
        Box box = child.box();
        return Node.highest(box.max().x().sub(box.min().x()).mul(rate.abs())) <= 2 * Math.PI;
    }

    private static Box straight(Node node) {
        return new Box(node.vector(1), node.vector(4), node.vector(7));
    }

    /** Heights are measured from the circle, away from its centre. No formula subtracts a large radius. */
    private record Circle(Scalar rate) {
        Scalar curvature() {
            return rate.abs().max(LEAST_CURVATURE);
        }

        Scalar radius() {
            return Terms.ONE.div(curvature());
        }

        /** Which way along Y is outwards. */
        Scalar side() {
            return rate.lessThan(0).select(Scalar.of(-1), Terms.ONE);
        }

        Scalar inner(Box box) {
            return box.min().y().mul(side()).min(box.max().y().mul(side()));
        }

        Scalar outer(Box box) {
            return box.min().y().mul(side()).max(box.max().y().mul(side()));
        }

        /** The distance from the centre at a height, in radii. */
        Scalar spoke(Scalar height) {
            return height.mul(curvature()).add(1);
        }

        Scalar height(Vec2 p) {
            Scalar y = p.y().mul(side());
            return p.dot(p)
                    .mul(curvature())
                    .add(y.mul(2))
                    .div(spoke(y).hypot(p.x().mul(curvature())).add(1));
        }

        /** The length of the arc to the point. The angle is halved until a series serves: a driver's atan is coarse. */
        Scalar arc(Vec2 p) {
            Scalar towards = spoke(p.y().mul(side()));
            Scalar across = p.x().mul(curvature());
            Scalar adjacent = towards.abs();
            for (int halving = 0; halving < 3; halving++) {
                adjacent = adjacent.add(adjacent.hypot(across));
            }
            Scalar perAdjacent = Terms.ONE.div(adjacent.max(1e-15));
            Scalar squared = across.mul(perAdjacent).square();
            Scalar series = Terms.ZERO;
            for (int power = 13; power > 0; power -= 2) {
                series = Scalar.of(1.0 / power).sub(series.mul(squared));
            }
            Scalar near = p.x().mul(perAdjacent).mul(series).mul(8);
            Scalar halfTurn = radius().mul(Math.PI);
            return towards.lessThan(0)
                    .select(
                            p.x().lessThan(0)
                                    .select(halfTurn.negate(), halfTurn)
                                    .sub(near),
                            near);
        }

        Vec3 place(Scalar arc, Scalar height) {
            Scalar angle = arc.mul(curvature());
            Scalar halfChord = arc.mul(0.5).mul(sinc(angle.mul(0.5)));
            Scalar y = height.mul(angle.cos())
                    .sub(halfChord.square().mul(curvature()).mul(2));
            return Vec3.of(arc.mul(sinc(angle)).mul(spoke(height)), y.mul(side()), Terms.ZERO);
        }

        /** The arc from the middle of a box, the shorter way round. */
        Scalar fromMiddle(Box box, Scalar arc) {
            Scalar turn = radius().mul(2 * Math.PI);
            Scalar way = arc.sub(box.min().x().add(box.max().x()).mul(0.5));
            return way.sub(way.div(turn).round().mul(turn));
        }

        /** The distance from a point to a box that has been bent. */
        Scalar toSector(Box box, Scalar arc, Scalar height, Scalar z) {
            Scalar pastEnd = fromMiddle(box, arc)
                    .abs()
                    .sub(box.max().x().sub(box.min().x()).mul(0.5));
            Vec3 fromEnd = Axes.with(place(pastEnd.max(0), height), Axis.Z, z);
            return Axes.with(box.gaps(fromEnd), Axis.X, fromEnd.x()).length();
        }

        private static Scalar sinc(Scalar angle) {
            Scalar size = angle.abs().max(1e-6);
            return size.lessThan(1e-2)
                    .select(Terms.ONE.sub(size.square().div(6)), size.sin().div(size));
        }
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Circle circle = new Circle(node.number(0));
        Box box = straight(node);
        Vec3 p = at.point();
        Scalar arc = circle.arc(p.xy());
        Scalar height = circle.height(p.xy());
        Sample child = ((Term) at.level()).is(0)
                ? node.child().sample(at.at(Vec3.of(arc, height.mul(circle.side()), p.z())))
                : withEnds(node, at, arc, height);

        // An offset may reach the centre, but the ring on which the child is read must not.
        Scalar solidRadius = circle.spoke(circle.inner(box)).max(LEAST_SPOKE).mul(circle.radius());
        Scalar level = at.level().min(solidRadius.mul(0.75).div(box.spread().y()));
        Scalar leastRadius = solidRadius.sub(level.mul(box.spread().y()));
        // Parameters whose ranges could not be checked may carry the solid to the centre, and it is cut off there.
        Scalar inner = circle.inner(box).max(circle.radius().mul(LEAST_SPOKE - 1));
        Scalar gap = inner.sub(level.mul(box.spread().y())).sub(height);
        Scalar band = leastRadius.mul(1 - CORE);
        Scalar room = band.sub(gap);
        // The limit changes nothing, but intervals over a varied repeat's rates would not see that the radius cancels.
        Scalar limit =
                Scalar.of(8 / (1 + CORE)).div(circle.spoke(circle.inner(box)).max(LEAST_SPOKE));
        Scalar stretch = circle.radius()
                .div(leastRadius.mul(CORE).add(band.mul(0.5)))
                .min(limit)
                .max(1);

        Sample stretched = child.stretched(stretch).mapSteps(step -> step.min(room));
        Box bounds = bounds(node);
        Scalar field = child.field().min(room.add(level));
        if (!((Term) at.level()).is(0)) {
            Scalar toSector = circle.toSector(box, arc, height, p.z());
            Scalar floor = circle.toSector(box, arc, height.min(inner), p.z());
            field = floor.greaterThan(0)
                    .select(field.max(child.field().min(toSector)).max(floor), field);
            // It rises from the solid's inner side no faster than the field may, where an offset reaches so far.
            Scalar ramp = at.level().greaterThan(level).select(inner.sub(height).mul(3), Terms.ZERO);
            Scalar tangents = byTangents(node, at, arc, height, ramp.greaterThan(0));
            // It counts only past the levels that go without it, or the surface would depend on who asks.
            Scalar counted = tangents.min(tangents.sub(level).mul(4)).min(ramp);
            field = ramp.greaterThan(0).select(field.max(counted), field);
        }
        return new Sample(field, stretched.distance(), stretched.stride(), stretched.slope(), child.surface())
                .heldOff(gap, level)
                .heldOff(height.sub(circle.outer(box)).div(box.spread().y().max(1)), Terms.ZERO)
                .heldOff(bounds.gaps(p).div(bounds.spread().max(1)).maxComponent(), Terms.ZERO);
    }

    /**
     * Past an end the arc is no measure of distance: it is too long on the inner side and too short on the outer. So there
     * the shape is read in that end's own straight frame. Both ends count, unless they are past the horizon.
     */
    private static Sample withEnds(Node node, Probe at, Scalar arc, Scalar height) {
        Circle circle = new Circle(node.number(0));
        Box box = straight(node);
        Scalar z = at.point().z();
        Scalar halfLength = box.max().x().sub(box.min().x()).mul(0.5);
        Scalar fromMiddle = circle.fromMiddle(box, arc);
        Scalar side = fromMiddle.lessThan(0).select(Scalar.of(-1), Terms.ONE);
        // Any further, and the next turn of the child would be read as though it were straight.
        Scalar room = circle.radius().mul(Math.PI).sub(halfLength).max(0);
        Function<Scalar, Tap> end = way -> {
            Vec3 local = circle.place(fromMiddle.mul(way).sub(halfLength), height);
            Scalar past = local.x().clamp(Terms.ZERO, room);
            Scalar x = way.lessThan(0)
                    .select(box.min().x().sub(past), box.max().x().add(past));
            return new Tap(Vec3.of(x, local.y(), z), local.x().sub(past).abs());
        };
        Tap near = end.apply(side);
        Tap far = end.apply(side.negate());
        Condition beside = fromMiddle.abs().lessThan(halfLength);
        Scalar x = box.min().x().add(halfLength).add(fromMiddle);
        Tap first = new Tap(Vec3.of(x, height.mul(circle.side()), z), Terms.ZERO).where(beside, near);
        Scalar rest = beside.select(near.floor(box).min(far.floor(box)), far.floor(box));
        Condition matters = rest.lessThan(at.level().add(at.horizon()));
        Sample least = Copies.least(matters.select(beside.select(Scalar.of(3), Scalar.of(2)), Terms.ONE), round -> {
            Tap tap = first.where(round.lessThan(0.5), far.where(round.lessThan(1.5), near));
            return node.child()
                    .sample(at.at(tap.point))
                    .heldOff(tap.beyond(box), Terms.ZERO)
                    .map(value -> tap.gap.greaterThan(0).select(tap.gap.hypot(value.max(0)), value));
        });
        return least.map(value -> matters.select(value, value.min(rest)));
    }

    /** The distance to the shape laid along short tangents of the circle, which has no trouble at the centre. */
    private static Scalar byTangents(Node node, Probe at, Scalar arc, Scalar height, Condition wanted) {
        Circle circle = new Circle(node.number(0));
        Box box = straight(node);
        Scalar half = box.max().x().sub(box.min().x()).div(2 * (TANGENTS - 1));
        Sample least = Copies.least(wanted.select(Scalar.of(TANGENTS), Terms.ZERO), round -> {
            Scalar middle = box.min().x().add(half.mul(round.mul(2)));
            Vec3 local = circle.place(arc.sub(middle), height);
            Scalar along = local.x().clamp(half.negate(), half);
            return node.child()
                    .sample(at.exact()
                            .at(Vec3.of(middle.add(along), local.y(), at.point().z())))
                    .map(value -> local.x().sub(along).hypot(value.max(0)));
        });
        // Tangents lie a little further off than the circle, and would show where the arc serves.
        Scalar sag = half.mul(circle.curvature()).square().mul(0.5);
        return least.field().sub(circle.radius().add(height).mul(sag));
    }

    /** Where the straight shape is read, and how far the point is from there along X. */
    private record Tap(Vec3 point, Scalar gap) {
        Tap where(Condition condition, Tap other) {
            return new Tap(condition.select(point, other.point), condition.select(gap, other.gap));
        }

        Scalar beyond(Box box) {
            return box.gaps(point).div(box.spread().max(1)).maxComponent();
        }

        /** No value that is read here is lower. */
        Scalar floor(Box box) {
            return gap.hypot(beyond(box));
        }
    }

    /** A sector of a ring reaches furthest at its ends, or where it faces along an axis. */
    @Override
    public Box bounds(Node node) {
        Circle circle = new Circle(node.number(0));
        Box box = straight(node);
        Scalar from = box.min().x();
        Scalar to = box.max().x();
        Scalar turn = circle.radius().mul(2 * Math.PI);
        List<Scalar> arcs = new ArrayList<>(List.of(from, to));
        for (int quarter = 0; quarter < 4; quarter++) {
            Scalar turns = from.add(to).mul(0.5).div(turn).sub(quarter / 4.0).round();
            arcs.add(turns.add(quarter / 4.0).mul(turn).clamp(from, to));
        }
        Box sector = Box.around(arcs.stream()
                .flatMap(
                        arc -> Stream.of(circle.inner(box), circle.outer(box)).map(height -> circle.place(arc, height)))
                .toList());
        // Intervals overstate the sector for a rate that changes, and no chord is longer than its arc.
        Scalar reach = box.reach().x().add(box.reach().y());
        Scalar spread = box.spread()
                .x()
                .mul(circle.spoke(circle.outer(box)).max(1))
                .add(box.spread().y());
        return new Box(
                Axes.with(
                        sector.min().clamp(Vec3.all(reach.negate()), Vec3.all(reach)),
                        Axis.Z,
                        box.min().z()),
                Axes.with(
                        sector.max().clamp(Vec3.all(reach.negate()), Vec3.all(reach)),
                        Axis.Z,
                        box.max().z()),
                Vec3.of(spread, spread, box.spread().z()));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis).and(Symmetry.MIRRORED).unless(axis == Axis.Y);
    }

    @Override
    public boolean isEndless(Node node) {
        return false;
    }

    @Override
    public Code code(Node node) {
        return Code.call(oneTurn(node.child()), "bend", node.number(0));
    }

    /** The child without the repeat that {@link #of} adds, which may lie beneath its move and its material. */
    public static Node oneTurn(Node turns) {
        if (turns.operator() instanceof Repeat) {
            return turns.child();
        }
        Node inner = oneTurn(turns.child());
        return turns.operator() instanceof Placement
                ? Placement.like(turns, inner)
                : Node.of(turns.operator(), turns.numbers(), List.of(inner));
    }
}
