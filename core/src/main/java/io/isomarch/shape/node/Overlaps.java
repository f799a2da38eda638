package io.isomarch.shape.node;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Value;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Axis;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Intersectiond;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Makes prisms that meet end to end overlap. Where one's cross-section lies within the other's, it is lengthened into
 * that one, so their union stays the same but its field is deep across the seam. Sizes and places may follow
 * parameters, but turns and scales may not: they decide which ends face each other.
 */
final class Overlaps {
    private static final List<Axis> AXES = List.of(Axis.values());
    private static final double PARALLEL = 1 - 1e-12;

    /** If more pieces than this follow parameters they are left out, since each pair lengthens the formulas. */
    private static final int MAX_LIVE = 8;

    /** A rotation and a uniform scale, and then a move. */
    private record Pose(Matrix3d linear, Vec3 origin) {
        /** In scalars, since constant vectors fold slowly. */
        Scalar least(Vec3 min, Vec3 max, Axis axis) {
            Scalar sum = Axes.get(origin, axis);
            for (Axis from : AXES) {
                double share = linear.get(index(from), index(axis));
                sum = share == 0
                        ? sum
                        : sum.add(Axes.get(share > 0 ? min : max, from).mul(share));
            }
            return sum;
        }

        Vec3 map(Vec3 p) {
            return Axes.each(axis -> least(p, p, axis));
        }

        Pose after(Pose first) {
            return new Pose(linear.mul(first.linear, new Matrix3d()), map(first.origin));
        }

        Pose inverse() {
            Pose back = new Pose(linear.invert(new Matrix3d()), Vec3.all(Terms.ZERO));
            return new Pose(back.linear, back.map(origin).negate());
        }

        double scale() {
            return linear.getScale(new Vector3d()).x;
        }
    }

    /** A prism, with its pose in the chain's space. */
    private static final class Piece {
        final PlacedPrism prism;
        final List<Axis> axes;
        final Pose pose;
        final @Nullable Node material;
        /** In the chain's space, as it was written, for all values of its parameters. */
        final Aabb written;

        final boolean live;
        /** In its own space, as it has grown. */
        Box box;

        Vec3 above = Vec3.all(Terms.ZERO);
        Vec3 below = above;

        Piece(PlacedPrism prism, Pose pose, @Nullable Node material) {
            this.prism = prism;
            this.pose = pose;
            this.material = material;
            axes = prism.axes();
            box = prism.solid().box();
            written = posed();
            live = isLive();
        }

        void grow(Axis axis, int side, Scalar by) {
            if (side > 0) {
                above = plus(above, axis, by);
                box = Box.between(box.min(), plus(box.max(), axis, by));
            } else {
                below = plus(below, axis, by);
                box = Box.between(plus(box.min(), axis, by.negate()), box.max());
            }
        }

        private static Vec3 plus(Vec3 v, Axis axis, Scalar by) {
            return Axes.with(v, axis, Axes.get(v, axis).add(by));
        }

        boolean isLive() {
            return !isConstant(List.of(box.min(), box.max(), pose.origin));
        }

        boolean isUprightBox() {
            return axes.size() == 3
                    && IntStream.range(0, 3)
                            .mapToObj(i -> pose.linear.getColumn(i, new Vector3d()))
                            .allMatch(side -> Math.abs(side.get(side.maxComponent())) >= PARALLEL * side.length());
        }

        Aabb posed() {
            return new Aabb(
                    highest(Axes.each(axis ->
                                    pose.least(box.min(), box.max(), axis).negate()))
                            .negate(),
                    highest(Axes.each(axis -> pose.least(box.max(), box.min(), axis))));
        }
    }

    /** @param view the pose of a piece in this one's space */
    private record Neighbour(Piece other, Pose view) {}

    private interface Visitor {
        Node visit(PlacedPrism prism, Pose pose, @Nullable Node material);
    }

    private Overlaps() {}

