package io.isomarch.expr.graph;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import java.util.function.Function;

/**
 * Value noise: random numbers at whole points, joined by quintic curves. Each octave is twice as fine and half
 * as strong.
 */
public final class Noise {
    public static final int MAX_OCTAVES = 12;

    /** One octave is steepest, at 3.75, midway between a face of −1 and a face of 1. The rest is a margin. */
    private static final double OCTAVE_SLOPE = 3.8;

    private Noise() {}

    public static Scalar of(Vec3 p, int octaves) {
        if (Checks.count("octaves", octaves, 1, MAX_OCTAVES) == 1) {
            return octave(p);
        }
        Loop loop = Loop.times(octaves);
        Loop.Variable<Vec3> place = loop.variable(p);
        Loop.Variable<Scalar> strength = loop.variable(Scalar.of(firstStrength(octaves)));
        Loop.Variable<Scalar> sum = loop.variable(Terms.ZERO);
        sum.set(sum.get().add(octave(place.get()).mul(strength.get())));
        // Each octave is turned and moved, so that their lattices do not line up.
        Vec3 q = place.get();
        place.set(Vec3.of(q.dot(Vec3.of(2, 2, -1)), q.dot(Vec3.of(-1, 2, 2)), q.dot(Vec3.of(2, -1, 2)))
                .mul(2.0 / 3)
                .add(0.37));
        strength.set(strength.get().mul(0.5));
        loop.end();
        return sum.get();
    }

    public static double slope(int octaves) {
        return OCTAVE_SLOPE * firstStrength(octaves) * octaves;
    }

    /** The strengths add up to 1. */
    private static double firstStrength(int octaves) {
        return 0.5 / (1 - Math.pow(0.5, octaves));
    }

    private static Scalar octave(Vec3 p) {
        Vec3 cell = p.floor();
        Vec3 t = p.sub(cell);
        Vec3 eased = t.mul(6).sub(15).mul(t).add(10).mul(t.square().mul(t));
        Function<Vec3, Scalar> edge = corner ->
                Terms.<Scalar>apply(Op.HASH, corner).mix(Terms.apply(Op.HASH, corner.add(Vec3.of(1, 0, 0))), eased.x());
        Function<Vec3, Scalar> face =
                corner -> edge.apply(corner).mix(edge.apply(corner.add(Vec3.of(0, 1, 0))), eased.y());
        return face.apply(cell)
                .mix(face.apply(cell.add(Vec3.of(0, 0, 1))), eased.z())
                .mul(2)
                .sub(1);
    }
}
