package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Lathe;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.patch.Faces;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Plane;
import io.isomarch.shape.primitive.Slab;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Closes the seam where a {@link Lathe} that no patch can follow, such as a thread, stands on its core: a copy reaches into the core. */
final class LatheRoots {
    /** How many unions may stand between the two. */
    private static final int MAX_APART = 8;

    private LatheRoots() {}

    /** The copies for a hard union that brings a lathe to its core, or a core to its lathe. */
    static List<Node> of(Node union, double margin) {
        List<Node> copies = new ArrayList<>();
        Node last = union.children().get(1).origin();
        Node rest = union.child().origin();
        for (int i = 0; i < MAX_APART; i++, rest = rest.child().origin()) {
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

    /** Null unless the one is a hollow lathe, perhaps cut off flat, and the other holds all that lies within its root. */
    private static @Nullable Node rooted(Node piece, Node core, double margin) {
        Node placed = Painted.bare(piece);
        Node cut = placed.operator() instanceof Placement ? placed.child() : placed;
        boolean isCut = cut.operator().equals(new Combine(Combine.Mode.INTERSECT, Joint.HARD.seam()))
                && cut.children().get(1).operator() instanceof Slab;
        Node turned = isCut ? cut.child() : cut;
        if (!(turned.operator() instanceof Lathe lathe) || Faces.of(turned) != null) {
            return null;
        }
        Scalar root = turned.child().box().min().x();
        if (Conditions.mayHold(root.greaterThan(0).not())) {
            return null;
        }
        Scalar top = cut.box().max().y();
        Scalar half = top.sub(cut.box().min().y()).mul(0.5);
        Node rod = Placement.translate(
                Node.of(new Cylinder(), root, half), Axes.unit(Axis.Y).mul(top.sub(half)));
        PlacedOperand within = PlacedOperand.of(cut.isIdentical(placed) ? rod : Placement.like(placed, rod));
        PlacedOperand body = PlacedOperand.of(Painted.bare(core));
        if (!body.isConvex()
                || !Conditions.holdsAtFirst(body.holds(within, -1))
                || Conditions.holds(body.holds(within.moved(PlacedOperand.SIDE, Scalar.of(margin)), -1))) {
            return null;
        }
        Scalar by = body.holds(within, -1).select(root.mul(0.5).min(margin), Scalar.of(0));
        Node profile = Caps.raised(turned.child(), new Vector3d(-1, 0, 0), root.negate(), by, within.snap());
        if (profile.isIdentical(turned.child())) {
            return null;
        }
        Node deeper = withinHeights(lathe.over(turned, profile, root.sub(by)), turned.box());
        Node copy = isCut ? cut.with(List.of(deeper, cut.children().get(1))) : deeper;
        copy = cut.isIdentical(placed) ? copy : Placement.like(placed, copy);
        return placed.isIdentical(piece) ? copy : Painted.like(piece, copy);
    }

    /** A profile's slanted sides go on as it reaches inwards, and could come out of the ends of the core. */
    private static Node withinHeights(Node copy, Box written) {
        Box box = copy.box();
        Vec3 up = Axes.unit(Axis.Y);
        Node done = copy;
        if (Conditions.mayHold(box.max().y().greaterThan(written.max().y()))) {
            done = (Node) done.intersect(Node.of(new Plane(), up, written.max().y()));
        }
        if (Conditions.mayHold(box.min().y().lessThan(written.min().y()))) {
            done = (Node) done.intersect(
                    Node.of(new Plane(), up.negate(), written.min().y().negate()));
        }
        return done;
    }
}
