package io.isomarch.query;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parameters and the time that a shape reads: as they are in a scene, and as they were when last recorded. */
final class Values {
    /** How far {@link #now} has come from the recorded values (0) to the scene's (1). */
    double share = 1;

    private final Scene scene;
    private final Map<Term, Recorded> recorded = new HashMap<>();
    private List<Recorded> all = List.of();
    private @Nullable Node shape;
    private @Nullable ObjectState owner;

    /** A value of an object, which may get one of its own, or lose it, and then reads another leaf. */
    private static final class Recorded {
        final ObjectState object;
        final Term shared;
        double value;

        Recorded(ObjectState object, Term shared) {
            this.object = object;
            this.shared = shared;
        }
    }

    Values(Scene scene) {
        this.scene = scene;
    }

    /** Records those that move something in an object's shape. */
    void record(ObjectState object) {
        Node next = object.resolved();
        if (next.moves() && !(next.isIdentical(shape) && object.equals(owner))) {
            shape = next;
            owner = object;
            recorded.clear();
            movers(object.shape()).forEach(leaf -> recorded.put(readFor(object, leaf), new Recorded(object, leaf)));
            all = List.copyOf(recorded.values());
        }
        for (int i = 0; i < all.size(); i++) {
            all.get(i).value = latest(readFor(all.get(i).object, all.get(i).shared));
        }
    }

    private static Term readFor(ObjectState object, Term leaf) {
        return leaf instanceof Param param ? (Term) object.readFor(param) : leaf;
    }

    private double latest(Term leaf) {
        return leaf instanceof Param param ? scene.get(param) : scene.time();
    }

    /** Before a ride: lets the leaves that the object now reads find what was recorded. */
    void follow() {
        for (int i = 0; i < all.size(); i++) {
            recorded.putIfAbsent(readFor(all.get(i).object, all.get(i).shared), all.get(i));
        }
    }

    double now(Term leaf) {
        Recorded first = recorded.get(leaf);
        if (first == null) {
            return latest(leaf);
        }
        double last = latest(readFor(first.object, first.shared));
        return share == 1 ? last : first.value + share * (last - first.value);
    }

    /** One that was not recorded has not changed. */
    double before(Term leaf) {
        Recorded first = recorded.get(leaf);
        return first == null ? latest(leaf) : first.value;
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

    /** Those that a shape reads in and above what moves. */
    private static List<Term> movers(Node shape) {
        List<Term> numbers = new ArrayList<>();
        List<Node> pending = new ArrayList<>(List.of(shape));
        while (!pending.isEmpty()) {
            Node node = pending.remove(pending.size() - 1);
            if (node.moves()) {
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
