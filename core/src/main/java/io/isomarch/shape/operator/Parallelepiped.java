package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Distances;
import java.util.List;
import java.util.stream.Stream;

/** Exact: a box under any linear map. The child is the box, or one placement of it. */
public record Parallelepiped(Linear map) implements Mended {
    static boolean takes(Node child) {
        return (child.operator() instanceof Placement ? child.child() : child).operator() instanceof Cuboid;
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Node child = node.child();
        Placement how = child.operator() instanceof Placement placement ? placement : null;
        Vec3 half = how == null ? child.vector(0) : child.child().vector(0).mul(how.factor(child));
        Vec3 p = how == null ? at.point() : at.point().sub(map.apply(node, child.vector(0)));
        List<Vec3> edges = Stream.of(Axis.values())
                .map(axis -> how == null
                        ? Axes.unit(axis)
                        : Axes.each(row -> Axes.get(how.rotation(child).row(row), axis)))
                .map(edge -> map.apply(node, edge))
                .toList();
        List<Scalar> halves = List.of(half.x(), half.y(), half.z());

        Scalar overPlanes = Scalar.of(-Far.ENDLESS);
        Scalar outside = Scalar.of(Far.ENDLESS);
        for (int i = 0; i < 3; i++) {
            Vec3 normal = normal(edges, i);
            Scalar along = p.dot(normal);
            Scalar height =
                    along.abs().sub(halves.get(i).mul(edges.get(i).dot(normal).abs()));
            Vec3 foot = p.sub(normal.mul(along.lessThan(0).select(height.negate(), height)));
            Condition overFace = height.greaterThan(0);
            for (int j : List.of((i + 1) % 3, (i + 2) % 3)) {
                Vec3 other = normal(edges, j);
                Scalar width = halves.get(j).mul(edges.get(j).dot(other).abs());
                overFace = overFace.and(foot.dot(other).abs().lessThan(width));
            }
            overPlanes = overPlanes.max(height);
            outside = outside.min(overFace.select(height, Scalar.of(Far.ENDLESS)));

            Vec3 own = edges.get(i).mul(halves.get(i));
            Vec3 u = edges.get((i + 1) % 3).mul(halves.get((i + 1) % 3));
            Vec3 v = edges.get((i + 2) % 3).mul(halves.get((i + 2) % 3));
            for (Vec3 middle : List.of(u.add(v), u.sub(v), v.sub(u), u.add(v).negate())) {
                outside = outside.min(Distances.toSegment(p.sub(middle.sub(own)), own.mul(2)));
            }
        }
        return Sample.unit(overPlanes.greaterThan(0).select(outside, overPlanes), Surface.BARE);
    }

    /** Of the faces that an edge runs between. */
    private static Vec3 normal(List<Vec3> edges, int edge) {
        return edges.get((edge + 1) % 3)
                .normalize()
                .cross(edges.get((edge + 2) % 3).normalize())
                .normalize();
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public int weight() {
        return 12;
    }
}
