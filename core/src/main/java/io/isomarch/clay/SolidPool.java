package io.isomarch.clay;

import io.isomarch.shape.node.Node;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The compiled shapes that a clay and all its later versions share, so that a stroke compiles no code. Each is lent to
 * one thread at a time.
 */
final class SolidPool {
    private final double cell;
    private final @Nullable Node base;
    private final Queue<ShapeSolid> bases = new ConcurrentLinkedQueue<>();
    private final Queue<ShapeSolid> spare = new ConcurrentLinkedQueue<>();

    SolidPool(double cell, @Nullable Node base) {
        this.cell = cell;
        this.base = base;
    }

    @Nullable
    Node base() {
        return base;
    }

    /** Runs a job on the base, or on null if there is none. */
    <T> T withBase(Function<@Nullable ImplicitSolid, T> job) {
        if (base == null) {
            return job.apply(null);
        }
        ShapeSolid kept = bases.poll();
        ShapeSolid solid = kept == null ? new ShapeSolid(cell).hold(base) : kept;
        T result = job.apply(solid);
        bases.add(solid);
        return result;
    }

    /** Runs a job on any shape. A solid whose job throws is not used again. */
    <T> T with(Node shape, Function<ImplicitSolid, T> job) {
        ShapeSolid kept = spare.poll();
        ShapeSolid solid = kept == null ? new ShapeSolid(cell) : kept;
        T result = job.apply(solid.hold(shape));
        solid.clear();
        spare.add(solid);
        return result;
    }
}
