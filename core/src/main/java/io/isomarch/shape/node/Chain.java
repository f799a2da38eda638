package io.isomarch.shape.node;

import java.util.Arrays;
import java.util.List;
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
     * @param material the first {@link Painted} node that follows it in the chain
     */
    public record Edit(
            Combine.Mode mode,
            Joint joint,
            Node operand,
            @Nullable Node material) {
        /** The operand in that material. A cutter never shows, so it stays as it is. */
        public Node painted() {
            return material == null || mode != Combine.Mode.UNION ? operand : Painted.like(material, operand);
        }

        /** Whether the two do the same, whatever chains they stand in. */
        public boolean matches(Edit other) {
            boolean sameMaterial = material == null && other.material == null;
            if (material != null && other.material != null) {
                sameMaterial = material.operator().equals(other.material.operator())
                        && Node.sameNumbers(material.numbers(), other.material.numbers());
            }
            return mode == other.mode
                    && (sameMaterial || mode != Combine.Mode.UNION)
                    && joint.seam().equals(other.joint.seam())
                    && Node.sameNumber(joint.width(), other.joint.width())
                    && operand.equals(other.operand);
        }
    }

    public static boolean isLong(Node node) {
        return node.links() > MAX_INLINE_LINKS || (node.links() > 0 && node.weight() > MAX_INLINE_WEIGHT);
    }

    public static List<Edit> edits(Node end) {
        Edit[] edits = new Edit[end.links() + 1];
        Node material = null;
        Node node = end;
        for (; node.links() > 0 || node.operator() instanceof Painted; node = node.child()) {
            if (node.operator() instanceof Combine combine) {
                Joint joint = node.numbers().isEmpty() ? Joint.HARD : new Joint(combine.seam(), node.number(0));
                edits[node.links()] =
                        new Edit(combine.mode(), joint, node.children().get(1), material);
            } else {
                material = node;
            }
        }
        edits[0] = new Edit(Combine.Mode.UNION, Joint.HARD, node, material);
        return Arrays.asList(edits);
    }
}
