package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A linear map of a few blended {@link Pieces}. Away from its seams the solid is that of their hard booleans, with which the map
 * commutes. So there the field is that of a stretched piece, and only near a seam is the whole shape approximated.
 *
 * <p>The map's numbers are followed by the pieces' widest blend, rise and sink, the reach, and then by the approximation's. Each piece follows the
 * child twice: as it is, and stretched.
 *
 * @param exact see {@link Pieces#exact}
 * @param byGain whether it is a union whose outside takes the {@link #gain} of its pieces, and not the approximation
 */
public record Piecewise(Approximated whole, Join join, boolean exact, boolean byGain) implements Steep, Mended {
    /** How many pieces may each be searched over a plane, which reads it some hundreds of times. */
    private static final int MAX_PLANES = 2;

    /** This must not take a shape past the limits that it would keep as it was written. */
    private static final int MAX_WEIGHT = Node.MAX_WEIGHT / 6;

    /** A hard boolean of two sides, or with none the next piece. */
    public record Join(Combine.Mode mode, List<Join> sides) {
        static final Join PIECE = new Join(Combine.Mode.UNION, List.of());

        Scalar of(Iterator<Scalar> pieces) {
            if (sides.isEmpty()) {
                return pieces.next();
            }
            Scalar a = sides.get(0).of(pieces);
            Scalar b = sides.get(1).of(pieces);
            return mode == Combine.Mode.UNION ? a.min(b) : a.max(mode == Combine.Mode.SUBTRACT ? b.negate() : b);
        }

        boolean unitesOnly() {
            return mode == Combine.Mode.UNION && sides.stream().allMatch(Join::unitesOnly);
        }
    }

    /**
     * An approximation with its child's pieces, or as it is if they would not pay.
     *
     * @param byGain whether the outside of a union is to do without the approximation
     * @param stretch gives the true field of a piece under the map
     */
    static Node of(Node whole, Scalar reach, boolean byGain, UnaryOperator<Node> stretch) {
        Pieces pieces = Pieces.of(whole.child());
        if (pieces == null || pieces.shapes().size() < 2) {
            return whole;
        }
        Approximated how = (Approximated) whole.operator();
        boolean gains = byGain && pieces.exact() && pieces.join().unitesOnly();
        List<Node> children = new ArrayList<>(whole.children());
        int planes = 0;
        int weight = whole.weight();
        for (Node piece : pieces.shapes()) {
            Node stretched = stretch.apply(piece);
            planes += LineSearch.bare(stretched).operator() instanceof Lengthened line
                            && line.search() == Lengthened.Search.PLANE
                    ? 1
                    : 0;
            Node before = gains ? piece.trueWithin(reach.div(how.map().leastScale(whole))) : piece;
            weight += before.weight() + stretched.weight();
            if (planes > MAX_PLANES || weight > MAX_WEIGHT || stretched.grade().or(before.grade()) != Grade.UNIT) {
                return whole;
            }
            children.addAll(List.of(before, stretched));
        }
        List<Scalar> numbers = new ArrayList<>(whole.numbers());
        numbers.addAll(how.map().numberCount(), List.of(pieces.widest(), pieces.rise(), pieces.sink(), reach));
        return Node.of(new Piecewise(how, pieces.join(), pieces.exact(), gains), numbers, children);
    }

    @Override
    public Linear map() {
        return whole.map();
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return whole.childLevel(node, level);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Linear map = map();
        Scalar least = map.leastScale(node);
        Scalar greatest = map.greatestScale(node);
        Scalar rise = node.number(map.numberCount() + 1);
        Scalar sink = node.number(map.numberCount() + 2);
        Scalar reach = node.number(map.numberCount() + 3);
        // No blend feels a piece whose field is above this.
        Scalar felt = node.number(map.numberCount()).add(rise).add(sink);
        Scalar furthest = at.level().max(reach);
        Probe local = at.at(map.undo(node, at.point()))
                .withLevel(furthest.mul(2).add(felt.mul(least)))
                .shrunk(least);
        Probe wider =
                exact ? at.withLevel(furthest.mul(2).add(felt.max(rise.mul(8)).mul(greatest))) : at;
        List<Scalar> before = new ArrayList<>();
        List<Scalar> after = new ArrayList<>();
        // No seam is nearer than the second nearest piece, less what a blend feels of it.
        Scalar nearest = Scalar.of(Far.ENDLESS);
        Scalar toSeam = nearest;
        for (int i = 1; i < node.children().size(); i += 2) {
            Scalar plain = node.children()
                    .get(i)
                    .sample(byGain ? local.exact() : local)
                    .field()
                    .mul(least);
            Scalar stretched = node.children().get(i + 1).sample(wider).field();
            Scalar clear = plain.abs().sub(felt.mul(least));
            clear = exact ? clear.max(stretched.abs().sub(felt.mul(greatest))) : clear;
            toSeam = toSeam.min(nearest.max(clear));
            nearest = nearest.min(clear);
            before.add(plain);
            after.add(stretched);
        }
        Scalar hard = join.of(after.iterator());
        // Lower bounds on the distance, each on its own side of the surface.
        Scalar outside = hard.min(toSeam).max(hard.sub(depth(rise, greatest)));
        Scalar inside = hard.negate().min(toSeam).max(hard.negate().sub(depth(sink, greatest)));
        Sample own = whole.own(node, byGain ? at.exact() : at);
        Condition out = own.field().greaterThan(0);
        Scalar low = hard.abs().min(toSeam);
        // Near a seam the nearest face may be no surface, as at a flush cut, so there the limit lies past all that is
        // read.
        Scalar high = hard.abs().max(hard.abs().max(furthest).mul(2).sub(toSeam));
        high = join.unitesOnly() ? out.select(hard.abs(), high) : high;
        Condition wanted = low.lessThan(high).and(outside.max(inside).lessThan(furthest.add(at.horizon())));
        Sample near = whole.approximated(node, at, own, byGain ? wanted.and(out.not()) : wanted)
                .mapSteps(step -> out.select(step.max(outside), step.min(inside.negate())));
        Scalar size = near.field().abs();
        Scalar slope = near.slope().max(3);
        if (byGain) {
            Scalar ratio = greatest.div(least);
            Scalar gain = gain(before, after, own.field().div(rise.mul(least).max(1e-15)));
            size = out.select(own.field().mul(gain.clamp(Terms.ONE, ratio)), size);
            slope = slope.max(ratio.mul(3.3).add(1.7).mul(own.slope()));
        }
        size = size.min(high);
        if (whole instanceof Renormalised) {
            // An estimate is faded in, since it may be far enough off to leave a ledge at the limit.
            Scalar share = low.max(0).div(hard.abs().max(Term.TINY));
            size = size.add(hard.abs()
                    .sub(size)
                    .max(0)
                    .mul(share.square().mul(share.mul(-2).add(3))));
            slope = slope.add(3);
        }
        Scalar field = size.max(near.distance().abs()).mul(own.field().sign());
        return new Sample(field, near.distance(), near.stride(), slope, near.surface());
    }

    /**
     * The pieces' least distance once stretched, over their least before. Each least is a power mean, as soft as the union's
     * fillets, so that it adds no crease. With at most 8 pieces and a power of at least 4, a field times this has a slope of at most
     * 1.7 + 3.3κ.
     *
     * @param height in depths of the fillets
     */
    private static Scalar gain(List<Scalar> before, List<Scalar> after, Scalar height) {
        Scalar power = height.clamp(0, 1e12).add(4);
        return softLeast(after, power).div(softLeast(before, power));
    }

    private static Scalar softLeast(List<Scalar> values, Scalar power) {
        Scalar least = values.stream().reduce(Scalar::min).orElseThrow().max(1e-15);
        Scalar sum = values.stream()
                .map(value -> value.div(least)
                        .max(1)
                        .log()
                        .mul(power)
                        .min(60)
                        .negate()
                        .exp())
                .reduce(Scalar::add)
                .orElseThrow();
        return least.mul(sum.max(1).log().div(power).negate().exp());
    }

    /** How deep the fillets on one side can be once they are stretched. */
    private Scalar depth(Scalar fillets, Scalar greatest) {
        return exact ? fillets.mul(greatest) : fillets.greaterThan(0).select(Scalar.of(Far.ENDLESS), Terms.ZERO);
    }

    @Override
    public int weight() {
        return whole.weight() + 1;
    }
}
