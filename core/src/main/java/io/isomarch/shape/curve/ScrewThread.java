package io.isomarch.shape.curve;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.flat.Lathe;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Work;
import io.isomarch.shape.operator.Copying;
import io.isomarch.shape.operator.LatheAxis;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.Seams;
import io.isomarch.shape.operator.Steep;
import java.util.List;

/**
 * Carries a profile round Y as it rises, with no end. The profile is repeated at each pitch, so the field has no jump where the
 * angle has one. The numbers are the pitch and the profile's least radius, a.
 *
 * <p>At radius ρ this is a shear by pitch/2πρ, which has no limit at the axis. So the field is held between a − ρ and ρ. Within a/2
 * that leaves nothing of the profile's.
 *
 * @param reachesAxis whether the profile may have no such radius. Its field then fades towards the axis, which bounds the slope.
 * @param banded whether its turns were made to overlap. Two more numbers are then the radii of its {@link SolidBand}.
 */
public record ScrewThread(boolean reachesAxis, boolean banded) implements Steep, Copying, Lathe {
    /** How many places in a pitch of the axis are read, to find a bore or a solid core. */
    private static final int ON_AXIS = 32;

    public static Node of(Node profile, Scalar pitch) {
        Checks.positive("pitch", pitch);
        Scalar inner = profile.box().min().x();
        boolean reachesAxis = Ranges.stays(inner.div(pitch), 1e-3, Double.MAX_VALUE) != Ranges.Verdict.ALWAYS;
        Node child = reachesAxis ? LatheAxis.Y.open(profile) : profile;
        return Work.checked(Node.of(new ScrewThread(reachesAxis, false), child.withSlope("thread"), pitch, inner));
    }

    private static Node turns(Node node) {
        return Node.of(
                new Repeat(List.of(new Repeat.Run(Axis.Y, true, false))), node.child(), node.number(0), Terms.ZERO);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Sample turns = ofTurns(node, at);
        if (!banded) {
            return turns;
        }
        Scalar radius = at.point().xz().length();
        Scalar tube = node.number(2).sub(radius).max(radius.sub(node.number(3)));
        return turns.map(value -> tube.lessThan(0).select(value.min(tube), value));
    }

    private Sample ofTurns(Node node, Probe at) {
        Vec3 p = at.point();
        Scalar rise = node.number(0).div(2 * Math.PI);
        Scalar inner = node.number(1);
        Scalar radius = p.xz().length();
        Probe inProfile = at.at(Vec3.of(radius, p.y().sub(Helix.angle(p).mul(rise)), Terms.ZERO));
        if (reachesAxis) {
            return faded(node, inProfile.withLevel(childLevel(node, at.level())), rise);
        }
        Sample flat = turns(node).sample(inProfile);
        Scalar most = rise.mul(2).div(inner).hypot(Terms.ONE);
        return new Sample(
                        flat.field(),
                        flat.distance(),
                        flat.stride(),
                        flat.slope().mul(most),
                        flat.surface())
                .mapSteps(step -> step.mul(share(step.abs(), radius, rise).max(Terms.ONE.div(most))))
                .map(value -> value.min(radius).max(inner.sub(radius)))
                .heldOff(radius.sub(outer(node)), Terms.ZERO);
    }

