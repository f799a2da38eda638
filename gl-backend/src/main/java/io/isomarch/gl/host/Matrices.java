package io.isomarch.gl.host;

import io.isomarch.expr.graph.Checks;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;

/** Copies a host's matrices, and refuses those that are singular, transposed or otherwise malformed. */
public final class Matrices {
    /** What rounding to floats may leave in an entry that should be 0 or 1. */
    private static final double TOLERANCE = 1e-5;

    private Matrices() {}

    // assume(0) turns off JOML's fast paths for special matrices, which hold only to a float's precision.
    public static Matrix4d copy(String name, Matrix4dc matrix, Matrix4d dest) {
        return dest.set(Checks.given(name, matrix)).assume(0);
    }

    public static Matrix4d copy(String name, Matrix4fc matrix, Matrix4d dest) {
        return dest.set(Checks.given(name, matrix)).assume(0);
    }

    public static Matrix4d copy(String name, float[] byColumns, Matrix4d dest) {
        if (Checks.given(name, byColumns).length != 16) {
            throw new IllegalArgumentException(name + " must have 16 numbers, but has " + byColumns.length);
        }
        return dest.set(byColumns).assume(0);
    }

    public static void requireAffine(String name, Matrix4dc matrix) {
        requireInvertible(name, matrix);
        double perspective = Math.abs(matrix.m03()) + Math.abs(matrix.m13()) + Math.abs(matrix.m23());
        if (perspective > TOLERANCE || Math.abs(matrix.m33() - 1) > TOLERANCE) {
            throw hasNoTranslation(matrix) && matrix.m33() == 1
                    ? transposed(name, matrix)
                    : refusal(name + " must be affine, with a last row of (0, 0, 0, 1)", matrix);
        }
    }

    public static void requireProjection(String name, Matrix4dc matrix) {
        requireInvertible(name, matrix);
        // A perspective matrix has its ±1 in the last row, and an orthographic one its translation in the last column.
        boolean perspective = matrix.m33() == 0
                && Math.abs(matrix.m32()) == 1
                && Math.abs(Math.abs(matrix.m23()) - 1) > TOLERANCE
                && matrix.m20() == 0
                && matrix.m21() == 0;
        boolean orthographic = matrix.m33() == 1
                && hasNoTranslation(matrix)
                && Math.abs(matrix.m23()) >= 1
                && Math.abs(matrix.m22()) < Math.abs(matrix.m23());
        if (perspective || orthographic) {
            throw transposed(name, matrix);
        }
    }

    private static boolean hasNoTranslation(Matrix4dc matrix) {
        return matrix.m30() == 0 && matrix.m31() == 0 && matrix.m32() == 0;
    }

    private static void requireInvertible(String name, Matrix4dc matrix) {
        if (!matrix.isFinite() || !Double.isFinite(1 / matrix.determinant())) {
            throw refusal(name + " must be finite and not singular", matrix);
        }
    }

    private static IllegalArgumentException transposed(String name, Matrix4dc matrix) {
        return refusal(
                name + " looks transposed: it must come by columns (in jMonkeyEngine, matrix.get(array, false))",
                matrix);
    }

    public static IllegalArgumentException refusal(String rule, Matrix4dc matrix) {
        return new IllegalArgumentException(
                rule + ", but is " + Arrays.toString(matrix.get(new double[16])) + " by columns");
    }
}
