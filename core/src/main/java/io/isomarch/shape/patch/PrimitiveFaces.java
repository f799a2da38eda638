package io.isomarch.shape.patch;

import io.isomarch.expr.graph.Far;
import io.isomarch.shape.flat.HalfPolygon;
import io.isomarch.shape.flat.Outline;
import io.isomarch.shape.flat.Polygon;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.CutSphere;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.EndlessCylinder;
import io.isomarch.shape.primitive.Prism;
import io.isomarch.shape.primitive.Pyramid;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.Slab;
import io.isomarch.shape.primitive.Sphere;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The faces of the primitives, from their numbers. */
final class PrimitiveFaces {
    private static final int MAX_CORNERS = 64;

    private PrimitiveFaces() {}

    /** It is null for one that has other faces. */
    static @Nullable FaceTree solid(Node node, double[] n) {
        Operator operator = node.operator();
        if (operator instanceof Cuboid || operator instanceof Patch) {
            FaceTree box = Faces.box(new double[] {-n[0], -n[1], -n[2], n[0], n[1], n[2]});
            return operator instanceof Patch patch ? box.and(FaceTree.behind(patch.faces(node))) : box;
        }
        if (operator instanceof RoundedBox) {
            return roundedBox(new Vector3d(n), n[3]);
        }
        if (operator instanceof EndlessCylinder) {
            return FaceTree.of(Face.lathe(1, 0, n[0]));
        }
        FaceTree column = operator instanceof Outline ? outline(operator, n) : null;
        if (column != null) {
            return column.and(ends(Points.constant(node.box().max()).z));
        }
        if (operator instanceof Sphere) {
            return FaceTree.of(Face.ball(new Vector3d(), n[0]));
        }
        if (operator instanceof Capsule) {
            return capsule(new Vector3d(n), new Vector3d(n[3], n[4], n[5]), n[6]);
        }
        if (operator instanceof CutSphere && n[1] > -n[0]) {
            return FaceTree.behind(List.of(Face.ball(new Vector3d(), n[0]), Face.plane(0, 1, 0, n[1])));
        }
        if (operator.isPlane()) {
            return Faces.plane(new Vector3d(n), n[3]);
        }
        if (operator instanceof Slab) {
            return capped(n[0], 0, i -> Face.plane(0, 1, 0, 0));
        }
        if (operator instanceof Cylinder) {
            return capped(n[1], 1, i -> Face.lathe(1, 0, n[0]));
        }
        if (operator instanceof CappedCone) {
            return capped(n[2], 1, i -> Face.lathe(2 * n[2], n[0] - n[1], n[2] * (n[0] + n[1])));
        }
        if (operator instanceof Pyramid) {
            return capped(
                    n[1],
                    4,
                    i -> Face.plane(
                            i < 2 ? (4 * i - 2) * n[1] : 0, n[0], i < 2 ? 0 : (4 * i - 10) * n[1], n[0] * n[1]));
        }
        if (operator instanceof Prism prism && prism.sides() <= MAX_CORNERS) {
            double sector = 2 * Math.PI / prism.sides();
            return capped(
                    n[1],
                    prism.sides(),
                    i -> Face.plane(Math.sin(i * sector), 0, Math.cos(i * sector), n[0] * Math.cos(sector / 2)));
        }
        return null;
    }

    /** Each edge and corner trims the box only in its own quadrant, so that no seam lies inside. */
    private static FaceTree roundedBox(Vector3dc half, double radius) {
        FaceTree box = Faces.box(new double[] {-half.x(), -half.y(), -half.z(), half.x(), half.y(), half.z()});
        List<FaceTree> trims = new ArrayList<>(List.of(box));
        for (int i = 0; i < 27 && radius > 0; i++) {
            int[] signs = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            Vector3d centre = new Vector3d();
            Vector3d axis = new Vector3d();
            FaceTree elsewhere = FaceTree.NOWHERE;
            for (int j = 0; j < 3; j++) {
                if (signs[j] == 0) {
                    axis.setComponent(j, 1);
                } else {
                    centre.setComponent(j, signs[j] * (half.get(j) - radius));
                    elsewhere =
                            elsewhere.or(Faces.plane(new Vector3d().setComponent(j, signs[j]), half.get(j) - radius));
                }
            }
            if (elsewhere.size() > 1 && centre.length() < Far.HORIZON) {
                trims.add(elsewhere.or(FaceTree.of(new Face(centre, axis, 1, 0, -radius))));
            }
        }
        // The quadrants' planes leave the field shallow beneath each edge, so the largest box that fits inside is
        // added.
        double in = radius * (1 - Math.sqrt(1.0 / 3));
        return radius > 0 ? box.grown(-in).or(FaceTree.join(false, trims)) : box;
    }

