package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * The material at a point. All but the traps are multiplied by the cover, so that a blend mixes painted and bare
 * parts, and a material further out fills in the rest.
 *
 * @param color linear RGB
 * @param emission linear RGB
 * @param finish roughness, metalness and cover
 * @param traps a fractal's orbit traps
 */
public record Surface(Vec3 color, Vec3 emission, Vec3 finish, Vec3 traps) {
    public static final int CHANNELS = 4;

    private static final Vec3 ZERO = Vec3.all(Terms.ZERO);
    public static final Surface BARE = new Surface(ZERO, ZERO, ZERO, ZERO);

    public static Surface of(List<?> channels) {
        return new Surface(
                (Vec3) channels.get(0), (Vec3) channels.get(1), (Vec3) channels.get(2), (Vec3) channels.get(3));
    }

    public List<Vec3> channels() {
        return List.of(color, emission, finish, traps);
    }

    public Surface withTraps(Vec3 other) {
        return new Surface(color, emission, finish, other);
    }

    public Surface merge(Surface other, BinaryOperator<Vec3> function) {
        return of(IntStream.range(0, CHANNELS)
                .mapToObj(
                        i -> function.apply(channels().get(i), other.channels().get(i)))
                .toList());
    }

    public Surface mix(Surface other, Scalar t) {
        return merge(other, (a, b) -> a.mix(b, t));
    }

    /** This, with another showing wherever this is bare. */
    public Surface over(Surface under) {
        Scalar bare = Terms.ONE.sub(finish.z());
        return merge(under, (top, bottom) -> top.add(bottom.mul(bare))).withTraps(traps);
    }
}
