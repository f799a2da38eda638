package io.isomarch.shape.node;

import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import org.joml.Vector2dc;
import org.joml.Vector2fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** JOML's vectors as checked constants. */
public final class Points {
    private Points() {}

    public static Vec3 of(String name, Vector3fc point) {
        return of(name, new Vector3d(Checks.given(name, point)));
    }

    public static Vec3 of(String name, Vector3dc point) {
        Checks.given(name, point);
        return Checks.numbers(name, Terms.constant(point.x()), Terms.constant(point.y()), Terms.constant(point.z()));
    }

    public static Vec2 of(String name, Vector2fc point) {
        return of(name, new org.joml.Vector2d(Checks.given(name, point)));
    }

    public static Vec2 of(String name, Vector2dc point) {
        return of(name, new Vector3d(Checks.given(name, point), 0)).xy();
    }

    /** A point of the plane z = 0. */
    public static Vec3 inPlane(String name, Vec2 point) {
        return Checks.numbers(name, Checks.given(name, point).x(), point.y(), Terms.ZERO);
    }

    /** A vector that is written out. */
    public static Vector3d constant(Vec3 v) {
        return new Vector3d(((Term) v.x()).value(), ((Term) v.y()).value(), ((Term) v.z()).value());
    }
}
