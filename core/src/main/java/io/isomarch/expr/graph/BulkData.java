package io.isomarch.expr.graph;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import java.util.List;

/**
 * An immutable array of texels that a formula can index: for more numbers than a row should hold, such as a grid of
 * samples. An operator takes its {@link #handle()} as one of its node's numbers, so shapes that differ only in their data
 * are one kind, and those that share data share one copy of it.
 */
public final class BulkData {
    /** The call that reads a texel. It takes the handle and the index, and gives xyz and w. */
    public enum Reader implements Callee {
        TEXEL;

        @Override
        public List<Integer> results() {
            return List.of(3, 1);
        }
    }

    /** Four numbers. */
    public record Texel(Vec3 xyz, Scalar w) {}

    private final float[] numbers;
    private final Scalar handle;

    /** Takes over the array, which has four numbers for each texel. */
    public BulkData(float[] numbers) {
        this.numbers = numbers;
        this.handle = (Scalar) Term.of(Op.HANDLE, 1, this, List.of());
    }

    /** The index is a whole number, and the formula must keep it in range. */
    public static Texel read(Scalar handle, Scalar index) {
        List<Term> results = Terms.call(Reader.TEXEL, handle, index);
        return new Texel((Vec3) results.get(0), (Scalar) results.get(1));
    }

    /** A number that stands for this data. Each plan gives it a value of its own. */
    public Scalar handle() {
        return handle;
    }

    public int texels() {
        return numbers.length / 4;
    }

    public float get(int texel, int component) {
        return numbers[4 * texel + component];
    }
}
