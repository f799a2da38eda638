package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Extrude;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Ellipsoid;
import io.isomarch.shape.primitive.Plane;
import io.isomarch.shape.primitive.Slab;
import io.isomarch.shape.primitive.Sphere;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries a stretch down to the primitives that have one of their own: a stretched box is a box, and a sphere an
 * ellipsoid. Their fields stay exact. Whatever cannot take it gets a {@link Stretch}.
 */
final class ExactStretch {
    private ExactStretch() {}

    static Node of(Node node, Vec3 factors) {
        Node exact = node.children().isEmpty() ? primitive(node, factors) : operator(node, factors);
        return exact != null ? exact : Node.of(new Stretch(), node, factors);
    }

    /** An outline is the slice z = 0, which no greater factor along Z can bring an end nearer to. */
    static Vec3 inPlane(Vec3 factors) {
        return Axes.with(factors, Axis.Z, factors.xy().maxComponent());
    }

    private static @Nullable Node primitive(Node node, Vec3 factors) {
        Operator operator = node.operator();
        if (operator instanceof Sphere) {
            return Node.of(new Ellipsoid(), factors.mul(node.number(0)));
        }
        if (operator instanceof Ellipsoid || operator instanceof Cuboid) {
            return Node.of(operator, factors.mul(node.vector(0)));
        }
        if (operator instanceof Slab) {
            return Node.of(operator, factors.y().mul(node.number(0)));
        }
        if (operator instanceof Plane) {
            Vec3 normal = node.vector(0).div(factors);
            return Node.of(operator, normal.normalize(), node.number(3).div(normal.length()));
        }
        if (operator instanceof Cylinder) {
            Vec2 radii = factors.xz().mul(node.number(0));
            Node ellipse = Node.of(new Ellipsoid(), radii, radii.maxComponent());
            Node column = Node.of(new Extrude(), ellipse, factors.y().mul(node.number(1)), Terms.ZERO);
            return Placement.rotate(column, Scalar.of(Math.PI / 2), Axes.unit(Axis.X));
        }
        return operator instanceof Polygonal edges ? edges.stretched(node, factors.xy()) : null;
    }

    private static @Nullable Node operator(Node node, Vec3 factors) {
        Operator operator = node.operator();
        if (node.links() > 0) {
            return chain(node, factors);
        }
        if (operator instanceof Placement placement && node.child().operator() instanceof Sphere) {
            Node ball = of(node.child(), factors.mul(placement.factor(node)));
            return Placement.translate(ball, node.vector(0).mul(factors));
        }
        if (operator instanceof Placement placement) {
            Vec3 inner = beforeRotation(placement.rotation(node), factors);
            Node moved = inner == null ? null : Placement.like(node, of(node.child(), inner));
            return moved == null
                    ? null
                    : Placement.translate(moved, node.vector(0).mul(factors).sub(node.vector(0)));
        }
        if (operator instanceof Stretch) {
            return Node.of(operator, node.child(), factors.mul(node.vector(0)));
        }
        if (operator instanceof Elongate) {
            return Node.of(operator, of(node.child(), factors), factors.mul(node.vector(0)));
        }
        if (operator instanceof Extrude && ((Term) node.number(1)).is(0)) {
            Node outline = of(node.child(), inPlane(factors));
            return Node.of(operator, outline, factors.z().mul(node.number(0)), Terms.ZERO);
        }
        boolean commutes = operator instanceof Mirror || operator instanceof Xor || Painted.isPlain(node);
        return commutes
                ? Node.of(
                        operator,
                        node.numbers(),
                        node.children().stream()
                                .map(child -> of(child, factors))
                                .toList())
                : null;
    }

    /** A blend or a pattern is stretched with the shape, so a chain that has one cannot be taken apart. */
    private static @Nullable Node chain(Node end, Vec3 factors) {
        for (Node link = end; link.links() > 0; link = link.child()) {
            if (link.operator() instanceof Combine ? !link.numbers().isEmpty() : !Painted.isPlain(link)) {
                return null;
            }
        }
        return end.mapOperands(operand -> of(operand, factors));
    }

    /** The factors that do the same before the rotation, if it takes axes to axes. */
    private static @Nullable Vec3 beforeRotation(Placement.Quaternion rotation, Vec3 factors) {
        List<Vec3> rows = Stream.of(Axis.values()).map(rotation::row).toList();
        boolean square = rows.stream()
                .allMatch(row -> Stream.of(Axis.values())
                                .filter(axis -> Axes.isZero(row, axis))
                                .count()
                        == 2);
        return square
                ? Stream.of(Axis.values())
                        .map(axis -> rotation.row(axis).abs().round().mul(Axes.get(factors, axis)))
                        .reduce(Vec3::add)
                        .orElseThrow()
                : null;
    }
}
