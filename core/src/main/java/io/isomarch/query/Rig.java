package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A part in which parameters move something, taken apart into <i>limbs</i>: the solids that it adds, each of which moves
 * as one. A plan cannot ask for a part's limbs one by one, so if there are several, scenes of its own hold copies.
 * Points are in the object's space.
 */
final class Rig {
    /** A limb whose field is this near to 0, as a share of the walker's radius, makes the surface there. */
    private static final double ON_SURFACE = 1e-3;

    private final Values values;
    private final List<Limb> limbs = new ArrayList<>();
    private final Scene apart = Scene.of();
    private final Field fieldApart = Field.of(apart);
    private final Map<SceneObject, Limb> byCopy = new HashMap<>();
    private final List<Part> near = new ArrayList<>();

    /** The limbs that were left behind by the last ride, and a copy of the part that has only those. */
    private final BitSet behind = new BitSet();

    private final Scene rest = Scene.of();
    private final Field fieldOfRest = Field.of(rest);
    private @Nullable SceneObject restCopy;
    private boolean restIsStale;

    private final Vector3d scratch = new Vector3d();
    private final Matrix4d pose = new Matrix4d();
    private @Nullable Node piece;
    private List<Term> leaves = List.of();
    private int visited;

    private static final class Limb {
        final Node shape;
        final List<Node> above;
        final @Nullable Motion motion;

        @Nullable
        SceneObject copy;

        Limb(Node shape, List<Node> above, Values values) {
            this.shape = shape;
            this.above = above;
            motion = above.isEmpty() ? null : new Motion(above, values);
        }

        boolean matches(Node other, List<Node> otherAbove) {
            boolean same = shape.equals(other) && above.size() == otherAbove.size();
            for (int i = 0; same && i < above.size(); i++) {
                same = above.get(i).operator().equals(otherAbove.get(i).operator())
                        && above.get(i).numbers().equals(otherAbove.get(i).numbers());
            }
            return same;
        }
    }

    Rig(Values values) {
        this.values = values;
    }

    /** Follows the part's shape. Limbs that an edit leaves in their places are kept. */
    Rig of(Node next) {
        if (next.isIdentical(piece)) {
            return this;
        }
        piece = next;
        restIsStale = true;
        visited = 0;
        keep(next, List.of(), (shape, above) -> {
            if (visited == limbs.size() || !limbs.get(visited).matches(shape, above)) {
                dropFrom(visited);
                limbs.add(new Limb(shape, above, values));
            }
            visited++;
            return false;
        });
        dropFrom(visited);
        leaves = limbs.size() > 1 ? Values.leaves(next, false) : List.of();
        return this;
    }

    private void dropFrom(int count) {
        while (limbs.size() > count) {
            SceneObject copy = limbs.remove(limbs.size() - 1).copy;
            if (copy != null) {
                apart.remove(copy);
                byCopy.remove(copy);
            }
        }
    }

    /** A shape with only the limbs that pass a test, which sees each in turn with the operators above it. */
    private static @Nullable Node keep(Node node, List<Node> above, BiPredicate<Node, List<Node>> test) {
        if (!node.moves() || node.operator().isFractal()) {
            return test.test(node, above) ? node : null;
        }
        if (node.operator() instanceof Painted) {
            return keep(node.child(), above, test);
        }
        if (node.links() == 0) {
            List<Node> deeper = new ArrayList<>(above);
            deeper.add(node);
            Node child = keep(node.child(), deeper, test);
            return child == null ? null : over(node, child);
        }
        Node chain = null;
        for (Chain.Edit edit : Chain.edits(node)) {
            boolean adds = edit.mode() == Combine.Mode.UNION;
            Node operand = adds ? keep(edit.operand(), above, test) : edit.operand();
            if (chain == null) {
                chain = adds ? operand : null;
            } else if (operand != null) {
                chain = Node.of(edit.link().operator(), edit.link().numbers(), List.of(chain, operand));
            }
        }
        return chain;
    }

    private static Node over(Node node, Node firstChild) {
        List<Node> children = new ArrayList<>(node.children());
        children.set(0, firstChild);
        return Node.of(node.operator(), node.numbers(), children);
    }

    /** The motion of the limb whose surface a point is on, or else that it was cut from, or else of the nearest. */
    @Nullable
    Motion motionAt(Vector3dc point, double radius) {
        if (limbs.size() == 1) {
            return limbs.get(0).motion;
        }
        for (int i = byCopy.size(); i < limbs.size(); i++) {
            Limb limb = limbs.get(i);
            Node shape = limb.shape;
            for (int j = limb.above.size() - 1; j >= 0; j--) {
                shape = over(limb.above.get(j), shape);
            }
            limb.copy = apart.add(shape);
            byCopy.put(limb.copy, limb);
        }
        values.copy(leaves, apart);
        Queries queries = fieldApart.queries().at("ground", point);
        near.clear();
        queries.partsWithin(radius + Math.max(0, queries.sampler.field(0, 0, 0, 0, Far.ENDLESS)), near);
        Motion motion = null;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < near.size(); i++) {
            Motion own = Objects.requireNonNull(byCopy.get(near.get(i).object())).motion;
            double field = queries.sampler.field(near.get(i), 0, 0, 0, Solid.swell(radius), Far.ENDLESS);
            double rank = field < -ON_SURFACE * radius ? ON_SURFACE * radius : field <= ON_SURFACE * radius ? 0 : field;
            // Where a platform lies flush with the floor, it is the platform that bears the walker.
            if (rank < least || (rank == least && motion == null)) {
                least = rank;
                motion = own;
            }
        }
        return motion;
    }

    /** Finds the limbs that have not taken one point to within a tolerance of another, and tells how many they are. */
    int countLeftBehind(Vector3dc from, Vector3dc to, double tolerance, double radius) {
        for (int i = 0; i < limbs.size(); i++) {
            Motion motion = limbs.get(i).motion;
            boolean left = to.distance(motion == null ? from : motion.carry(from, radius, scratch)) > tolerance;
            restIsStale |= left != behind.get(i);
            behind.set(i, left);
        }
        behind.clear(limbs.size(), Math.max(limbs.size(), behind.length()));
        return behind.cardinality();
    }

    int size() {
        return limbs.size();
    }

    /** The part with only those limbs, of which there is at least one, in the world. */
    Field leftBehind(ObjectState object) {
        if (restIsStale || restCopy == null) {
            visited = 0;
            Node shape = Objects.requireNonNull(
                    keep(Objects.requireNonNull(piece), List.of(), (limb, above) -> behind.get(visited++)));
            restCopy = restCopy == null ? rest.add(shape) : restCopy;
            restCopy.shape(shape);
            restIsStale = false;
        }
        restCopy.pose(object.getPose(pose));
        values.copy(leaves, rest);
        return fieldOfRest;
    }
}
