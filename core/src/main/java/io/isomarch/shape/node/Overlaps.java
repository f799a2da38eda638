package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Value;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Axis;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Intersectiond;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Makes prisms that meet end to end overlap. Where one's cross-section lies within the other's, it is lengthened into
 * that one, so their union stays the same but its field is deep across the seam. Only prisms whose numbers are
 * constants take part: the search is over all pairs, and must be cheap enough to run at every edit.
 */
final class Overlaps {
    private static final double PARALLEL = 1 - 1e-12;

    /** A prism's box in its own space, which grows, and its pose in the chain's space. */
    private record Piece(
            PlacedPrism prism,
            List<Axis> axes,
            Matrix4d pose,
            Vector3d low,
            Vector3d high,
            @Nullable Node material) {
        double scale() {
            return pose.getScale(new Vector3d()).x;
        }

        boolean isUprightBox() {
            return axes.size() == 3
                    && IntStream.range(0, 3)
                            .mapToObj(i -> pose.getColumn(i, new Vector3d()))
                            .allMatch(side -> Math.abs(side.get(side.maxComponent())) >= PARALLEL * side.length());
        }

        Bridges.Block block() {
            Box written = prism.solid().box();
            return new Bridges.Block(posed(value(written.min()), value(written.max())), posed(low, high), material);
        }

        Aabb posed(Vector3d min, Vector3d max) {
            Vector3d from = new Vector3d();
            Vector3d to = new Vector3d();
            pose.transformAab(min, max, from, to);
            return new Aabb(from, to);
        }
    }

