package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Node;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Vector3d;

/**
 * The directions that a linear map stretches the most and the second most.
 *
 * @param middle the factor along the second
 */
public record Principal(Vec3 first, Vec3 second, Scalar middle) {
    /** Reads them from the end of a node's numbers, skipping the last {@code following}. */
    static Principal read(Node node, int following) {
        int last = node.numbers().size() - 1 - following;
        return new Principal(node.vector(last - 6), node.vector(last - 3), node.number(last));
    }

    List<Scalar> numbers() {
        return List.of(first.x(), first.y(), first.z(), second.x(), second.y(), second.z(), middle);
    }

    static Principal of(Vec3 factors) {
        Vec3 x = Axes.unit(Axis.X);
        Vec3 y = Axes.unit(Axis.Y);
        Vec3 z = Axes.unit(Axis.Z);
        Condition xOverY = factors.x().greaterThan(factors.y());
        Condition zOverBoth = factors.z().greaterThan(factors.xy().maxComponent());
        Condition zOverOne = factors.z().greaterThan(factors.xy().minComponent());
        Vec3 greater = xOverY.select(x, y);
        Vec3 second = zOverBoth.select(greater, zOverOne.select(z, xOverY.select(y, x)));
        return new Principal(zOverBoth.select(z, greater), second, second.dot(factors));
    }

    static Principal of(Matrix3dc map) {
        Matrix3d frame = frame(map);
        Vector3d second = frame.getColumn(1, new Vector3d());
        return new Principal(
                Vec3.of(frame.m00, frame.m01, frame.m02),
                Vec3.of(second.x, second.y, second.z),
                Scalar.of(map.transform(second).length()));
    }

    /** A rotation whose columns are the right singular vectors, from the most stretched to the least. */
    static Matrix3d frame(Matrix3dc map) {
        Vector3d first = mostStretched(map);
        Vector3d across = new Vector3d()
                .setComponent(first.minComponent(), 1)
                .cross(first)
                .normalize();
        Vector3d up = first.cross(across, new Vector3d());
        // The rest is a problem of the plane across the first.
        Vector3d a = map.transform(across, new Vector3d());
        Vector3d b = map.transform(up, new Vector3d());
        double angle = Math.atan2(2 * a.dot(b), a.dot(a) - b.dot(b)) / 2;
        Vector3d second = across.mul(Math.cos(angle)).fma(Math.sin(angle), up);
        return new Matrix3d(first, second, first.cross(second, new Vector3d()));
    }

    /** Squared again and again, MᵀM keeps only that direction. */
    static Vector3d mostStretched(Matrix3dc map) {
        Matrix3d power = map.transpose(new Matrix3d()).mul(map);
        for (int i = 0; i < 60; i++) {
            power.scale(1 / (power.m00 + power.m11 + power.m22)).mul(new Matrix3d(power));
        }
        return power.getColumn(new Vector3d(power.m00, power.m11, power.m22).maxComponent(), new Vector3d())
                .normalize();
    }
}
