package io.isomarch.scene.state;

import org.jspecify.annotations.Nullable;

/**
 * A place for one object. Slots are reused, and linked in the order of their last change, so that a reader finds what
 * changed without looking at the rest, and the scene keeps no history.
 */
public final class Slot {
    final int index;
    long stamp;

    @Nullable
    ObjectState object;

    @Nullable
    Slot older;

    @Nullable
    Slot newer;

    Slot(int index) {
        this.index = index;
    }

    public int index() {
        return index;
    }

    public @Nullable ObjectState object() {
        return object;
    }
}
