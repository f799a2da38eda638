package io.isomarch.plan;

import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Seam;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a shape at its outermost hard unions, so that each piece is indexed like an object of its own. */
final class Splitter {
    /** An object that is being edited stays one list, so that no edit compiles, unless it falls into more pieces. */
    static final int MAX_PIECES_TO_JOIN = 64;

    private Splitter() {}

    /** In the order in which they were written, so that an appended piece leaves the others in their places. */
    static List<Node> pieces(Node shape) {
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
            } else if (operator instanceof Combine link
                    && link.mode() == Combine.Mode.UNION
                    && link.seam() instanceof Seam.Hard) {
                split(node.children().get(1), placement, material, pieces);
            } else {
                break;
            }
        }
        Node painted = material == null ? node : Painted.like(material, node);
        pieces.add(placement == null ? painted : Placement.like(placement, painted));
    }
}
