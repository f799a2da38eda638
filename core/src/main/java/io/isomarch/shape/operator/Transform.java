package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Any matrix that has an inverse. The numbers are its rows, the rows of its inverse, and its least and greatest singular values. */
public record Transform() implements Linear {
    /** The most by which one direction may be stretched more than another. */
    private static final double MAX_DISTORTION = 1e6;

    public static Node of(Node child, Matrix4dc matrix) {
        Matrix4d m = new Matrix4d(Checks.given("matrix", matrix));
        Matrix3d linear = m.get3x3(new Matrix3d());
        Matrix3d inverse = linear.invert(new Matrix3d());
        double least = 1 / greatestScale(inverse);
        boolean affine = Math.abs(m.m03()) + Math.abs(m.m13()) + Math.abs(m.m23()) + Math.abs(m.m33() - 1) <= 1e-6;
        if (!m.isFinite() || !affine || !takes(linear)) {
            String rule = !m.isFinite()
                    ? "be finite"
                    : affine ? "not be singular, or nearly so" : "be affine, with the last row (0, 0, 0, 1)";
            throw new IllegalArgumentException(
                    "matrix must " + rule + ", but is " + Arrays.toString(m.get(new double[16])) + " by columns");
        }
        Node mapped = stretchedAndRotated(child, linear);
        if (mapped == null) {
            mapped = Node.of(
                    new Transform(),
                    child,
                    rows(linear),
                    rows(inverse),
                    Checks.positive("the matrix's least scale", Terms.constant(least)),
                    Terms.constant(greatestScale(linear)));
        }
        return Placement.translate(mapped, Points.of("the matrix's translation", m.getTranslation(new Vector3d())));
    }

    static boolean takes(Matrix3d linear) {
        return greatestScale(linear) * greatestScale(linear.invert(new Matrix3d())) <= MAX_DISTORTION;
    }

    private static List<Scalar> rows(Matrix3d m) {
        return IntStream.range(0, 9)
                .mapToObj(i -> Checks.number("matrix", Terms.constant(m.get(i % 3, i / 3))))
                .toList();
    }

    /** Rounded up. */
    private static double greatestScale(Matrix3d m) {
        return m.transform(Principal.mostStretched(m)).length() * (1 + 1e-15);
    }

    @Override
    public Principal principal(Node node) {
        return Principal.of(new Matrix3d(
                        Points.constant(node.vector(0)),
                        Points.constant(node.vector(3)),
                        Points.constant(node.vector(6)))
                .transpose());
    }

    private static Vec3 row(Node node, int first, Axis axis) {
        return node.vector(first
                + switch (axis) {
                    case X -> 0;
                    case Y -> 3;
                    case Z -> 6;
                });
    }

    @Override
    public int numberCount() {
        return 20;
    }

    @Override
    public Scalar leastScale(Node node) {
        return node.number(18);
    }

    @Override
    public Vec3 apply(Node node, Vec3 p) {
        return Axes.each(axis -> p.dot(row(node, 0, axis)));
    }

    @Override
    public Vec3 undo(Node node, Vec3 p) {
        return Axes.each(axis -> p.dot(row(node, 9, axis)));
    }

    @Override
    public Box image(Node node, Box box) {
        return box.transformed(axis -> row(node, 0, axis));
    }

    @Override
    public double extent(Node node) {
        return node.child().extent() * node.greatest(0, 9);
    }

    @Override
    public Scalar greatestScale(Node node) {
        return node.number(19);
    }

    @Override
    public double featureSize(Node node) {
        return node.child().featureSize() * node.least(18);
    }

    /** For a matrix that stretches along the axes and then rotates, as most do: the same by those two steps. */
    private static @Nullable Node stretchedAndRotated(Node child, Matrix3d linear) {
        Vector3d scale = linear.getScale(new Vector3d());
        Matrix3d rotation = linear.scale(1 / scale.x, 1 / scale.y, 1 / scale.z, new Matrix3d());
        if (rotation.determinant() < 0
                || !rotation.transpose(new Matrix3d()).mul(rotation).equals(new Matrix3d(), 1e-12)) {
            return null;
        }
        Quaterniond q = rotation.getNormalizedRotation(new Quaterniond());
        return Placement.rotate(
                Stretch.of(child, Terms.constant(scale.x), Terms.constant(scale.y), Terms.constant(scale.z)),
                new Placement.Quaternion(Vec3.of(q.x, q.y, q.z), Terms.constant(q.w)));
    }

    @Override
    public Code code(Node node) {
        List<Scalar> columns = IntStream.range(0, 9)
                .mapToObj(i -> node.number(3 * (i % 3) + i / 3))
                .toList();
        return Code.call(
                node.child(),
                "transform",
                Code.call(Code.function("new Matrix4d"), "set", Code.function("new Matrix3d", columns)));
    }
}