    /**
     * Within one radian's rise of the axis, the field is scaled by the radius, as the distance to a helicoid is. That at most doubles
     * the slope. It leaves 0 on the axis, so the profile's own values there put back a bore or a core.
     */
    private Sample faded(Node node, Probe at, Scalar rise) {
        Scalar radius = at.point().x();
        Sample flat = turns(node).sample(at);
        Scalar faded = flat.field().mul(radius.div(rise).min(1)).clamp(radius.negate(), radius);

        // To read the axis in a core would use up a driver's budget of loops in a hollow screw, where rays cross it.
        Condition isNear = radius.lessThan(rise.max(flat.field().abs()));
        isNear = banded ? isNear.and(node.number(3).lessThan(rise)) : isNear;
        Scalar spacing = node.number(0).div(ON_AXIS);
        Scalar change = radius.add(spacing.mul(0.5)).mul(flat.slope());
        Loop loop = Loop.times(isNear.select(Scalar.of(ON_AXIS), Terms.ZERO));
        Loop.Variable<Scalar> least = loop.variable(Scalar.of(Far.ENDLESS));
        Loop.Variable<Scalar> greatest = loop.variable(Scalar.of(-Far.ENDLESS));
        Scalar height = loop.index().mul(spacing);
        Scalar onAxis = turns(node)
                .sample(at.at(Vec3.of(Terms.ZERO, height, Terms.ZERO)))
                .field();
        least.set(least.get().min(onAxis));
        greatest.set(greatest.get().max(onAxis));
        Condition neitherApplies = least.get()
                .sub(change)
                .lessThan(faded)
                .and(greatest.get().add(change).greaterThan(faded));
        loop.stopAfter(neitherApplies);
        loop.end();
        Scalar field = isNear.select(
                faded.max(least.get().sub(change)).min(greatest.get().add(change)), faded);

        Scalar slope = flat.slope().mul(2);
        Scalar step = field.div(slope);
        return new Sample(field, step, step, slope, flat.surface()).heldOff(radius.sub(outer(node)), Terms.ZERO);
    }

    private static Scalar outer(Node node) {
        return node.child().box().max().x().max(0);
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return reachesAxis ? level.add(node.number(0).div(2 * Math.PI)) : level;
    }

    /**
     * The share of a step in the profile that is safe at a radius, so that a thin core slows no ray far from it. The step r solves
     * {@code flat = r·(1 + rise/(radius − r))}, and differentiating that gives |∇r| ≤ 1.
     */
    private static Scalar share(Scalar flat, Scalar radius, Scalar rise) {
        Scalar root = radius.sub(flat).add(rise).hypot(flat.mul(rise).sqrt().mul(2));
        return radius.mul(2).div(radius.add(rise).add(flat).add(root));
    }

    @Override
    public Node mended(Node node, Seams seams) {
        Node thread = seams.over(node, node.child());
        Vec3 step = Axes.unit(Axis.Y).mul(node.number(0));
        // However small the offset, the turns overlap by half a pitch, so that the band is found in few steps.
        Seams turns = seams.wider(Math.max(1, node.least(0) / (8 * seams.reach())));
        Node pair = turns.paired(thread.child(), turn -> Placement.translate(turn, step));
        if (pair.isIdentical(thread.child())) {
            return thread;
        }
        Node flat = turns(thread.over(List.of(pair)));
        Scalar pitch = node.number(0);
        Scalar start =
                reachesAxis ? Terms.ZERO : node.number(1).add(outer(node)).mul(0.5);
        Scalar least = reachesAxis ? outer(node).negate() : start.sub(SolidBand.from(flat, pitch, start, -1));
        Scalar most = start.add(SolidBand.from(flat, pitch, start, 1));
        return Node.of(new ScrewThread(reachesAxis, true), pair, pitch, node.number(1), least, most)
                .standingFor(node);
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(outer(node), Scalar.of(Far.ENDLESS), outer(node));
    }

    @Override
    public boolean searches() {
        return true;
    }

    @Override
    public Scalar copies(Node node, Scalar level) {
        Node turns = turns(node);
        return turns.operator().copies(turns, childLevel(node, level));
    }

    @Override
    public boolean isEndless(Node node) {
        return true;
    }

    @Override
    public boolean isTight(Node node) {
        return !reachesAxis && node.child().isTight();
    }

    @Override
    public Node over(Node node, Node profile, Scalar leastRadius) {
        return Node.of(this, profile, node.number(0), leastRadius);
    }

    @Override
    public int weight() {
        return 6;
    }

    @Override
    public Code code(Node node) {
        return Code.call(new Flat(node.child()), "thread", node.number(0));
    }
}
