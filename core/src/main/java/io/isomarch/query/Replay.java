package io.isomarch.query;

import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Copies of parts that have moved, as they were part of the way through a ride. A query may not change its own scene. */
final class Replay {
    /** So many copies are kept of parts that are no longer near, since making one again makes garbage. */
    private static final int SPARE = 64;

    private record Copy(SceneObject object, List<Term> leaves) {}

    private final Scene scene = Scene.of();
    private final Values values;
    private final Collider ghost;
    private final Escape escape;
    private final Map<Part, Copy> copies = new HashMap<>();
    private final List<SceneObject> placed = new ArrayList<>();
    private final Matrix4d pose = new Matrix4d();

    Replay(Collider walker, Values values) {
        this.values = values;
        ghost = new Collider(Field.of(scene).filter(placed::contains), walker.radius, walker.height);
        escape = new Escape(ghost);
    }

    /** Begins a step, in which so many parts will be placed. */
    void begin(int count) {
        placed.clear();
        if (copies.size() > count + SPARE) {
            copies.clear();
            scene.objects().forEach(scene::remove);
        }
    }

    /** Puts a part's copy at an offset from where its object now is. */
    void place(Part part, Vector3dc offset) {
        Node piece = part.piece();
        Copy copy = copies.get(part);
        if (copy == null || !piece.isIdentical((Node) copy.object.shape())) {
            copy = new Copy(copy == null ? scene.add(piece) : copy.object, Parameters.leavesOf(List.of(piece)));
            copy.object.shape(piece);
            copies.put(part, copy);
        }
        copy.object.pose(part.object().getPose(pose).translateLocal(offset));
        placed.add(copy.object);
        values.copy(copy.leaves, scene);
    }

    /** Moves a walker's feet to where it overlaps none of them. */
    Vector3d pushOut(Vector3d feet) {
        ghost.feet.set(feet);
        escape.leaveSolids();
        return feet.set(ghost.feet);
    }
}