    private interface Visitor {
        Node visit(PlacedPrism prism, Matrix4d pose, @Nullable Node material);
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
            Box box = prism.solid().box();
            pieces.add(new Piece(prism, prism.axes(), pose, value(box.min()), value(box.max()), material));
            return prism.placed();
        });
        List<List<Piece>> neighbours = neighbours(pieces, margin);
        // Axis by axis and upwards first, so that cubes in a grid keep like cross-sections for the next axis.
        for (Axis axis : Axis.values()) {
            for (int side = 1; side >= -1; side -= 2) {
                for (int i = 0; i < pieces.size(); i++) {
                    for (Piece other : neighbours.get(i)) {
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
                        bridges(pieces, margin).stream().map(run.get(run.size() - 1)::with))
                .toList();
    }

    private static List<Node> bridges(List<Piece> pieces, double margin) {
        List<Piece> boxes = pieces.stream().filter(Piece::isUprightBox).toList();
        return boxes.isEmpty()
                ? List.of()
                : Bridges.among(
                        boxes.stream().map(Piece::block).toList(),
                        boxes.get(0).prism.solid().operator(),
                        margin);
    }

    /** A cutter's material never shows. */
    private static List<Node> visit(List<Chain.Edit> run, Visitor visitor) {
        boolean shows = run.get(0).mode() == Combine.Mode.UNION;
        return run.stream()
                .map(edit -> visit(edit.operand(), new Matrix4d(), shows ? edit.material() : null, shows, visitor))
                .toList();
    }

    private static Node visit(Node node, Matrix4d pose, @Nullable Node material, boolean shows, Visitor visitor) {
        if (Painted.isPlain(node)) {
            return node.with(List.of(visit(node.child(), pose, shows ? node : null, shows, visitor)));
        }
        if (node.operator().isHardUnion() && node.pieces() <= Regulariser.MAX_LINKS) {
            return node.with(node.children().stream()
                    .map(child -> visit(child, pose, material, shows, visitor))
                    .toList());
        }
        if (node.operator() instanceof Placement how && isConstant(node.numbers())) {
            Placement.Quaternion rotation = how.rotation(node);
            Vector3d vector = value(rotation.vector());
            Matrix4d inner = new Matrix4d(pose)
                    .translate(value(node.vector(0)))
                    .rotate(new Quaterniond(vector.x, vector.y, vector.z, ((Term) rotation.w()).value()))
                    .scale(((Term) how.factor(node)).value());
            Node child = visit(node.child(), inner, material, shows, visitor);
            return child.isIdentical(node.child()) ? node : Placement.like(node, child);
        }
        PlacedPrism prism = new PlacedPrism(node);
        if (node.operator() instanceof Placement || prism.axes().isEmpty()) {
            return node;
        }
        Box box = node.box();
        return isConstant(List.of(box.min(), box.max())) ? visitor.visit(prism, pose, material) : node;
    }

    /** For each piece, those of its material whose bounds come within the margin of its own. */
    private static List<List<Piece>> neighbours(List<Piece> pieces, double margin) {
        List<Vector3d> lows = new ArrayList<>();
        List<Vector3d> highs = new ArrayList<>();
        for (Piece piece : pieces) {
            Vector3d low = new Vector3d();
            Vector3d high = new Vector3d();
            piece.pose.transformAab(piece.low, piece.high, low, high);
            lows.add(low);
            highs.add(high.add(margin, margin, margin));
        }
        return IntStream.range(0, pieces.size())
                .mapToObj(i -> IntStream.range(0, pieces.size())
                        .filter(j -> j != i
                                && Intersectiond.testAabAab(lows.get(i), highs.get(i), lows.get(j), highs.get(j))
                                && Painted.areAlike(pieces.get(i).material, pieces.get(j).material))
                        .mapToObj(pieces::get)
                        .toList())
                .toList();
    }

    /** Lengthens one end of a piece into another, if it reaches that one and fits in it. */
    private static void lengthen(Piece piece, Axis axis, int side, Piece other, double margin) {
        if (!piece.axes.contains(axis)) {
            return;
        }
        Matrix4d toOther = other.pose.invertAffine(new Matrix4d()).mulAffine(piece.pose);
        Vector3d direction = toOther.getColumn(index(axis), new Vector3d()).mul(side);
        double unit = direction.length();
        int along = direction.maxComponent();
        if (Math.abs(direction.get(along)) < PARALLEL * unit
                || other.axes.stream().noneMatch(own -> index(own) == along)) {
            return;
        }
        Vector3d low = new Vector3d();
        Vector3d high = new Vector3d();
        toOther.transformAab(piece.low, piece.high, low, high);
        double length = other.high.get(along) - other.low.get(along);
        double snap = Regulariser.SNAP * Math.min(length, high.get(along) - low.get(along));
        double overlap = direction.get(along) > 0
                ? high.get(along) - other.low.get(along)
                : other.high.get(along) - low.get(along);
        double lack = Math.min(margin / other.scale(), length) - overlap;
        if (snap > 0 && overlap > -snap && lack > snap && fits(piece, toOther, low, high, other, along)) {
            Vector3d end = side > 0 ? piece.high : piece.low;
            end.setComponent(index(axis), end.get(index(axis)) + side * lack / unit);
        }
    }

    /** Whether a piece's cross-section lies within the other's. Its bounds are given in the other's space. */
    private static boolean fits(Piece piece, Matrix4d toOther, Vector3d low, Vector3d high, Piece other, int along) {
        Vector3d excess = high.sub(other.high, new Vector3d())
                .max(other.low.sub(low, new Vector3d()))
                .setComponent(along, 0);
        Vector3d size = high.sub(low, new Vector3d()).setComponent(along, 0);
        double snap = Regulariser.SNAP * size.length();
        Node solid = piece.prism.solid();
        Node around = other.prism.solid();
        if (other.axes.size() == 3) {
            return Math.max(excess.x, Math.max(excess.y, excess.z)) <= snap;
        }
        Vector3d offset = toOther.getTranslation(new Vector3d()).setComponent(along, 0);
        if (around.operator().isRound()) {
            double reach = solid.operator().isRound()
                    ? offset.length() + piece.high.x * piece.scale() / other.scale()
                    : low.absolute(new Vector3d())
                            .max(high.absolute(new Vector3d()))
                            .setComponent(along, 0)
                            .length();
            return reach <= other.high.x + snap;
        }
        return solid.operator().equals(around.operator())
                && solid.children().equals(around.children())
                && offset.length() <= snap
                && toOther.get3x3(new Matrix3d()).equals(new Matrix3d(), Regulariser.SNAP);
    }

    private static Node placed(Piece piece) {
        PlacedPrism prism = piece.prism;
        Box box = prism.solid().box();
        for (Axis axis : piece.axes) {
            prism = prism.lengthened(
                    axis,
                    Scalar.of(piece.high.get(index(axis))).sub(Axes.get(box.max(), axis)),
                    Axes.get(box.min(), axis).sub(piece.low.get(index(axis))));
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

    private static Vector3d value(Vec3 constant) {
        return new Vector3d(
                ((Term) constant.x()).value(), ((Term) constant.y()).value(), ((Term) constant.z()).value());
    }
}
