package io.isomarch.plan.kind;

import io.isomarch.shape.node.Node;
import java.util.List;

/**
 * What a plan's reader asks of it. The defaults suit the CPU, which reads doubles and follows references. A reader with
 * floats and only the heap to go by overrides them.
 */
public interface Target {
    /** For a part's shape, drawn at this scale, that is or is not kept as one list. */
    default Anchoring partAnchoring(Node painted, double scale, boolean asList) {
        return Anchoring.NONE;
    }

    /** For an operand of a list that is drawn at this scale. */
    default Anchoring operandAnchoring(Node painted, double scale) {
        return Anchoring.NONE;
    }

    /** For a kind whose structure names no anchoring. The depth is the number of lists that it stands in. */
    default Anchoring defaultAnchoring(int depth, boolean isList) {
        return Anchoring.NONE;
    }

    /** The scale to choose anchors by, for a shape that is drawn at this one. Constant if there are no anchors. */
    default double anchoringScale(double scale) {
        return 1;
    }

    /** Whether rounding stays small near the eye for a shape of this extent in the world. */
    default boolean staysPrecise(double extent) {
        return true;
    }

    /** Throws an {@link IllegalStateException} if the reader cannot take lists that nest so deep. */
    default void checkListDepth(int depth) {}

    /** The further arguments of a {@link ListCall}, taken from the numbers of a {@link ListSite}. */
    default List<Object> listArguments(Node site) {
        return List.of();
    }

    /** Whether it draws, and so heeds what objects say of being visible and of casting shadows. */
    default boolean draws() {
        return false;
    }

    /** Whether bulk data and the cells of lists must be copied to the heap. */
    default boolean readsOnlyTheHeap() {
        return false;
    }
}
