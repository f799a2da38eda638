package io.isomarch.shape.curve;

import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.TexelArray;
import io.isomarch.shape.node.Node;

/** Texels that are made from a path. The CPU reads them as doubles, so that its pieces meet with no step. */
public class PathData extends TexelArray {
    public final SpacePath path;

    final double[] numbers;

    PathData(SpacePath path, double[] numbers) {
        super(floats(numbers));
        this.path = path;
        this.numbers = numbers;
    }

    private static float[] floats(double[] numbers) {
        float[] floats = new float[numbers.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) numbers[i];
        }
        return floats;
    }

    /** Those of a tube or a sweep. */
    public static PathData of(Node node) {
        return (PathData) ((Term) node.number(0)).payload();
    }

    @Override
    protected double exactly(int texel, int component) {
        return numbers[4 * texel + component];
    }

    @Override
    public boolean isSampled() {
        return false;
    }
}
