package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.List;

/**
 * An exact shape under a linear map, whose distance a {@link LineSearch} gives. The numbers are the map's, and then its
 * {@link Principal} directions and middle factor, and last those of any stencil.
 */
public record Lengthened(Linear map, Search search, Inside inside) implements Mended {
    /** How the inside is read: by the search, which is too low where two walls close in, or by a {@link Stencil} along one
     * direction or two, which shortens the steps. */
    public enum Inside {
        SEARCHED,
        ALONG_ONE,
        ALONG_TWO
    }

    /** Where the search runs. */
    public enum Search {
        /** Along the one direction that is drawn out; the two lesser factors are alike. */
        LINE,
        /**
         * The same for a body of revolution about Y, with one factor along X and Z. In a plane through that axis, to
         * flatten it is to draw it out along the radius.
         */
        LATHE,
        /** Over the plane of the two greater factors. */
        PLANE,
        /** For a convex shape and two factors alike: along the third outside it, and over the plane inside. */
        CONVEX
    }

    /** @param mapped the map's own node */
    static Node of(Node mapped, Search search) {
        Linear map = (Linear) mapped.operator();
        return Node.of(
                new Lengthened(map, search, Inside.SEARCHED),
                mapped.child(),
                mapped.numbers(),
                map.principal(mapped).numbers());
    }

    /** The same solid for a shell, an inset or a groove, with a stencil inside each searched shape. */
    public static Node deepened(Node node, Scalar reach) {
        if (node.operator() instanceof Lengthened old && old.inside == Inside.SEARCHED) {
            List<Scalar> numbers = node.numbers();
            Node mapped = old.plain(node, node.child());
            boolean alongOne = TrueStretch.isFlattened(mapped);
            return Node.of(
                            new Lengthened(old.map, old.search, alongOne ? Inside.ALONG_ONE : Inside.ALONG_TWO),
                            node.child(),
                            numbers,
                            Stencil.of(mapped, reach, alongOne).numbers())
                    .standingFor(node);
        }
        Operator operator = node.operator();
        if (node.links() > TrueStretch.MAX_LINKS
                || operator instanceof Mended
                || operator.isFractal()
                || operator.followsReach()) {
            return node;
        }
        // A relief or a morph would have another solid.
        if (!operator.isLink()
                && !(operator instanceof Offset)
                && !((Term) operator.childLevel(node, Terms.ZERO)).is(0)) {
            return node;
        }
        Scalar inner = operator.isLink() ? reach : operator.childLevel(node, reach);
        return node.over(
                node.children().stream().map(child -> deepened(child, inner)).toList());
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return map.childLevel(node, level);
    }

    @Override
    public Grade grade(List<Node> children) {
        return inside == Inside.SEARCHED ? Grade.UNIT : Grade.STEEP;
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Principal axes = Principal.read(node, inside == Inside.SEARCHED ? 0 : Stencil.NUMBERS);
        Scalar least = map.leastScale(node);
        Scalar greatest = map.greatestScale(node);
        Probe local = at.at(map.undo(node, at.point()));
        Probe inner = local.shrunk(least);
        Node child = node.child();
        Sample plain = child.sample(inner.exact());
        Scalar here = plain.field();
        Scalar ratio = greatest.div(least).max(1 + 1e-6);
        Scalar size = switch (search) {
            case LINE -> LineSearch.distance(child, inner, here, axes.first(), ratio);
            case LATHE -> LineSearch.distance(child, inner, here, radial(axes.first(), inner.point()), ratio);
            case PLANE, CONVEX ->
                LineSearch.distance(
                        child,
                        inner,
                        search == Search.CONVEX ? here.min(0) : here,
                        new LineSearch.Line(axes.first(), ratio),
                        new LineSearch.Line(
                                axes.second(), axes.middle().div(least).max(1 + 1e-6)));
        };
        Scalar field = size.mul(here.sign()).mul(least);
        if (search == Search.CONVEX) {
            Condition longer =
                    greatest.sub(axes.middle()).greaterThan(axes.middle().sub(least));
            Scalar outside = LineSearch.distance(
                    child,
                    local.shrunk(axes.middle()),
                    here.max(0),
                    longer.select(axes.first(), axes.first().cross(axes.second())),
                    longer.select(greatest, least).div(axes.middle()));
            field = field.add(outside.mul(axes.middle()));
        }
        Sample searched = Sample.unit(field, plain.surface()).heldOff(gap(node, at), Terms.ZERO);
        if (inside == Inside.SEARCHED) {
            return searched;
        }
        Condition within = here.lessThan(0);
        Scalar depth = Stencil.read(node)
                .distance(node, axes, at, here.abs().mul(least), Terms.ONE, inside == Inside.ALONG_ONE, within);
        Scalar own = searched.field();
        return new Sample(within.select(own.min(depth.negate()), own), own, own, Stencil.slope(ratio), plain.surface());
    }

    private static Vec3 radial(Vec3 drawnOut, Vec3 p) {
        Condition flattened = drawnOut.y().lessThan(0.5).and(p.xz().length().greaterThan(1e-15));
        return flattened.select(Axes.with(p, Axis.Y, Terms.ZERO).normalize(), drawnOut);
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public int weight() {
        return search == Search.LINE || search == Search.LATHE ? 6 : 12;
    }
}
