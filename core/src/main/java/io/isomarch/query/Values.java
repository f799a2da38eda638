package io.isomarch.query;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parameters and the time that a shape reads: as they are in a scene, and as they were when last recorded. */
final class Values {
    /** How far {@link #now} has come from the recorded values (0) to the scene's (1). */
    double share = 1;

    private final Scene scene;
    private final Map<Term, double[]> recorded = new HashMap<>();
    private List<Term> leaves = List.of();
    private @Nullable Node shape;

    Values(Scene scene) {
        this.scene = scene;
    }

    /** Records those that move something in a shape. */
    void record(Node next) {
        if (next.moves() && !next.isIdentical(shape)) {
            shape = next;
            leaves = leaves(next, true);
            recorded.clear();
            leaves.forEach(leaf -> recorded.put(leaf, new double[1]));
        }
        for (int i = 0; i < leaves.size(); i++) {
            Objects.requireNonNull(recorded.get(leaves.get(i)))[0] = now(leaves.get(i));
        }
    }

    double now(Term leaf) {
        double last = leaf instanceof Param param ? scene.get(param) : scene.time();
        double[] first = share == 1 ? null : recorded.get(leaf);
        return first == null ? last : first[0] + share * (last - first[0]);
    }

    /** One that was not recorded has not changed. */
    double before(Term leaf) {
        double[] value = recorded.get(leaf);
        return value == null ? now(leaf) : value[0];
    }

    /** Sets some of them in another scene. */
    void copy(List<Term> some, Scene dest) {
        for (int i = 0; i < some.size(); i++) {
            double value = now(some.get(i));
            if (some.get(i) instanceof Param param) {
                if (dest.get(param) != value) {
                    dest.set(param, value);
                }
            } else if (dest.time() != value) {
                dest.time(value);
            }
        }
    }

    /** Those that a shape reads anywhere, or only in and above what moves. */
    static List<Term> leaves(Node shape, boolean onlyMoving) {
        List<Term> numbers = new ArrayList<>();
        List<Node> pending = new ArrayList<>(List.of(shape));
        while (!pending.isEmpty()) {
            Node node = pending.remove(pending.size() - 1);
            if (node.moves() || !onlyMoving) {
                node.numbers().stream()
                        .map(Term.class::cast)
                        .filter(Term::isLive)
                        .forEach(numbers::add);
                pending.addAll(node.children());
            }
        }
        return Graph.liveLeaves(numbers);
    }
}
