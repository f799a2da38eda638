package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.function.Function;

/** Vector components by {@link Axis}. */
public final class Axes {
    private Axes() {}

    public static Scalar get(Vec3 v, Axis axis) {
        return switch (axis) {
            case X -> v.x();
            case Y -> v.y();
            case Z -> v.z();
        };
    }

    public static Vec3 with(Vec3 v, Axis axis, Scalar value) {
        return each(other -> other == axis ? value : get(v, other));
    }

    public static Vec3 each(Function<Axis, Scalar> component) {
        return Vec3.of(component.apply(Axis.X), component.apply(Axis.Y), component.apply(Axis.Z));
    }

    public static Axis at(int index) {
        return index == 0 ? Axis.X : index == 1 ? Axis.Y : Axis.Z;
    }

    public static Vec3 unit(Axis axis) {
        return each(other -> other == axis ? Terms.ONE : Terms.ZERO);
    }

    /** Whether the component is written out as zero. */
    public static boolean isZero(Vec3 v, Axis axis) {
        return ((Term) get(v, axis)).is(0);
    }

    /** The other two components, in the order in which a right-handed turn about the axis takes one to the other. */
    public static Vec2 across(Vec3 v, Axis axis) {
        return switch (axis) {
            case X -> v.yz();
            case Y -> Vec2.of(v.z(), v.x());
            case Z -> v.xy();
        };
    }

    /** The inverse of {@link #across} and {@link #get}. */
    public static Vec3 join(Vec2 across, Axis axis, Scalar along) {
        return switch (axis) {
            case X -> Vec3.of(along, across.x(), across.y());
            case Y -> Vec3.of(across.y(), along, across.x());
            case Z -> Vec3.of(across.x(), across.y(), along);
        };
    }
}