    /**
     * One run of hard unions or subtractions with its operands lengthened, and then any {@link Bridges}.
     *
     * @param margin how far they are to overlap
     */
    static List<Chain.Edit> of(List<Chain.Edit> run, double margin) {
        List<Piece> pieces = new ArrayList<>();
        visit(run, (prism, pose, material) -> {
            pieces.add(new Piece(prism, pose, material));
            return prism.placed();
        });
        List<List<Neighbour>> neighbours = neighbours(pieces, margin);
        // Axis by axis and upwards first, so that cubes in a grid keep like cross-sections for the next axis.
        for (Axis axis : AXES) {
            for (int side = 1; side >= -1; side -= 2) {
                for (int i = 0; i < pieces.size(); i++) {
                    for (Neighbour other : neighbours.get(i)) {
                        lengthen(pieces.get(i), axis, side, other, margin);
                    }
                }
            }
        }
        Iterator<Piece> grown = pieces.iterator();
        Iterator<Node> operands =
                visit(run, (prism, pose, material) -> placed(grown.next())).iterator();
        return Stream.concat(
                        run.stream().map(edit -> edit.with(operands.next())).toList().stream(),
                        bridges(pieces, neighbours, margin).stream().map(run.get(run.size() - 1)::with))
                .toList();
    }

    private static List<Node> bridges(List<Piece> pieces, List<List<Neighbour>> neighbours, double margin) {
        Map<Piece, Bridges.Block> blocks = new LinkedHashMap<>();
        pieces.stream()
                .filter(piece -> piece.isUprightBox() && !piece.isLive())
                .forEach(piece -> blocks.put(piece, new Bridges.Block(piece.written, piece.posed(), piece.material)));
        List<Bridges.Pair> pairs = new ArrayList<>();
        Operator cuboid = null;
        for (int i = 0; i < pieces.size(); i++) {
            Bridges.Block below = blocks.get(pieces.get(i));
            for (Neighbour neighbour : neighbours.get(i)) {
                Bridges.Block above = blocks.get(neighbour.other);
                if (below != null && above != null) {
                    pairs.add(new Bridges.Pair(below, above));
                    cuboid = pieces.get(i).prism.solid().operator();
                }
            }
        }
        return cuboid == null ? List.of() : Bridges.among(blocks.values(), pairs, cuboid, margin);
    }

    /** A cutter's material never shows. */
    private static List<Node> visit(List<Chain.Edit> run, Visitor visitor) {
        boolean shows = run.get(0).mode() == Combine.Mode.UNION;
        Pose unmoved = new Pose(new Matrix3d(), Vec3.all(Terms.ZERO));
        return run.stream()
                .map(edit -> visit(edit.operand(), unmoved, shows ? edit.material() : null, shows, visitor))
                .toList();
    }

    private static Node visit(Node node, Pose pose, @Nullable Node material, boolean shows, Visitor visitor) {
        if (Painted.isPlain(node)) {
            return node.with(List.of(visit(node.child(), pose, shows ? node : null, shows, visitor)));
        }
        if (node.operator().isHardUnion() && node.pieces() <= Regulariser.MAX_LINKS) {
            return node.with(node.children().stream()
                    .map(child -> visit(child, pose, material, shows, visitor))
                    .toList());
        }
        if (node.operator() instanceof Placement how
                && isConstant(node.numbers().subList(3, node.numbers().size()))) {
            Placement.Quaternion rotation = how.rotation(node);
            Vector3d vector = highest(rotation.vector());
            Matrix3d linear = new Matrix3d()
                    .rotation(new Quaterniond(vector.x, vector.y, vector.z, ((Term) rotation.w()).value()))
                    .scale(((Term) how.factor(node)).value());
            Pose inner = pose.after(new Pose(linear, node.vector(0)));
            Node child = visit(node.child(), inner, material, shows, visitor);
            return child.isIdentical(node.child()) ? node : Placement.like(node, child);
        }
        PlacedPrism prism = new PlacedPrism(node);
        boolean takesPart =
                !(node.operator() instanceof Placement) && !prism.axes().isEmpty() && !node.isEndless();
        return takesPart ? visitor.visit(prism, pose, material) : node;
    }

    /** For each piece, those of its material whose bounds come within the margin of its own. */
    private static List<List<Neighbour>> neighbours(List<Piece> pieces, double margin) {
        boolean tooLively = pieces.stream().filter(piece -> piece.live).count() > MAX_LIVE;
        List<Pose> inverses = pieces.stream().map(piece -> piece.pose.inverse()).toList();
        List<List<Neighbour>> all = new ArrayList<>();
        for (Piece piece : pieces) {
            Vector3d low = piece.written.min().sub(margin, margin, margin, new Vector3d());
            Vector3d high = piece.written.max().add(margin, margin, margin, new Vector3d());
            List<Neighbour> near = new ArrayList<>();
            for (int i = 0; i < pieces.size(); i++) {
                Piece other = pieces.get(i);
                if (i != all.size()
                        && !(tooLively && (piece.live || other.live))
                        && Intersectiond.testAabAab(low, high, other.written.min(), other.written.max())
                        && Painted.areAlike(piece.material, other.material)) {
                    near.add(new Neighbour(other, inverses.get(i).after(piece.pose)));
                }
            }
            all.add(near);
        }
        return all;
    }

