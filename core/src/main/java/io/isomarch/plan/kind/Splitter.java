package io.isomarch.plan.kind;

import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a shape at its outermost hard unions, so that each piece is indexed like an object of its own. */
public final class Splitter {
    /** A hard union of more pieces stays separate parts when it is edited: one list would cost more than a compile. */
    private static final int MAX_PIECES_TO_JOIN = 64;

    private Splitter() {}

    /** Whether a shape is a hard union of so many pieces that further ones should be parts too. */
    public static boolean isCrowd(Node shape) {
        List<Node> pieces = pieces(shape);
        return pieces.size() > MAX_PIECES_TO_JOIN && pieces.get(0).links() == 0;
    }

    /**
     * For two shapes that differ only in the hard unions at their ends: adds the pieces that the second has in their
     * place to a list, and returns how many pieces of the first go. Otherwise it returns −1.
     */
    public static int changedEnd(Node former, Node next, List<Node> added) {
        List<Node> gone = new ArrayList<>();
        Node a = former;
        Node b = next;
        while (!a.isIdentical(b)) {
            boolean shortens = a.links() > b.links();
            Node link = shortens ? a : b;
            if (!link.operator().isHardUnion()) {
                return -1;
            }
            split(link.children().get(1), null, null, shortens ? gone : added);
            a = shortens ? a.child() : a;
            b = shortens ? b : b.child();
        }
        Collections.reverse(added);
        return gone.size();
    }

    /** In the order in which they were written, so that an appended piece leaves the others in their places. */
    public static List<Node> pieces(Node shape) {
        List<Node> pieces = new ArrayList<>(1);
        split(shape, null, null, pieces);
        Collections.reverse(pieces);
        return pieces;
    }

    private static void split(
            Node shape, @Nullable Node outerPlacement, @Nullable Node outerMaterial, List<Node> pieces) {
        Node placement = outerPlacement;
        Node material = outerMaterial;
        Node node = shape;
        for (; ; node = node.child()) {
            Operator operator = node.operator();
            if (operator instanceof Painted) {
                material = node;
            } else if (operator instanceof Placement && (material == null || Painted.isPlain(material))) {
                placement = placement == null ? node : Placement.like(placement, node);
            } else if (operator.isHardUnion()) {
                split(node.children().get(1), placement, material, pieces);
            } else {
                break;
            }
        }
        Node painted = material == null ? node : Painted.like(material, node);
        pieces.add(placement == null ? painted : Placement.like(placement, painted));
    }
}