    private static FaceTree disc(Vector3dc centre, double radius) {
        return FaceTree.of(new Face(centre, new Vector3d(0, 0, 1), 1, 0, -radius));
    }

    private static FaceTree segment(Vector3d a, Vector3d b, double radius) {
        Vector3d axis = b.sub(a, new Vector3d()).normalize();
        Vector3d side = new Vector3d(axis.y, -axis.x, 0);
        return !axis.isFinite()
                ? disc(a, radius)
                : disc(a, radius)
                        .or(disc(b, radius))
                        .or(FaceTree.behind(List.of(
                                Face.plane(side, side.dot(a) + radius),
                                Face.plane(side, side.dot(a) - radius).negate(),
                                Face.plane(axis, axis.dot(b)),
                                Face.plane(axis, axis.dot(a)).negate())));
    }

    private static FaceTree capsule(Vector3d a, Vector3d b, double radius) {
        FaceTree balls = FaceTree.of(Face.ball(a, radius)).or(FaceTree.of(Face.ball(b, radius)));
        Vector3d axis = b.sub(a, new Vector3d()).normalize();
        return !axis.isFinite()
                ? balls
                : balls.or(FaceTree.behind(List.of(
                        new Face(a, axis, 1, 0, -radius),
                        Face.plane(axis, axis.dot(b)),
                        Face.plane(axis, axis.dot(a)).negate())));
    }

    static FaceTree ends(double halfDepth) {
        return FaceTree.behind(List.of(Face.plane(0, 0, 1, halfDepth), Face.plane(0, 0, -1, halfDepth)));
    }

    /** Some sides, between two level planes. */
    private static FaceTree capped(double halfHeight, int sides, IntFunction<Face> side) {
        List<Face> faces = new ArrayList<>(List.of(Face.plane(0, 1, 0, halfHeight), Face.plane(0, -1, 0, halfHeight)));
        IntStream.range(0, sides).mapToObj(side).forEach(faces::add);
        return FaceTree.behind(faces);
    }

    /** With no end along Z. */
    static @Nullable FaceTree outline(Operator operator, double[] n) {
        if (operator instanceof Sphere) {
            return disc(new Vector3d(), n[0]);
        }
        if (operator instanceof Cuboid) {
            return polygon(4, i -> new Vector2d(i < 2 ? n[0] : -n[0], i % 3 == 0 ? -n[1] : n[1]));
        }
        if (operator instanceof RoundedBox) {
            return roundedBox(new Vector3d(n[0], n[1], Far.ENDLESS), n[3]);
        }
        if (operator instanceof Capsule && n[2] == 0 && n[5] == 0) {
            return segment(new Vector3d(n), new Vector3d(n[3], n[4], 0), n[6]);
        }
        if (operator instanceof Outline.RegularPolygon regular) {
            return polygon(regular.sides(), i -> towards(Math.PI + Math.PI * (2 * i + 1) / regular.sides(), n[0]));
        }
        if (operator instanceof Outline.Star star) {
            return polygon(2 * star.points(), i -> towards(Math.PI * i / star.points(), n[i % 2]));
        }
        if (operator instanceof HalfPolygon half && half.whole().corners() <= MAX_CORNERS) {
            int count = half.whole().corners();
            return PolygonFaces.of(
                    IntStream.range(0, count)
                            .mapToObj(i -> new Vector2d(n[2 * i], n[2 * i + 1]))
                            .toList(),
                    new Vector2d(n[2 * count], n[2 * count + 1]),
                    n[2 * count + 2]);
        }
        return operator instanceof Polygon whole
                ? polygon(whole.corners(), i -> new Vector2d(n[2 * i], n[2 * i + 1]))
                : null;
    }

    /** Clockwise from +y. */
    private static Vector2d towards(double angle, double radius) {
        return new Vector2d(Math.sin(angle), Math.cos(angle)).mul(radius);
    }

    private static @Nullable FaceTree polygon(int count, IntFunction<Vector2d> corner) {
        return count > MAX_CORNERS
                ? null
                : PolygonFaces.of(IntStream.range(0, count).mapToObj(corner).toList());
    }
}
