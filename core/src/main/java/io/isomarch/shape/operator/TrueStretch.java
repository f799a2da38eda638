package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Outline;
import io.isomarch.shape.flat.Revolve;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.operator.Lengthened.Search;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.CutSphere;
import io.isomarch.shape.primitive.Ellipsoid;
import io.isomarch.shape.primitive.Prism;
import io.isomarch.shape.primitive.Pyramid;
import io.isomarch.shape.primitive.RoundCone;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds a true distance for a stretched shape. Each costs more than a {@link Stretch}, so only an offset or a blend asks. */
final class TrueStretch {
    /** A longer chain is left whole, to keep an edit cheap. */
    static final int MAX_LINKS = 64;

    /** Past this ratio a normal no longer tells the size of an offset. */
    private static final double MILD_RATIO = 4;

    private TrueStretch() {}

    /** @param mapped a node of a {@link Linear} map */
    static Node of(Node mapped, Scalar reach) {
        Linear map = (Linear) mapped.operator();
        Node child = mapped.child();
        Node simpler = isHard(child) ? carriedDown(mapped, child) : composed(mapped);
        Node done = simpler != null ? simpler.trueWithin(reach) : ellipsoid(mapped);
        if (done != null) {
            return done;
        }
        if (Parallelepiped.takes(child)) {
            return Node.of(new Parallelepiped(map), mapped.numbers(), mapped.children());
        }
        done = isHollow(child) ? apply(mapped, hollowed(child)) : map instanceof Stretch ? commuted(mapped) : null;
        if (done != null) {
            return done.trueWithin(reach);
        }
        done = map instanceof Stretch ? upright(child, mapped.vector(0), reach) : null;
        if (done != null) {
            return done;
        }
        Scalar least = map.leastScale(mapped);
        Scalar middle = map.principal(mapped).middle();
        Axis odd = map instanceof Stretch ? odd(mapped.vector(0)) : null;
        boolean drawnOut = map instanceof Stretch ? isDrawnOut(mapped.vector(0)) : alike(least, middle);
        if (LineSearch.isExact(child)) {
            boolean twoAlike = odd != null || alike(middle, map.greatestScale(mapped));
            return Lengthened.of(
                    mapped,
                    drawnOut ? Search.LINE : twoAlike && LineSearch.isConvex(child) ? Search.CONVEX : Search.PLANE);
        }
        boolean searched = drawnOut && LineSearch.isSemiconcave(child);
        boolean flattened = isFlattened(mapped);
        boolean mild = Node.highest(map.greatestScale(mapped).div(least)) <= MILD_RATIO;
        // Slices across two directions cost about ten times as much as the estimate.
        boolean costly = !searched && !flattened;
        Node truer = child.followsReach() ? child : child.trueWithin(reach.div(least));
        Node inner = mapped.over(List.of(truer));
        boolean nested = Renormalised.isNeededFor(truer);
        Node whole = nested || (costly && mild && Renormalised.suffices(inner, reach))
                ? Node.of(new Renormalised(map), mapped.numbers(), reach, truer)
                : Resampled.of(inner, reach, flattened, searched);
        // Sharp edges need fine slices, and spoil an estimate.
        boolean byGain = nested || (mild && Roundness.of(truer) == 0);
        return searched
                ? whole
                : Piecewise.of(
                        whole, reach, byGain, piece -> apply(mapped, piece).trueWithin(reach));
    }

