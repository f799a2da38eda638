package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;

/**
 * Any shape under a linear map, whose distance a {@link Stencil} gives. The numbers are the map's, its {@link Principal}
 * directions and middle factor, and the stencil's.
 *
 * @param alongOne whether the two greater factors are alike
 * @param searched whether a {@link LineSearch} gives the distance outside, which needs the two lesser factors to be alike
 */
public record Resampled(Linear map, boolean alongOne, boolean searched) implements Approximated {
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

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return map.childLevel(node, Stencil.read(node).childLevel(level));
    }

    @Override
    public Sample own(Node node, Probe at) {
        return Approximated.super.own(node, searched ? at.exact() : at);
    }

    @Override
    public Sample approximated(Node node, Probe at, Sample plain, Condition wanted) {
        Principal axes = Principal.read(node, Stencil.NUMBERS);
        Scalar least = map.leastScale(node);
        Scalar ratio = map.greatestScale(node).div(least);
        Probe inner = at.at(map.undo(node, at.point())).shrunk(least);
        Condition outside = searched ? plain.field().greaterThan(0) : Terms.FALSE;
        Scalar size = Stencil.read(node)
                .distance(node, axes, at, plain.field().abs(), plain.slope(), alongOne, wanted.and(outside.not()));
        Sample mended = new Sample(
                size.mul(plain.field().sign()),
                plain.distance(),
                plain.stride(),
                plain.slope().mul(Stencil.slope(ratio)),
                plain.surface());
        if (searched) {
            Scalar exact = LineSearch.distance(
                            node.child(), inner, plain.field().div(least).max(0), axes.first(), ratio)
                    .mul(least);
            mended = mended.map(value -> outside.select(exact, value));
        }
        return mended.heldOff(gap(node, at), Terms.ZERO);
    }

    @Override
    public int weight() {
        return 6;
    }
}
