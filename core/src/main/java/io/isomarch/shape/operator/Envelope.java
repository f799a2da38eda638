package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.bound.Analysis;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Revolve;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.RoundCone;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Works out the bounds that hold the child of a {@link Varied} repeat in every cell. */
public final class Envelope {
    /** Their solids, and the level sets of their fields, are round about Y. */
    private static final Set<Class<?>> ROUND = Set.of(
            Cylinder.class,
            CappedCone.class,
            RoundCone.class,
            RoundedCylinder.class,
            Torus.class,
            Revolve.class,
            Twist.class);

    /** A larger shape counts by its box. */
    private static final int MAX_SIZE = 48;

    private Envelope() {}

    /**
     * The nine numbers of the bounds.
     *
     * @param index what the repeat's cell gives as its index
     * @param scale a length of which a small share does not matter
     */
    public static List<Scalar> of(CellScope cells, Vec3 index, Node child, double scale) {
        for (Term leaf : child.cellLeaves()) {
            boolean isIndex = leaf.payload() instanceof CellScope.Leaf own && own.isIndex() && cells.owns(leaf);
            if (isIndex && !((Term) index).args().contains(leaf)) {
                throw new IllegalArgumentException("the shape reads an index that its repeat does not have");
            }
        }
        cells.close(child.cellScopes() + 1);
        Box box = child.box();
        boolean bounded = Ranges.of(box.reach().maxComponent()).high() < Far.HORIZON;
        Support support = support(child, Terms.ZERO);
        BiFunction<Scalar, Vec3, Scalar> side = (ofBox, way) -> cells.isReadBy((Term) ofBox)
                ? Analysis.overCells(bounded ? support.along(way) : ofBox, scale, 0.01)
                : ofBox;
        Vec3 min = Axes.each(axis -> side.apply(
                        Axes.get(box.min(), axis).negate(), Axes.unit(axis).negate())
                .negate());
        Vec3 max = Axes.each(axis -> side.apply(Axes.get(box.max(), axis), Axes.unit(axis)));
        Vec3 spread = Axes.each(axis -> Axes.get(box.spread(), axis) instanceof Term own && cells.isReadBy(own)
                ? Analysis.overCells(((Scalar) own).min(greatestSpread(child)), 1, 0.1)
                : Axes.get(box.spread(), axis));
        return Stream.of(min, max, spread)
                .flatMap(each -> Stream.of(each.x(), each.y(), each.z()))
                .toList();
    }

    /** Along any axis, however the shape is turned. */
    private static Scalar greatestSpread(Node node) {
        return node.operator() instanceof Painted || node.operator() instanceof Placement
                ? greatestSpread(node.child())
                : node.box().spread().length();
    }

    /** Of the places where a field is at most the level. A tree that is turned at random would fill √2 times its box. */
    private static Support support(Node node, Scalar level) {
        Operator operator = node.operator();
        if (operator instanceof Painted) {
            return support(node.child(), level);
        }
        if (operator instanceof Placement how) {
            Scalar inner = how.childLevel(node, level);
            Support local = support(node.child(), inner);
            // Intervals overstate a turn about several axes many times over, but not the ball that it stays in.
            Scalar radius = node.child().box().at(inner).reach().length();
            return how.placed(node, how.rotated() ? way -> local.along(way).min(radius) : local);
        }
        if (operator instanceof Combine link && node.size() <= MAX_SIZE && link.mode() != Combine.Mode.INTERSECT) {
            if (link.mode() == Combine.Mode.SUBTRACT) {
                return support(node.child(), level);
            }
            Scalar deeper = node.numbers().isEmpty()
                    ? level
                    : level.add(node.number(0).mul(link.seam().depth()));
            Support first = support(node.child(), deeper);
            Support second = support(node.children().get(1), deeper);
            return way -> first.along(way).max(second.along(way));
        }
        Box box = node.box().at(level);
        if (operator instanceof Sphere) {
            return way -> box.max().x();
        }
        boolean round = ROUND.contains(operator.getClass())
                || (operator instanceof RepeatAround ring && ring.about() == Axis.Y);
        return way -> {
            Vec3 sides = way.mul(box.min()).max(way.mul(box.max()));
            return sides.y()
                    .add(
                            round
                                    ? way.xz().length().mul(box.max().x())
                                    : sides.x().add(sides.z()));
        };
    }
}
