package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.operator.SymbolicCell;

/**
 * Which copy of a repeat is being made. See {@link Shapes#tile}. The function that takes it is called once, and its values are
 * formulas: they may stand wherever a parameter may, in a shape's numbers and in its materials, and are checked over their
 * whole range.
 *
 * <pre>{@code
 * Shape town = tile(4, 0, 4, cell -> {
 *     Scalar height = cell.random(0).mul(3).add(1);
 *     return box(Scalar.of(1), height, Scalar.of(1)).material(Material.color(palette(cell.random(1), 0x805040, 0xe0d0b0)));
 * });
 * }</pre>
 */
public sealed interface Cell permits SymbolicCell {
    /**
     * {@return the copy's place, in whole numbers} In a tiling it counts cells from the origin, and is 0 along an axis with no
     * repeat. In a row or a ring every component is the copy's number, from 0.
     */
    Vec3 index();

    /**
     * {@return a pseudo-random number in [0, 1), the same on CPU and GPU} It depends on the index and the stream alone.
     *
     * @param stream any number; each gives a value of its own
     */
    Scalar random(int stream);
}
