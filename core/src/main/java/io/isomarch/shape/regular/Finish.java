package io.isomarch.shape.regular;

import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import org.jspecify.annotations.Nullable;

/**
 * Whether a shape looks the same all over, so that it does not matter which of its pieces a point belongs to.
 *
 * @param material the {@link Painted} node, if it has one and is not mixed
 */
record Finish(boolean mixed, @Nullable Node material) {
    private static final Finish BARE = new Finish(false, null);
    private static final Finish MIXED = new Finish(true, null);

    static Finish of(Node node) {
        if (node.size() > 4 * Sides.MAX_BODIES || node.hasSamples()) {
            return MIXED;
        }
        return node.operator().isLink()
                ? of(node.child()).after(node)
                : node.children().stream().map(Finish::of).reduce(Finish::and).orElse(BARE);
    }

    /** Once one more link has joined the chain. A cutter's material never shows, and a pattern lies where it was put on. */
    Finish after(Node link) {
        if (link.operator() instanceof Combine how) {
            return how.mode() == Combine.Mode.UNION ? and(of(link.children().get(1))) : this;
        }
        return mixed || material != null ? this : Painted.isPlain(link) ? new Finish(false, link) : MIXED;
    }

    Finish and(Finish other) {
        return !mixed && !other.mixed && Painted.areAlike(material, other.material) ? this : MIXED;
    }
}
