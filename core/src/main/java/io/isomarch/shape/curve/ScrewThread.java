package io.isomarch.shape.curve;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Work;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.Steep;
import java.util.List;

/**
 * Carries a profile round Y as it rises, with no end. The profile is repeated at each pitch, so the field has no jump where the
 * angle has one. The numbers are the pitch and the profile's least radius, a.
 *
 * <p>At radius ρ this is a shear by pitch/2πρ, which has no limit at the axis. So the field is held between a − ρ and ρ. Within a/2
 * that leaves nothing of the profile's.
 */
public record ScrewThread() implements Steep {
    public static Node of(Node profile, Scalar pitch) {
        Checks.positive("pitch", pitch);
        Scalar inner = profile.box().min().x();
        if (Ranges.stays(inner.div(pitch), 1e-3, Double.MAX_VALUE) != Ranges.Verdict.ALWAYS) {
            throw new IllegalArgumentException(
                    "a thread's profile must lie at x > 0, clear of the axis, but its bounds begin at "
                            + Checks.describe(inner) + "; move it out, and add a cylinder for the core");
        }
        return Work.checked(Node.of(new ScrewThread(), profile.withSlope("thread"), pitch, inner));
    }

    private static Node turns(Node node) {
        return Node.of(
                new Repeat(List.of(new Repeat.Run(Axis.Y, true, false))), node.child(), node.number(0), Terms.ZERO);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec3 p = at.point();
        Scalar rise = node.number(0).div(2 * Math.PI);
        Scalar inner = node.number(1);
        Scalar radius = p.xz().length();
        Sample flat = turns(node)
                .sample(at.at(Vec3.of(radius, p.y().sub(Helix.angle(p).mul(rise)), Terms.ZERO)));
        Scalar most = rise.mul(2).div(inner).hypot(Terms.ONE);
        return new Sample(
                        flat.field(),
                        flat.distance(),
                        flat.stride(),
                        flat.slope().mul(most),
                        flat.surface())
                .mapSteps(step -> step.mul(share(step.abs(), radius, rise).max(Terms.ONE.div(most))))
                .map(value -> value.min(radius).max(inner.sub(radius)))
                .heldOff(radius.sub(node.child().box().max().x()), Terms.ZERO);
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
    public Box bounds(Node node) {
        Scalar outer = node.child().box().max().x();
        return Box.centred(outer, Scalar.of(Far.ENDLESS), outer);
    }

    @Override
    public boolean searches() {
        return true;
    }

    @Override
    public Scalar copies(Node node, Scalar level) {
        Node turns = turns(node);
        return turns.operator().copies(turns, level);
    }

    @Override
    public boolean isEndless(Node node) {
        return true;
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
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
