package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.HalfPolygon;
import io.isomarch.shape.flat.Outline;
import io.isomarch.shape.flat.PathOutline;
import io.isomarch.shape.flat.Polygon;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.Sphere;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The axis of a lathe, in the space of a piece of its profile: the line where {@code p · normal = offset}. A straight
 * edge there would leave a field of 0 down the middle of the solid, which a shell would turn into a rod.
 */
public record LatheAxis(Vec2 normal, Scalar offset) {
    public static final LatheAxis Y = new LatheAxis(Vec2.of(1, 0), Terms.ZERO);

    /** More corners than this make a circle, which has no edge to speak of. */
    private static final int MAX_CORNERS = 32;

    /** The same profile, with no edge on or behind the axis. */
    public Node open(Node node) {
        if (node.links() > 0) {
            return node.mapOperands(this::open);
        }
        return node.children().isEmpty() ? primitive(node) : operator(node);
    }

    private Node operator(Node node) {
        Operator operator = node.operator();
        // An inset or a shell measures from the edge on the axis too, and leaves a bore there.
        boolean grows = operator instanceof Offset by && !by.hollow() && node.least(0) > 0;
        boolean keepsAxis = (operator instanceof Mirror && isY())
                || (operator instanceof Repeat repeat
                        && ((Term) normal.y()).is(0)
                        && repeat.runs().stream().allMatch(run -> run.axis() == Axis.Y));
        LatheAxis inner;
        if (operator instanceof Placement how) {
            inner = within(how, node);
        } else if (operator instanceof Stretch) {
            Vec2 across = normal.mul(node.vector(0).xy());
            inner = new LatheAxis(across.normalize(), offset.div(across.length()));
        } else if (grows || keepsAxis || operator instanceof Xor) {
            inner = this;
        } else {
            return node;
        }
        return Node.of(
                operator,
                node.numbers(),
                node.children().stream().map(inner::open).toList());
    }

    private boolean isY() {
        return ((Term) normal.x()).is(1) && ((Term) offset).is(0);
    }

    private LatheAxis within(Placement how, Node node) {
        Placement.Quaternion rotation = how.rotation(node);
        return new LatheAxis(
                rotation.row(Axis.X)
                        .xy()
                        .mul(normal.x())
                        .add(rotation.row(Axis.Y).xy().mul(normal.y())),
                offset.sub(node.vector(0).xy().dot(normal)).div(how.factor(node)));
    }

    private Node primitive(Node node) {
        Operator operator = node.operator();
        // Data are halved wherever they lie, so that every profile is the same kind.
        if (operator instanceof Polygonal edges && (operator instanceof PathOutline || !isClear(node.box()))) {
            return edges.halved(node, normal, offset);
        }
        if (isClear(node.box()) || (isY() && node.symmetry(Axis.X) != Symmetry.NONE)) {
            return node;
        }
        if (operator instanceof Cuboid) {
            return rectangle(node.number(0), node.number(1));
        }
        if (operator instanceof RoundedBox) {
            return (Node) node.union(rectangle(node.number(0), node.number(1).sub(node.number(3))))
                    .union(rectangle(node.number(0).sub(node.number(3)), node.number(1)));
        }
        if (operator instanceof Outline.Pie) {
            Stream<Vec2> fan = IntStream.rangeClosed(-2, 2)
                    .mapToObj(i ->
                            towards(node.number(1).mul(i / 2.0), node.number(0).mul(2)));
            return (Node) Sphere.of(node.number(0))
                    .intersect(half(Stream.concat(Stream.of(Vec2.of(0, 0)), fan).toList()));
        }
        if (operator instanceof Outline.RegularPolygon regular && regular.sides() <= MAX_CORNERS) {
            return ring(regular.sides(), Math.PI + Math.PI / regular.sides(), i -> node.number(0));
        }
        if (operator instanceof Outline.Star star && 2 * star.points() <= MAX_CORNERS) {
            return ring(2 * star.points(), 0, i -> node.number(i % 2).min(node.number(0)));
        }
        return node;
    }

    private boolean isClear(Box box) {
        Vec2 nearest = box.min().xy().mul(normal).min(box.max().xy().mul(normal));
        Scalar room = nearest.x()
                .add(nearest.y())
                .sub(offset)
                .sub(box.finiteSize().maxComponent().mul(1e-5));
        return Ranges.stays(room, 0, Double.MAX_VALUE) == Ranges.Verdict.ALWAYS;
    }

    /** Clockwise from +y. */
    private static Vec2 towards(Scalar angle, Scalar radius) {
        return Vec2.of(angle.sin(), angle.cos()).mul(radius);
    }

    private Node ring(int count, double firstAngle, IntFunction<Scalar> radius) {
        return half(IntStream.range(0, count)
                .mapToObj(i -> towards(Scalar.of(firstAngle + 2 * Math.PI * i / count), radius.apply(i)))
                .toList());
    }

    private Node rectangle(Scalar hx, Scalar hy) {
        return half(Stream.of(Vec2.of(1, 1), Vec2.of(-1, 1), Vec2.of(-1, -1), Vec2.of(1, -1))
                .map(Vec2.of(hx, hy)::mul)
                .toList());
    }

    private Node half(List<Vec2> corners) {
        return Node.of(
                new HalfPolygon(new Polygon(corners.size())),
                Stream.concat(corners.stream(), Stream.of(normal, offset)).toArray());
    }
}
