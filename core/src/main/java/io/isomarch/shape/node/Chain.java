package io.isomarch.shape.node;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a run of booleans, through any materials on the way, as an ordered list of edits. */
public final class Chain {
    /** A longer or heavier chain is cheaper as a list that is pruned per cell than as straight code. */
    public static final int MAX_INLINE_LINKS = 5;

    public static final int MAX_INLINE_WEIGHT = 40;

    private Chain() {}

    /**
     * One operand, and how it joins those before it. The first is a hard union.
     *
     * @param link the node that joins it, or for the first the operand itself
     * @param material the first {@link Painted} node that follows it in the chain
     */
    public record Edit(
            Combine.Mode mode,
            Joint joint,
            Node operand,
            Node link,
            @Nullable Node material) {
        /** The operand in that material. A cutter never shows, so it stays as it is. */
        public Node painted() {
            return painted(operand);
        }

        /** The same for another shape in the operand's place. */
        public Node painted(Node shape) {
            return material == null || mode != Combine.Mode.UNION ? shape : Painted.like(material, shape);
        }

        public boolean isPatch() {
            return link.links() > 0 && joint.isHard() && mode != Combine.Mode.INTERSECT && Lifted.isPatch(operand);
        }

        /** Whether it is a boolean with anything but a sphere. Until a list has one, its patches are spheres too. */
        public boolean isEdged() {
            Node placed = Painted.bare(operand);
            Node leaf = placed.operator() instanceof Placement ? placed.child() : placed;
            return link.links() > 0 && !leaf.operator().isSphere();
        }

        /** Whether it takes solid away, and may end flush with a face as it does. */
        public boolean mayCutFlush() {
            return mode != Combine.Mode.UNION && (joint.isHard() || isEdged());
        }

        /** Whether the two do the same, whatever chains they stand in. */
        public boolean matches(Edit other) {
            return mode == other.mode
                    && (hasMaterialOf(other) || mode != Combine.Mode.UNION)
                    && joint.seam().equals(other.joint.seam())
                    && Equality.sameNumber(joint.width(), other.joint.width())
                    && operand.equals(other.operand);
        }

        private boolean hasMaterialOf(Edit other) {
            return Painted.areAlike(material, other.material);
        }
    }

    public static boolean isLong(Node node) {
        return node.links() > MAX_INLINE_LINKS || (node.links() > 0 && node.weight() > MAX_INLINE_WEIGHT);
    }

    public static List<Edit> edits(Node end) {
        return editsAfter(end, position -> null);
    }

    /**
     * The last edits of a chain, back to where it is the very chain that a reader already has.
     *
     * @param known the reader's edit at each position, or null
     */
    public static List<Edit> editsAfter(Node end, IntFunction<@Nullable Edit> known) {
        List<Edit> edits = new ArrayList<>();
        Node material = null;
        for (Node node = end; ; node = node.child()) {
            if (node.operator() instanceof Painted) {
                material = node;
                continue;
            }
            Edit edit = edit(node, material);
            Edit former = known.apply(node.links());
            if (former != null && former.link.isIdentical(node) && former.hasMaterialOf(edit)) {
                break;
            }
            edits.add(edit);
            if (node.links() == 0) {
                break;
            }
        }
        Collections.reverse(edits);
        return edits;
    }

    /** Where a walk back along each of two chains ends: at the last link that they share, or else at their first shapes. */
    record Fork(Node one, Node other) {}

    /** It costs the links in which they differ. */
    static Fork fork(Node one, Node other) {
        Node a = one;
        Node b = other;
        while (!a.isIdentical(b) && (a.operator().isLink() || b.operator().isLink())) {
            if (a.operator() instanceof Painted || (a.links() >= b.links() && !(b.operator() instanceof Painted))) {
                a = a.child();
            } else {
                b = b.child();
            }
        }
        return new Fork(a, b);
    }

    /** Whether two chains begin with equal shapes. */
    public static boolean haveSameBase(Node one, Node other) {
        Fork fork = fork(one, other);
        return fork.one.origin().equals(fork.other.origin());
    }

    /**
     * Whether a chain surely passes {@link Work#checked}, given that another has: it is that one with links taken off,
     * and with others put on that neither hold a repeat nor widen its blends. It costs the links in which they differ.
     */
    public static boolean needsNoMoreWork(Node next, Node checked) {
        Fork fork = fork(next, checked);
        for (Node link = next; !link.isIdentical(fork.one); link = link.child()) {
            if (link.operator() instanceof Combine && link.children().get(1).searches()) {
                return false;
            }
        }
        return fork.one.isIdentical(fork.other) && next.blendReach() <= checked.blendReach();
    }

    /** Whether a list that holds one operand has the code for another. That for a turned or scaled one serves any pose. */
    public static boolean serves(Node operand, Node other) {
        Node a = Painted.isPlain(operand) ? operand.child() : operand;
        Node b = Painted.isPlain(other) ? other.child() : other;
        return (isPosed(a) || !isPosed(b))
                && haveSameOperators(
                        a.operator() instanceof Placement ? a.child() : a,
                        b.operator() instanceof Placement ? b.child() : b);
    }

    private static boolean isPosed(Node node) {
        return node.operator() instanceof Placement how && (how.rotated() || how.scaled());
    }

    private static boolean haveSameOperators(Node a, Node b) {
        return a.operator().equals(b.operator())
                && !isLong(a)
                && a.numbers().size() == b.numbers().size()
                && a.children().size() == b.children().size()
                && IntStream.range(0, a.children().size())
                        .allMatch(i -> haveSameOperators(
                                a.children().get(i), b.children().get(i)));
    }

    public static Edit edit(Node link, @Nullable Node material) {
        if (link.operator() instanceof Combine combine) {
            Joint joint = link.numbers().isEmpty() ? Joint.HARD : new Joint(combine.seam(), link.number(0));
            return new Edit(combine.mode(), joint, link.children().get(1), link, material);
        }
        return new Edit(Combine.Mode.UNION, Joint.HARD, link, link, material);
    }
}
