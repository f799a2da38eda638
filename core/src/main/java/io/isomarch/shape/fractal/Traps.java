package io.isomarch.shape.fractal;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;

/**
 * An orbit's traps: its least distance from the origin and from the coordinate planes, and its share of rounds
 * in the unit ball.
 */
final class Traps {
    /** What a trap starts from. */
    static final double UNSET = 1e9;

    private Traps() {}

    /** Notes one point of the orbit in each round of the loop. */
    static Loop.Variable<Vec3> of(Loop loop, Vec3 z, int rounds) {
        Loop.Variable<Vec3> traps = loop.variable(Vec3.of(rounds == 0 ? 0 : UNSET, rounds == 0 ? 0 : UNSET, 0));
        Scalar squared = z.dot(z);
        traps.set(Vec3.of(
                traps.get().x().min(squared.sqrt()),
                traps.get().y().min(z.abs().minComponent()),
                traps.get().z().add(squared.lessThan(1).select(Scalar.of(1.0 / Math.max(rounds, 1)), Terms.ZERO))));
        return traps;
    }
}
