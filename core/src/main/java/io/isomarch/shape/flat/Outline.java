package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Distances;

/** An exact field of the plane, as a column that is too tall for its ends to show in the slice z = 0. */
public interface Outline extends Primitive {
    Scalar field(Node node, Vec2 p);

    /** Only x and y count. */
    default Box outlineBounds(Node node) {
        return Box.centred(Vec3.all(node.number(0)));
    }

    @Override
    default Scalar field(Node node, Vec3 p) {
        return field(node, p.xy()).max(p.z().abs().sub(bounds(node).max().z()));
    }

    @Override
    default Box bounds(Node node) {
        Box box = outlineBounds(node);
        return Flat.thickened(box, box.max().sub(box.min()).xy().maxComponent());
    }

    @Override
    default Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.MIRRORED.unless(axis == Axis.Y);
    }

    @Override
    default int weight() {
        return 2;
    }

    /** The number is the radius. */
    record RegularPolygon(int sides) implements Outline, Support.Faceted {
        @Override
        public Support support(Node node) {
            return direction -> Distances.acrossRegularPolygon(direction.xy().negate(), sides, node.number(0));
        }

        @Override
        public Code code(Node node) {
            return Code.function("regularPolygon", sides, node.numbers());
        }

        @Override
        public Scalar field(Node node, Vec2 p) {
            return Distances.toRegularPolygon(p.negate(), sides, node.number(0));
        }
    }

    /** The numbers are the radii of the tips and of the notches. */
    record Star(int points) implements Outline {
        @Override
        public Code code(Node node) {
            return Code.function("star", points, node.numbers());
        }

        @Override
        public Scalar field(Node node, Vec2 p) {
            return Distances.toStar(p, points, node.number(0), node.number(1).min(node.number(0)));
        }
    }

    /** The numbers are the radius, the half angle and half the thickness. */
    record Arc() implements Outline {
        @Override
        public Code code(Node node) {
            return Code.function(
                    "arc", node.number(0), node.number(1), node.number(2).mul(2));
        }

        @Override
        public Scalar field(Node node, Vec2 p) {
            return Distances.toArc(p, node.number(0), node.number(1)).sub(node.number(2));
        }

        @Override
        public Box outlineBounds(Node node) {
            return Box.centred(Vec3.all(node.number(0).add(node.number(2))));
        }
    }

    /** The numbers are the radius and the half angle. */
    record Pie() implements Outline {
        @Override
        public Scalar field(Node node, Vec2 p) {
            Vec2 half = Vec2.of(p.x().abs(), p.y());
            Vec2 end = Vec2.of(node.number(1).sin(), node.number(1).cos());
            Scalar toEdge = Distances.toSegment(half, end.mul(node.number(0)));
            return half.cross(end)
                    .lessThan(0)
                    .select(p.length().sub(node.number(0)).max(toEdge.negate()), toEdge);
        }
    }
}
