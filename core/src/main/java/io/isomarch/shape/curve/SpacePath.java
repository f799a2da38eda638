package io.isomarch.shape.curve;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A user's points, checked and copied. */
public record SpacePath(List<Vector3dc> points) {
    public static final int MAX_POINTS = 100_000;

    static SpacePath of(List<? extends Vector3dc> path) {
        Checks.count("the number of points in path", Checks.given("path", path).size(), 2, MAX_POINTS);
        List<Vector3dc> points = new ArrayList<>();
        for (Vector3dc point : path) {
            String name = "path[" + points.size() + "]";
            Checks.given(name, point);
            points.add(new Vector3d(
                    Checks.coordinate(name, point.x()),
                    Checks.coordinate(name, point.y()),
                    Checks.coordinate(name, point.z())));
        }
        return new SpacePath(List.copyOf(points));
    }

    Vector3d min() {
        Vector3d min = new Vector3d(points.get(0));
        points.forEach(min::min);
        return min;
    }

    Vector3d max() {
        Vector3d max = new Vector3d(points.get(0));
        points.forEach(max::max);
        return max;
    }

    /** Data are relative to it, so that floats hold a path that lies far out. */
    Vector3d centre() {
        return min().add(max()).mul(0.5);
    }

    Code code() {
        return Code.function(
                "List.of",
                points.stream()
                        .limit(Code.MAX_LENGTH / 10)
                        .map(p -> Code.function("new Vector3d", Scalar.of(p.x()), Scalar.of(p.y()), Scalar.of(p.z())))
                        .toList());
    }
}
