package io.isomarch.shape.patch;

import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Node;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * A piece of a shape that cannot be taken apart into faces. All that is known is what it holds, what holds it, and whether another
 * is the same. That is enough where two shapes share a curved face: a point is in both pieces or in neither.
 */
public final class Atom {
    /** As a share of a length. */
    private static final double ROUNDING = 1e-9;

    /** The moves that leave it as it is. */
    enum Freedom {
        NONE,
        /** Along Z, since it is an outline drawn out without end. */
        SLIDES,
        /** About Y. */
        TURNS
    }

    private final Node shape;
    private final Freedom freedom;
    private final Pose pose;
    private final FaceTree inner;
    private final FaceTree outer;

    /** The two trees are in place already. */
    Atom(Node shape, Freedom freedom, Pose pose, FaceTree inner, FaceTree outer) {
        this.shape = shape;
        this.freedom = freedom;
        this.pose = pose;
        this.inner = inner;
        this.outer = outer;
    }

    /** A whole shape, within some faces. */
    public static Atom of(Node shape, FaceTree outer) {
        return new Atom(shape, Freedom.NONE, Pose.NONE, FaceTree.NOWHERE, outer);
    }

    /** What holds it, or else what it holds. */
    public FaceTree bound(boolean isOuter) {
        return isOuter ? outer : inner;
    }

    public boolean isSame(Atom other) {
        if (freedom != other.freedom || !shape.operator().equals(other.shape.operator())) {
            return false;
        }
        double scale = Math.abs(pose.factor());
        Vector3d apart = pose.shift().sub(other.pose.shift(), new Vector3d());
        Vector3d along = pose.vector(new Vector3d(0, 0, freedom == Freedom.SLIDES ? 1 / scale : 0));
        boolean same = apart.fma(-apart.dot(along), along).length()
                <= ROUNDING * scale * Math.min(shape.extent(), shape.featureSize());
        for (int i = 0; i < 3 && same; i++) {
            Vector3d axis = new Vector3d().setComponent(i, 1);
            boolean free = freedom == Freedom.TURNS ? i != 1 : freedom == Freedom.SLIDES && i == 2;
            same = free || pose.vector(axis).distance(other.pose.vector(axis)) <= ROUNDING * scale;
        }
        return same && (shape.equals(other.shape) || differsByRounding(other.shape));
    }

    private boolean differsByRounding(Node other) {
        return shape.children().isEmpty()
                && shape.numbers().size() == other.numbers().size()
                && IntStream.range(0, shape.numbers().size())
                        .allMatch(i -> shape.number(i) instanceof Term a
                                && other.number(i) instanceof Term b
                                && a.isLiteral()
                                && b.isLiteral()
                                && Math.abs(a.value() - b.value()) <= ROUNDING * Math.abs(a.value()));
    }
}
