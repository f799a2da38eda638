package io.isomarch.shape.curve;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;

/** Finds the radii between which a thread is solid at every height, by steps that its profile's distance proves. */
final class SolidBand {
    /** How many heights of a pitch are read at each step. */
    private static final int HEIGHTS = 16;

    private static final int MAX_STEPS = 256;

    private SolidBand() {}

    /**
     * How far the solid goes on from a radius. It is 0 for a profile that cannot be read as the shape is built.
     *
     * @param turns the profile, repeated along Y
     * @param way 1 for outwards, and −1 for inwards
     */
    static Scalar from(Node turns, Scalar pitch, Scalar radius, int way) {
        Node profile = asCode(turns);
        if (!profile.bulkData().isEmpty() || !profile.cellLeaves().isEmpty()) {
            return Terms.ZERO;
        }
        Scalar gap = pitch.div(2 * HEIGHTS);
        Loop steps = Loop.times(Scalar.of(MAX_STEPS));
        Loop.Variable<Scalar> gone = steps.variable(Terms.ZERO);
        Loop heights = Loop.times(Scalar.of(HEIGHTS));
        Loop.Variable<Scalar> depth = heights.variable(pitch.mul(MAX_STEPS));
        Vec3 p = Vec3.of(radius.add(gone.get().mul(way)), heights.index().mul(gap.mul(2)), Terms.ZERO);
        depth.set(depth.get().min(profile.sample(Probe.plain(p)).distance().negate()));
        heights.end();
        // The discs about two neighbouring heights cross this far on.
        Scalar step = depth.get().max(gap).square().sub(gap.square()).max(0).sqrt();
        gone.set(gone.get().add(step));
        steps.stopAfter(step.lessThan(gap));
        steps.end();
        return profile.isLive() ? gone.get() : Scalar.of(Interpreter.initially(gone.get()));
    }

    private static Node asCode(Node node) {
        return node.operator() instanceof Polygonal edges
                ? edges.asCode(node)
                : Node.of(
                        node.operator(),
                        node.numbers(),
                        node.children().stream().map(SolidBand::asCode).toList());
    }
}
