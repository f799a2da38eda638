package io.isomarch.expr.graph;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import java.util.List;
import java.util.function.ToIntFunction;

/** Bulk data that a formula indexes, a texel at a time. */
public class TexelArray extends BulkData {
    /** Four numbers. */
    public record Texel(Vec3 xyz, Scalar w) {}

    private static final Reader FETCH = Reader.ofTexel("fetchBulk", "row", (data, numbers) -> {
        int texel = (int) numbers[1];
        for (int i = 0; i < 4; i++) {
            numbers[i] = ((TexelArray) data).exactly(texel, i);
        }
    });

    private final float[] numbers;

    /** Takes over the array, which has four numbers for each texel. */
    public TexelArray(float[] numbers) {
        this.numbers = numbers;
    }

    /** The index is a whole number, and the formula must keep it in range. */
    public static Texel read(Scalar handle, Scalar index) {
        List<Term> results = Terms.call(FETCH, handle, index);
        return new Texel((Vec3) results.get(0), (Scalar) results.get(1));
    }

    @Override
    public int texels() {
        return numbers.length / 4;
    }

    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        return numbers;
    }

    public float get(int texel, int component) {
        return numbers[4 * texel + component];
    }

    /** What the CPU reads, for data that floats are too coarse for there. */
    protected double exactly(int texel, int component) {
        return get(texel, component);
    }
}
