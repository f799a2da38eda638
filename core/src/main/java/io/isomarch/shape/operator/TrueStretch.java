package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Outline;
import io.isomarch.shape.flat.Revolve;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.CutSphere;
import io.isomarch.shape.primitive.Prism;
import io.isomarch.shape.primitive.Pyramid;
import io.isomarch.shape.primitive.RoundCone;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a true distance for a stretched shape. Each costs more than a {@link Stretch}, so only an offset or a blend asks. */
final class TrueStretch {
    private TrueStretch() {}

    static @Nullable Node of(Node node, Vec3 factors, Scalar reach) {
        Node box = roundedBox(node, factors);
        if (box != null || Parallelepiped.takes(node)) {
            return box;
        }
        boolean round = alike(factors.x(), factors.z());
        Scalar across = round ? factors.x() : factors.xz().minComponent();
        Node upright = aboutY(node, Vec3.of(across, factors.y(), across));
        if (upright != null && round) {
            return upright.trueWithin(reach);
        }
        if (upright != null && LineSearch.isExact(upright) && !(isDrawnOut(factors) && LineSearch.isExact(node))) {
            return Node.of(
                    new Lengthened(false),
                    upright,
                    Axes.with(factors, Axis.Y, across).div(across));
        }
        if (round && (node.operator() instanceof RoundCone || node.operator() instanceof CutSphere)) {
            return Node.of(new Lengthened(true), node, factors);
        }
        // An outline has no depth to stretch.
        return LineSearch.bare(node).operator() instanceof Outline && LineSearch.isExact(node)
                ? Node.of(
                        new Lengthened(false),
                        node,
                        Axes.with(factors, Axis.Z, factors.xy().minComponent()))
                : alongOneAxis(node, factors, reach);
    }

    private static @Nullable Node alongOneAxis(Node node, Vec3 factors, Scalar reach) {
        if (isDrawnOut(factors) && LineSearch.isExact(node)) {
            return Node.of(new Lengthened(false), node, factors);
        }
        Axis odd = odd(factors);
        return odd != null && (isDrawnOut(factors) ? LineSearch.isSemiconcave(node) : LineSearch.isConvex(node))
                ? Node.of(new Renormalised(new Stretch(), odd), node, factors, reach)
                : byPieces(node, factors, reach);
    }

    /** The axis across which the factors are alike. */
    private static @Nullable Axis odd(Vec3 factors) {
        return Stream.of(Axis.values())
                .filter(axis -> alike(
                        Axes.across(factors, axis).x(),
                        Axes.across(factors, axis).y()))
                .findFirst()
                .orElse(null);
    }

    /** Whether two factors are alike, and the third is never less. */
    private static boolean isDrawnOut(Vec3 factors) {
        Axis odd = odd(factors);
        return odd != null
                && LineSearch.isNeverNegative(
                        Axes.get(factors, odd).sub(Axes.across(factors, odd).x()));
    }

    private static @Nullable Node byPieces(Node node, Vec3 factors, Scalar reach) {
        Pieces pieces = Pieces.of(node);
        if (pieces == null || pieces.shapes().size() < 2) {
            return null;
        }
        List<Node> children = new ArrayList<>(List.of(node));
        for (Node piece : pieces.shapes()) {
            Node stretched = ExactStretch.of(piece, factors).trueWithin(reach);
            boolean searched = LineSearch.bare(stretched).operator() instanceof Renormalised map && map.odd() != null;
            if (!searched && stretched.grade() != Grade.UNIT) {
                return null;
            }
            children.addAll(List.of(piece, stretched));
        }
        return Node.of(
                new Renormalised(new Stretch(), null),
                List.of(factors.x(), factors.y(), factors.z(), pieces.depth(), reach),
                children);
    }

    private static boolean alike(Scalar a, Scalar b) {
        return a.equals(b) || (((Term) a).isLiteral() && ((Term) b).is(((Term) a).value()));
    }

    /** A grown box and a capsule along an axis are rounded boxes too. */
    private static @Nullable Node roundedBox(Node node, Vec3 factors) {
        Operator operator = node.operator();
        if (operator instanceof RoundedBox) {
            return Node.of(new StretchedRoundedBox(), node.numbers(), factors);
        }
        if (operator instanceof Offset && node.child().operator() instanceof Cuboid && LineSearch.isConvex(node)) {
            return Node.of(
                    new StretchedRoundedBox(), node.child().vector(0).add(node.number(0)), node.number(0), factors);
        }
        if (operator instanceof Capsule) {
            Vec3 half = node.vector(3).sub(node.vector(0)).mul(0.5);
            if (Stream.of(Axis.values()).filter(axis -> Axes.isZero(half, axis)).count() >= 2) {
                return Placement.translate(
                        Node.of(new StretchedRoundedBox(), half.abs().add(node.number(6)), node.number(6), factors),
                        node.vector(0).add(half).mul(factors));
            }
        }
        return null;
    }

    /** A shape about Y that is stretched alike along X and Z is such a shape again. */
    private static @Nullable Node aboutY(Node node, Vec3 factors) {
        Operator operator = node.operator();
        Scalar across = factors.x();
        if (operator instanceof CappedCone) {
            return Node.of(operator, node.vector(0).mul(Vec3.of(across, across, factors.y())));
        }
        if (operator instanceof Pyramid || operator instanceof Prism) {
            return Node.of(operator, node.number(0).mul(across), node.number(1).mul(factors.y()));
        }
        Vec3 inPlane = ExactStretch.inPlane(factors);
        if (operator instanceof RoundedCylinder) {
            Vec3 half = Vec3.of(node.number(0), node.number(1), node.number(0).max(node.number(1)));
            return Node.of(new Revolve(), Node.of(new StretchedRoundedBox(), half, node.number(2), inPlane));
        }
        Node profile = operator instanceof Torus
                ? Placement.translate(
                        Node.of(new Sphere(), node.number(1)), Axes.unit(Axis.X).mul(node.number(0)))
                : operator instanceof Revolve ? node.child() : null;
        return profile == null ? null : Node.of(new Revolve(), ExactStretch.of(profile, inPlane));
    }
}
