package io.isomarch.expr.graph;

import io.isomarch.expr.Scalar;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;

/**
 * Immutable data that a formula can read: for more numbers than a row should hold, such as a grid of samples. An operator
 * takes a {@link #handle()} as one of its node's numbers, so shapes that differ only in their data are one kind.
 *
 * <p>It is a block of texels that may refer to further blocks. Each block is copied to the GPU once, however many others
 * share it, so a new version of a tree uploads only what it changed.
 */
public abstract class BulkData {
    /** A function of some data. Its first argument is their handle. */
    public interface Reader extends Callee {
        String glslName();

        /** The shader chunk that defines it. */
        String chunk();

        /** The GLSL type that it returns. */
        String type();

        /** The suffix that picks each result from that type. */
        List<String> members();

        /** Replaces the arguments' components with the results'. */
        void read(BulkData data, double[] numbers);

        /** One that returns a float. */
        static Reader ofNumber(String glslName, String chunk, BiConsumer<BulkData, double[]> onCpu) {
            return new Twins(glslName, chunk, "float", List.of(""), List.of(1), onCpu);
        }

        /** One that returns a vec4, as a vector of three and a number. */
        static Reader ofTexel(String glslName, String chunk, BiConsumer<BulkData, double[]> onCpu) {
            return new Twins(glslName, chunk, "vec4", List.of(".xyz", ".w"), List.of(3, 1), onCpu);
        }
    }

    /** A GLSL function, and the same in Java. */
    private record Twins(
            String glslName,
            String chunk,
            String type,
            List<String> members,
            List<Integer> results,
            BiConsumer<BulkData, double[]> onCpu)
            implements Reader {
        @Override
        public void read(BulkData data, double[] numbers) {
            onCpu.accept(data, numbers);
        }
    }

    /** A number that stands for this block. Each plan gives it a value of its own. */
    public final Scalar handle() {
        return (Scalar) Term.of(Op.HANDLE, 1, this, List.of());
    }

    /** Whether it is samples of a solid or a picture, and not the corners of a plain shape. */
    public boolean isSampled() {
        return true;
    }

    /** The size of this block alone. */
    public abstract int texels();

    /** With all the blocks that it refers to. */
    public long totalTexels() {
        return texels();
    }

    /** The blocks that it refers to. */
    public List<? extends BulkData> parts() {
        return List.of();
    }

    /** Four numbers for each texel, which the caller must not change. */
    public abstract float[] encode(ToIntFunction<BulkData> addressOfPart);
}