    /** A map of a map as one, or null. Neither map, nor the turn between them, may follow a parameter. */
    private static @Nullable Node composed(Node mapped) {
        Node child = mapped.child();
        boolean placed = child.operator() instanceof Placement;
        Node inner = placed ? child.child() : child;
        if (inner.operator() instanceof Mended mended) {
            Node plain = mended.plain(inner, inner.child());
            return apply(mapped, placed ? Placement.like(child, plain) : plain);
        }
        Placement how = placed ? (Placement) child.operator() : new Placement(false, false);
        if (!(inner.operator() instanceof Linear first)
                || !((Term) how.rotation(child).vector()).isLiteral()
                || !Stream.of(mapped, inner)
                        .flatMap(node -> node.numbers().stream())
                        .allMatch(number -> ((Term) number).isLiteral())) {
            return null;
        }
        Linear second = (Linear) mapped.operator();
        Matrix3d both = new Matrix3d();
        for (int i = 0; i < 3; i++) {
            Vec3 edge = first.apply(inner, Axes.unit(Axes.at(i)));
            both.setColumn(
                    i, Points.constant(second.apply(mapped, how.rotation(child).apply(edge))));
        }
        if (!Transform.takes(both)) {
            return null;
        }
        Node done = Transform.of(inner.child(), new Matrix4d(both));
        done = how.scaled() ? Placement.scale(done, how.factor(child)) : done;
        return placed ? Placement.translate(done, second.apply(mapped, child.vector(0))) : done;
    }

    /** Whether the two greater factors are always alike. */
    static boolean isFlattened(Node mapped) {
        Linear map = (Linear) mapped.operator();
        Axis odd = map instanceof Stretch ? odd(mapped.vector(0)) : null;
        return odd != null
                ? LineSearch.isNeverNegative(
                        Axes.across(mapped.vector(0), odd).x().sub(Axes.get(mapped.vector(0), odd)))
                : alike(map.principal(mapped).middle(), map.greatestScale(mapped));
    }

    /** Whether it is a few hard booleans, or a plain material, with which any map commutes. */
    private static boolean isHard(Node node) {
        Node link = node.operator() instanceof Placement ? node.child() : node;
        boolean hard = link.links() <= MAX_LINKS && (link.operator().isLink() || link.operator() instanceof Xor);
        for (; hard && link.operator().isLink(); link = link.child()) {
            hard = link.operator() instanceof Combine ? link.numbers().isEmpty() : Painted.isPlain(link);
        }
        return hard;
    }

    private static Node carriedDown(Node mapped, Node child) {
        boolean placed = child.operator() instanceof Placement;
        Node joined = placed ? child.child() : child;
        UnaryOperator<Node> each = operand -> apply(mapped, placed ? Placement.like(child, operand) : operand);
        return joined.links() > 0
                ? joined.mapOperands(each)
                : Node.of(
                        joined.operator(),
                        joined.numbers(),
                        joined.children().stream().map(each).toList());
    }

    /** The operator over its stretched child, where the two may change places. */
    private static @Nullable Node commuted(Node mapped) {
        Node node = mapped.child();
        Operator operator = node.operator();
        Vec3 factors = mapped.vector(0);
        List<Scalar> numbers = new ArrayList<>(node.numbers());
        if (operator instanceof Repeat repeat) {
            for (int i = 0; i < repeat.runs().size(); i++) {
                numbers.set(
                        2 * i,
                        numbers.get(2 * i)
                                .mul(Axes.get(factors, repeat.runs().get(i).axis())));
            }
        } else if (operator instanceof Taper) {
            numbers.set(2, numbers.get(2).mul(factors.y()));
        } else if (operator instanceof Twist && isRound(factors, Axis.Y)) {
            numbers.set(0, numbers.get(0).div(factors.y()));
        } else if (!(operator instanceof RepeatAround ring && isRound(factors, ring.about()))) {
            return null;
        }
        return Node.of(operator, numbers, List.of(apply(mapped, node.child())));
    }

    private static boolean isRound(Vec3 factors, Axis axis) {
        return alike(Axes.across(factors, axis).x(), Axes.across(factors, axis).y());
    }

    /** Whether it is a shell of a primitive whose inset is a smaller one of its kind. */
    private static boolean isHollow(Node node) {
        Node shell = node.operator() instanceof Placement ? node.child() : node;
        return shell.operator().equals(new Offset(true))
                && Offset.resized(shell.child(), shell.number(0).negate()) != null;
    }

