package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Any shape under a linear map, whose distance a {@link Stencil} gives. The numbers are the map's, its {@link Principal}
 * directions and middle factor, and the stencil's. For a union of {@link Pieces} their depth follows the map's numbers, and
 * each piece follows the child twice: as it is, and stretched.
 *
 * @param alongOne whether the two greater factors are alike
 * @param searched whether a {@link LineSearch} gives the distance outside, which needs the two lesser factors to be alike
 */
public record Resampled(Linear map, boolean alongOne, boolean searched) implements Steep, Mended {
    /** @param mapped the map's own node */
    static Node of(Node mapped, Scalar reach, boolean alongOne, boolean searched) {
        Linear map = (Linear) mapped.operator();
        return Node.of(
                new Resampled(map, alongOne, searched),
                mapped.child(),
                mapped.numbers(),
                map.principal(mapped).numbers(),
                Stencil.of(mapped, reach, alongOne).numbers());
    }

    /** The same with the union's pieces, which then serve outside it. */
    static Node withPieces(Node whole, Scalar depth, List<Node> pieces) {
        List<Scalar> numbers = new ArrayList<>(whole.numbers());
        numbers.add(((Mended) whole.operator()).map().numberCount(), depth);
        return Node.of(
                whole.operator(),
                numbers,
                Stream.concat(whole.children().stream(), pieces.stream()).toList());
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return map.childLevel(node, Stencil.read(node).childLevel(level));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Principal axes = Principal.read(node, Stencil.NUMBERS);
        Scalar least = map.leastScale(node);
        Scalar ratio = map.greatestScale(node).div(least);
        Probe inner = at.at(map.undo(node, at.point())).shrunk(least);
        Probe wider = inner.withLevel(childLevel(node, at.level()));
        boolean trueOutside = searched || node.children().size() > 1;
        Sample child = node.child().sample(trueOutside ? wider.exact() : wider);
        Sample plain = child.map(value -> value.mul(least));
        Condition outside = trueOutside ? child.field().greaterThan(0) : Terms.FALSE;
        Scalar size = Stencil.read(node)
                .distance(node, axes, at, plain.field().abs(), plain.slope(), alongOne, outside.not());
        Sample mended = new Sample(
                size.mul(plain.field().sign()),
                plain.distance(),
                plain.stride(),
                plain.slope().mul(Stencil.slope(ratio)),
                plain.surface());
        if (searched) {
            Scalar exact = LineSearch.distance(
                            node.child(), inner, child.field().max(0), axes.first(), ratio)
                    .mul(least);
            mended = mended.map(value -> outside.select(exact, value));
        } else if (trueOutside) {
            mended = byPieces(node, at, mended);
        }
        return mended.heldOff(gap(node, at), Terms.ZERO);
    }

    /**
     * Outside a union, the gain is that of its pieces: their least distance once stretched, over their least plain field.
     * Each least is a power mean, as soft as the union's fillets, so that it adds no crease. With at most 8 pieces and a
     * power of at least 4, the slope is at most 1.7 + 3.3κ.
     */
    private Sample byPieces(Node node, Probe at, Sample inside) {
        Scalar least = map.leastScale(node);
        Scalar ratio = map.greatestScale(node).div(least);
        Scalar depth = node.number(map.numberCount());
        Scalar fillet = depth.mul(map.greatestScale(node));
        Probe local = at.at(map.undo(node, at.point())).shrunk(least).exact();
        Probe wider = at.withLevel(at.level().add(fillet.mul(8)));
        List<Scalar> before = new ArrayList<>();
        List<Scalar> after = new ArrayList<>();
        for (int i = 1; i < node.children().size(); i += 2) {
            before.add(node.children().get(i).sample(local).field().mul(least));
            after.add(node.children().get(i + 1).sample(wider).field());
        }
        Scalar plain = inside.distance();
        Scalar power = plain.div(depth.mul(least).max(1e-15)).clamp(0, 1e12).add(4);
        Scalar gain = softLeast(after, power).div(softLeast(before, power)).clamp(Terms.ONE, ratio);
        Scalar nearest = after.stream().reduce(Scalar::min).orElseThrow();
        Scalar step = nearest.sub(fillet.mul(1 + Math.log(after.size()))).max(plain);
        Condition out = plain.greaterThan(0);
        return new Sample(
                        out.select(plain.mul(gain), inside.field()),
                        plain,
                        plain,
                        inside.slope().max(ratio.mul(3.3).add(1.7)),
                        inside.surface())
                .mapSteps(own -> out.select(step, own));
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

    @Override
    public int weight() {
        return 6;
    }
}
