package io.isomarch.shape.patch;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.flat.Extrude;
import io.isomarch.shape.flat.HalfPolygon;
import io.isomarch.shape.flat.Outline;
import io.isomarch.shape.flat.PathOutline;
import io.isomarch.shape.flat.Polygon;
import io.isomarch.shape.flat.Revolve;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.Xor;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.CutSphere;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Prism;
import io.isomarch.shape.primitive.Pyramid;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Slab;
import io.isomarch.shape.primitive.Sphere;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Takes a shape apart into planes, cylinders, cones and spheres. */
public final class Faces {
    private static final int MAX_WEIGHT = 64;
    private static final int MAX_CORNERS = 64;
    private static final int MAX_COPIES = 16;

    private Faces() {}

    /** It is null for a shape that has other faces, or follows a parameter. */
    public static @Nullable FaceTree of(Node node) {
        return node.weight() > MAX_WEIGHT ? null : of(node, false);
    }

    /** For a rounded box or cylinder, the part that reaches its flat faces. For any other shape, nothing. */
    public static FaceTree core(Node node) {
        Node leaf = node.operator() instanceof Placement ? node.child() : node;
        boolean box = leaf.operator() instanceof RoundedBox;
        if (!(box || leaf.operator() instanceof RoundedCylinder)) {
            return FaceTree.NOWHERE;
        }
        int count = leaf.numbers().size() - 1;
        FaceTree all = FaceTree.NOWHERE;
        for (int whole = 0; whole < count; whole++) {
            List<Scalar> sizes = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                sizes.add(leaf.number(i).sub(i == whole ? Terms.ZERO : leaf.number(count)));
            }
            Node part = Node.of(box ? new Cuboid() : new Cylinder(), sizes, List.of());
            FaceTree faces = of(leaf.isIdentical(node) ? part : Placement.like(node, part));
            all = faces == null ? all : all.or(faces);
        }
        return all;
    }

    /** Behind a plane with a unit normal. */
    public static FaceTree plane(Vector3dc normal, double offset) {
        return FaceTree.of(Face.plane(normal, offset));
    }

    /** From the least corner and the greatest. */
    public static FaceTree box(double[] box) {
        return FaceTree.behind(IntStream.range(0, 6)
                .filter(i -> Math.abs(box[i]) < Far.HORIZON)
                .mapToObj(i -> Face.plane(new Vector3d().setComponent(i % 3, i < 3 ? -1 : 1), i < 3 ? -box[i] : box[i]))
                .toList());
    }

    /** @param flat whether it is an outline, which has no end along Z */
    private static @Nullable FaceTree of(Node node, boolean flat) {
        Operator operator = node.operator();
        if (operator instanceof Painted) {
            return of(node.child(), flat);
        }
        if (operator instanceof PathOutline outline) {
            Node code = outline.asCode(node);
            return code.isIdentical(node) ? null : of(code, flat);
        }
        if (!node.numbers().stream().allMatch(number -> ((Term) number).isLiteral())) {
            return null;
        }
        double[] n = IntStream.range(0, node.numbers().size())
                .mapToDouble(i -> Patch.number(node, i))
                .toArray();
        if (node.children().isEmpty()) {
            // An offset gives a thickness to what has none, so that is no phantom.
            return node.featureSize() == 0 ? null : flat ? outline(operator, n) : primitive(node, n);
        }
        FaceTree first = of(node.child(), flat || operator instanceof Extrude || operator instanceof Revolve);
        if (first == null) {
            return null;
        }
        if (operator instanceof Placement how) {
            Quaterniond turn = how.rotated() ? new Quaterniond(n[3], n[4], n[5], n[6]) : new Quaterniond();
            return placed(first, how.scaled() ? n[n.length - 1] : 1, turn, new Vector3d(n));
        }
        if (operator instanceof Extrude && n[0] > 0 && n[1] == 0) {
            return first.and(ends(n[0]));
        }
        if (operator instanceof Revolve) {
            return revolved(first, 1e-6 * node.extent());
        }
        if (operator instanceof Repeat repeat
                && repeat.runs().size() == 1
                && !repeat.runs().get(0).endless()) {
            Vector3d step =
                    Points.constant(Axes.unit(repeat.runs().get(0).axis())).mul(n[0]);
            return copies(first, n[1] * node.weight(), (int) n[1], step);
        }
        boolean hard = n.length == 0 && (operator instanceof Combine || operator instanceof Xor);
        FaceTree second = hard ? of(node.children().get(1), flat) : null;
        if (second == null) {
            return null;
        }
        if (!(operator instanceof Combine link)) {
            return first.or(second).and(first.and(second).not());
        }
        return switch (link.mode()) {
            case UNION -> first.or(second);
            case INTERSECT -> first.and(second);
            case SUBTRACT -> first.and(second.not());
        };
    }

    private static FaceTree placed(FaceTree tree, double factor, Quaterniond turn, Vector3dc by) {
        return tree.map(leaf -> FaceTree.of(leaf.face.placed(factor, turn, by)));
    }

    private static @Nullable FaceTree copies(FaceTree tree, double weight, int count, Vector3dc step) {
        return count > MAX_COPIES || weight > MAX_WEIGHT
                ? null
                : FaceTree.join(
                        true,
                        IntStream.range(0, count)
                                .mapToObj(i -> placed(
                                        tree, 1, new Quaterniond(), step.mul(i - (count - 1) / 2.0, new Vector3d())))
                                .toList());
    }

    private static @Nullable FaceTree primitive(Node node, double[] n) {
        Operator operator = node.operator();
        if (operator instanceof Cuboid || operator instanceof Patch) {
            FaceTree box = box(new double[] {-n[0], -n[1], -n[2], n[0], n[1], n[2]});
            return operator instanceof Patch patch ? box.and(FaceTree.behind(patch.faces(node))) : box;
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
            return plane(new Vector3d(n), n[3]);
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

    private static FaceTree ends(double halfDepth) {
        return FaceTree.behind(List.of(Face.plane(0, 0, 1, halfDepth), Face.plane(0, 0, -1, halfDepth)));
    }

    /** Some sides, between two level planes. */
    private static FaceTree capped(double halfHeight, int sides, IntFunction<Face> side) {
        List<Face> faces = new ArrayList<>(List.of(Face.plane(0, 1, 0, halfHeight), Face.plane(0, -1, 0, halfHeight)));
        IntStream.range(0, sides).mapToObj(side).forEach(faces::add);
        return FaceTree.behind(faces);
    }

    private static @Nullable FaceTree outline(Operator operator, double[] n) {
        if (operator instanceof Sphere) {
            return FaceTree.of(new Face(new Vector3d(), new Vector3d(0, 0, 1), 1, 0, -n[0]));
        }
        if (operator instanceof Cuboid) {
            return polygon(4, i -> new Vector2d(i < 2 ? n[0] : -n[0], i % 3 == 0 ? -n[1] : n[1]));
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

    /** An edge on the axis sweeps no face, and a circle off it a torus. */
    private static @Nullable FaceTree revolved(FaceTree profile, double snap) {
        if (profile.any(
                leaf -> !leaf.face.isPlane() && Math.abs(leaf.face.centre().x()) > Face.PARALLEL * snap)) {
            return null;
        }
        return profile.map(leaf -> {
            Face face = leaf.face;
            if (!face.isPlane()) {
                return FaceTree.of(new Face(face.centre(), new Vector3d(), face.radial(), 0, face.shift()));
            }
            boolean onAxis = Math.abs(face.axis().y()) < 1e-6
                    && face.shift() * face.axis().x() > -snap;
            return !onAxis
                    ? FaceTree.of(Face.lathe(face.axis().x(), face.axis().y(), -face.shift()))
                    : face.axis().x() < 0 ? FaceTree.EVERYWHERE : FaceTree.NOWHERE;
        });
    }
}