    /** That shell as a hard cut, which a map is carried through. */
    private static Node hollowed(Node node) {
        if (node.operator() instanceof Placement) {
            return Placement.like(node, hollowed(node.child()));
        }
        Node solid = node.child();
        Node outer = LineSearch.isConvex(solid) && !(solid.operator() instanceof Sphere)
                ? Node.of(new Offset(false), solid, node.number(0))
                : Offset.resized(solid, node.number(0));
        return (Node) Objects.requireNonNull(outer)
                .subtract(Objects.requireNonNull(
                        Offset.resized(solid, node.number(0).negate())));
    }

    /** The same map on another shape. */
    private static Node apply(Node mapped, Node shape) {
        return mapped.operator() instanceof Stretch
                ? ExactStretch.of(shape, mapped.vector(0))
                : Node.of(mapped.operator(), mapped.numbers(), List.of(shape));
    }

    /** A sphere or an ellipsoid is an ellipsoid under any map, whose axes can be found if no number follows a parameter. */
    private static @Nullable Node ellipsoid(Node mapped) {
        Node child = mapped.child();
        Node leaf = child.operator() instanceof Placement ? child.child() : child;
        boolean ball = leaf.operator() instanceof Sphere;
        if (!(ball || leaf.operator() instanceof Ellipsoid) || mapped.isLive() || leaf.featureSize() == 0) {
            return null;
        }
        Linear map = (Linear) mapped.operator();
        Placement how = child.operator() instanceof Placement placement ? placement : new Placement(false, false);
        Matrix3d transposed = new Matrix3d();
        for (int i = 0; i < 3; i++) {
            Axis own = Axes.at(i);
            Vec3 turned = Axes.each(row -> Axes.get(how.rotation(child).row(row), own));
            Scalar radius = leaf.number(ball ? 0 : i).mul(how.factor(child));
            transposed.setRow(i, Points.constant(map.apply(mapped, turned.mul(radius))));
        }
        Matrix3d frame = Principal.frame(transposed);
        Vector3d radii = transposed.mul(frame).getScale(new Vector3d());
        Quaterniond turn = frame.getNormalizedRotation(new Quaterniond());
        Node done = Placement.rotate(
                Node.of(new Ellipsoid(), Vec3.of(radii.x, radii.y, radii.z)),
                new Placement.Quaternion(Vec3.of(turn.x, turn.y, turn.z), Scalar.of(turn.w)));
        return child.isIdentical(leaf) ? done : Placement.translate(done, map.apply(mapped, child.vector(0)));
    }

    /** Shapes that stand along the axes take a part of a stretch, or all of it, into their own sizes. */
    private static @Nullable Node upright(Node node, Vec3 factors, Scalar reach) {
        Node box = roundedBox(node, factors);
        if (box != null) {
            return box;
        }
        boolean round = alike(factors.x(), factors.z());
        Scalar across = round ? factors.x() : factors.xz().minComponent();
        Node upright = aboutY(node, Vec3.of(across, factors.y(), across));
        if (upright != null && round) {
            return upright.trueWithin(reach);
        }
        if (upright != null && LineSearch.isExact(upright) && !(isDrawnOut(factors) && LineSearch.isExact(node))) {
            return searched(upright, Axes.with(factors, Axis.Y, across).div(across), Search.LINE);
        }
        if (round && (node.operator() instanceof RoundCone || node.operator() instanceof CutSphere)) {
            return searched(node, factors, Search.LATHE);
        }
        // An outline has no depth to stretch.
        return LineSearch.bare(node).operator() instanceof Outline && LineSearch.isExact(node)
                ? searched(node, Axes.with(factors, Axis.Z, factors.xy().minComponent()), Search.LINE)
                : null;
    }

    private static Node searched(Node node, Vec3 factors, Search search) {
        return Lengthened.of(Node.of(new Stretch(), node, factors), search);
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

    /** Those of a matrix differ by rounding. */
    private static boolean alike(Scalar a, Scalar b) {
        return a.equals(b)
                || (((Term) a).isLiteral()
                        && ((Term) b).isLiteral()
                        && Math.abs(((Term) a.div(b)).value() - 1) < 1e-13);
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