    /** Lengthens one end of a piece into another, if it reaches that one and fits in it. */
    private static void lengthen(Piece piece, Axis axis, int side, Neighbour neighbour, double margin) {
        Piece other = neighbour.other;
        Vector3d direction = neighbour.view.linear.getColumn(index(axis), new Vector3d());
        double unit = direction.length();
        Axis along = AXES.get(direction.maxComponent());
        double rate = direction.get(index(along));
        if (!piece.axes.contains(axis) || !other.axes.contains(along) || Math.abs(rate) < PARALLEL * unit) {
            return;
        }
        Scalar own = Axes.get(side > 0 ? piece.box.max() : piece.box.min(), axis);
        Scalar end = own.mul(rate).add(Axes.get(neighbour.view.origin, along));
        Scalar low = Axes.get(other.box.min(), along);
        Scalar high = Axes.get(other.box.max(), along);
        Scalar overlap = rate * side > 0 ? end.sub(low) : high.sub(end);
        double most = margin / other.pose.scale();
        // A piece that stands still does not follow each one that may pass by.
        if (((Term) overlap).isLiteral() ? ((Term) overlap).value() >= most : !piece.live) {
            return;
        }
        Scalar ownLength = Axes.get(piece.box.max(), axis).sub(Axes.get(piece.box.min(), axis));
        Scalar snap = high.sub(low).min(ownLength.mul(unit)).mul(Regulariser.SNAP);
        Scalar lack = high.sub(low).min(most).sub(overlap);
        Condition meets =
                snap.greaterThan(0).and(overlap.greaterThan(snap.negate())).and(lack.greaterThan(snap));
        Condition grows = ((Term) meets).is(0) ? meets : meets.and(fits(piece, neighbour, along));
        if (!((Term) grows).is(0)) {
            piece.grow(axis, side, grows.select(lack.clamp(0, most), Terms.ZERO).div(unit));
        }
    }

    /** Whether a piece's cross-section lies within the other's. */
    private static Condition fits(Piece piece, Neighbour neighbour, Axis along) {
        Box around = neighbour.other.box;
        Scalar excess = Scalar.of(-Far.ENDLESS);
        Scalar corner = Terms.ZERO;
        Scalar snap = Terms.ZERO;
        for (Axis across : AXES) {
            if (across != along) {
                Scalar low = neighbour.view.least(piece.box.min(), piece.box.max(), across);
                Scalar high = neighbour.view.least(piece.box.max(), piece.box.min(), across);
                excess = excess.max(high.sub(Axes.get(around.max(), across)))
                        .max(Axes.get(around.min(), across).sub(low));
                corner = corner.add(high.max(low.negate()).square());
                snap = snap.max(high.sub(low).mul(Regulariser.SNAP));
            }
        }
        Node inner = piece.prism.solid();
        Node outer = neighbour.other.prism.solid();
        Condition within = excess.lessThan(snap);
        if (neighbour.other.axes.size() == 3) {
            return within;
        }
        Scalar offset = Axes.across(neighbour.view.origin, along).length();
        if (outer.operator().isRound()) {
            Scalar reach = inner.operator().isRound()
                    ? offset.add(piece.box.max().x().mul(neighbour.view.scale()))
                    : corner.sqrt();
            return reach.lessThan(around.max().x().add(snap));
        }
        boolean alike = inner.operator().equals(outer.operator())
                && inner.children().equals(outer.children())
                && neighbour.view.linear.equals(new Matrix3d(), Regulariser.SNAP);
        return alike ? within.and(offset.lessThan(snap)) : Terms.FALSE;
    }

    private static Node placed(Piece piece) {
        PlacedPrism prism = piece.prism;
        for (Axis axis : piece.axes) {
            prism = prism.lengthened(axis, Axes.get(piece.above, axis), Axes.get(piece.below, axis));
        }
        return prism.placed();
    }

    @SuppressWarnings("EnumOrdinal")
    private static int index(Axis axis) {
        return axis.ordinal();
    }

    private static boolean isConstant(List<? extends Value<?>> numbers) {
        return numbers.stream().allMatch(number -> ((Term) number).isLiteral());
    }

    private static Vector3d highest(Vec3 v) {
        return new Vector3d(Node.highest(v.x()), Node.highest(v.y()), Node.highest(v.z()));
    }
}
