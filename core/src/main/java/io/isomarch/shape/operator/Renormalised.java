package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.List;

/**
 * A linear map whose distance is estimated, where a {@link Stencil} would cost too much or gain too little. The
 * map's own field is too low wherever the surface faces a stretched direction, so near the surface it is multiplied by the
 * stretch along the child's normal. The numbers are the map's, and last the reach of the first offset or blend above it.
 *
 * <p>The normal comes from central differences over the reach, or over the point's height if that is more. It therefore
 * turns by at most √3 over that length, also at the child's creases, which bounds the slope.
 */
public record Renormalised(Linear map) implements Approximated {
    /** The slope grows with the square of the factor, and rays would crawl. */
    private static final double MAX_FACTOR = 8;

    /** Whether a shape may read a stencil. A long chain is not looked through. */
    static boolean isNeededFor(Node child) {
        return child.grade() != Grade.UNIT
                && (child.operator() instanceof Mended
                        || child.links() > TrueStretch.MAX_LINKS
                        || child.children().stream().anyMatch(Renormalised::isNeededFor));
    }

    /**
     * Whether the estimate's error is within 5%, plus the error that a relief's slope gives an offset with no stretch too.
     * As measured on ellipsoids, the error is 0.2 (κ − 1) times the reach over the surface's radius. A sharp edge never passes.
     *
     * @param mapped the map's own node, of a mild ratio
     */
    static boolean suffices(Node mapped, Scalar reach) {
        Linear map = (Linear) mapped.operator();
        Scalar least = map.leastScale(mapped);
        double height = Node.highest(reach.div(least));
        double allowed = 0.05;
        Node base = mapped.child();
        while (true) {
            if (base.operator() instanceof Relief) {
                allowed += base.least(0) * base.least(1);
            } else if (base.operator() instanceof Placement placement) {
                height *= Node.highest(Terms.ONE.div(placement.factor(base)));
            } else if (!(base.operator() instanceof Painted)) {
                break;
            }
            base = base.child();
        }
        double excess = Node.highest(map.greatestScale(mapped).div(least)) - 1;
        return 0.2 * excess * height < allowed * Roundness.of(base);
    }

    private static Scalar reach(Node node) {
        return node.number(node.numbers().size() - 1).max(Term.TINY);
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return map.childLevel(node, level.add(level.max(reach(node))));
    }

    @Override
    public Sample approximated(Node node, Probe at, Sample plain, Condition wanted) {
        Scalar least = map.leastScale(node);
        Scalar reach = reach(node);
        Scalar furthest = at.level().max(reach);
        Probe local = at.at(map.undo(node, at.point()));
        Probe inner = local.shrunk(least).withLevel(childLevel(node, at.level()));
        Scalar height = plain.field().clamp(furthest.negate(), furthest);
        Scalar gap = gap(node, at);
        // Past the horizon the map's own field will do, as a lower bound.
        Condition matters = plain.field().abs().max(gap).lessThan(furthest.add(at.horizon()));
        Vec3 gradient = gradient(
                unmended(node.child()),
                inner,
                plain.field().div(least),
                height.abs().max(reach).div(least),
                wanted.and(matters));
        Scalar inWorld =
                Axes.each(axis -> map.undo(node, Axes.unit(axis)).dot(gradient)).length();
        Scalar factor = gradient.length().div(inWorld.mul(least).max(Term.TINY)).clamp(1, MAX_FACTOR);
        // Midway between two faces the gradient vanishes, and its direction means nothing.
        Scalar gain = factor.sub(1).mul(gradient.length().mul(2).min(1));
        Scalar haste =
                furthest.greaterThan(reach.mul(1 + 1e-4)).select(plain.slope().add(1), Terms.ONE);
        return new Sample(
                        plain.field().add(height.mul(gain)),
                        plain.distance(),
                        plain.stride(),
                        plain.slope().mul(slope(node, haste)),
                        plain.surface())
                .heldOff(gap, Terms.ZERO);
    }

    /**
     * The child with its own steep maps made plain. Their normals are much the same, and each nested one would
     * multiply the cost.
     */
    private static Node unmended(Node node) {
        Node done = node;
        if (node.grade() != Grade.UNIT && !node.children().isEmpty() && !Chain.isLong(node)) {
            List<Node> children =
                    node.children().stream().map(Renormalised::unmended).toList();
            done = node.operator() instanceof Mended mended
                    ? mended.plain(node, children.get(0))
                    : Node.of(node.operator(), node.numbers(), children);
        }
        return done;
    }

    /** In a loop, so that the child's code stands only once more. */
    private static Vec3 gradient(Node child, Probe at, Scalar middle, Scalar step, Condition wanted) {
        Loop loop = Loop.times(wanted.select(Scalar.of(6), Terms.ZERO));
        Loop.Variable<Vec3> sum = loop.variable(Vec3.all(Terms.ZERO));
        Vec3 axis = Vec3.of(0, 1, 2)
                .sub(loop.index().mul(0.5).floor())
                .abs()
                .negate()
                .add(1)
                .max(0);
        Vec3 way = axis.mul(loop.index().mod(2).mul(2).sub(1));
        Scalar tap = child.sample(at.at(at.point().add(way.mul(step)))).field();
        // A steep child's field could otherwise pass the level within which it is true.
        sum.set(sum.get().add(way.mul(tap.clamp(middle.sub(step), middle.add(step)))));
        loop.end();
        return sum.get().div(step.mul(2));
    }

    /**
     * By the product rule: the factor's own size, plus how fast it changes as the gradient turns and shortens. A
     * difference step that grows with height adds to the second.
     */
    private Scalar slope(Node node, Scalar haste) {
        Scalar ratio = map.greatestScale(node).div(map.leastScale(node));
        Scalar most = ratio.min(MAX_FACTOR);
        Scalar turning = ratio.square().sub(1).mul(0.5).min(MAX_FACTOR * MAX_FACTOR);
        return most.add(most.sub(1).hypot(turning).mul(haste).mul(2 * Math.sqrt(3)));
    }
}
