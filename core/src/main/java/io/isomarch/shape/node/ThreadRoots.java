package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Slab;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Closes the seam where a thread stands on its core. No patch can follow a helix, so a copy of the thread reaches into the core. */
final class ThreadRoots {
    /** How many unions may stand between the two. */
    private static final int MAX_APART = 8;

    private ThreadRoots() {}

    /** The copies for a hard union that brings a thread to its core, or a core to its thread. */
    static List<Node> of(Node union, double margin) {
        List<Node> copies = new ArrayList<>();
        Node last = union.children().get(1).origin();
        Node rest = union.child().origin();
        for (int i = 0;
                i < MAX_APART && union.searches();
                i++, rest = rest.child().origin()) {
            boolean more = rest.operator().isHardUnion();
            Node piece = more ? rest.children().get(1).origin() : rest;
            Node copy = rooted(last, piece, margin);
            copy = copy != null ? copy : rooted(piece, last, margin);
            if (copy != null) {
                copies.add(copy);
            }
            if (!more) {
                break;
            }
        }
        return copies;
    }

    /** Null unless the one is a thread that is cut off flat, and the other holds all that lies within its root. */
    private static @Nullable Node rooted(Node piece, Node core, double margin) {
        Node placed = Painted.bare(piece);
        Node cut = placed.operator() instanceof Placement ? placed.child() : placed;
        if (!cut.operator().equals(new Combine(Combine.Mode.INTERSECT, Joint.HARD.seam()))
                || !(cut.child().operator() instanceof Copying copying && copying.isHollowThread())
                || !(cut.children().get(1).operator() instanceof Slab)) {
            return null;
        }
        Node thread = cut.child();
        Scalar root = thread.number(1);
        Node rod = Node.of(new Cylinder(), root, cut.children().get(1).number(0));
        PlacedOperand within = PlacedOperand.of(cut.isIdentical(placed) ? rod : Placement.like(placed, rod));
        PlacedOperand body = PlacedOperand.of(Painted.bare(core));
        if (!body.isConvex()
                || !Conditions.holdsAtFirst(body.holds(within, -1))
                || Conditions.holds(body.holds(within.moved(PlacedOperand.SIDE, Scalar.of(margin)), -1))) {
            return null;
        }
        Scalar by = body.holds(within, -1).select(root.mul(0.5).min(margin), Scalar.of(0));
        Node profile = Caps.raised(thread.child(), new Vector3d(-1, 0, 0), root.negate(), by, within.snap());
        if (profile.isIdentical(thread.child())) {
            return null;
        }
        Node deeper = Node.of(thread.operator(), profile, thread.number(0), root.sub(by));
        Node copy = cut.with(List.of(deeper, cut.children().get(1)));
        copy = cut.isIdentical(placed) ? copy : Placement.like(placed, copy);
        return placed.isIdentical(piece) ? copy : Painted.like(piece, copy);
    }
}
