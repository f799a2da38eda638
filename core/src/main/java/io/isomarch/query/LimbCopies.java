package io.isomarch.query;

import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.query.Limbs.Limb;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Parameters;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3dc;

/** The {@link Limbs} of the shapes that are no plain edit list, in a scene of their own. A plan cannot ask for them one by one. */
final class LimbCopies {
    /** Past so many shapes, or entries of their lists, it starts again, so that chains which were edited away do not pile up. */
    private static final int CAPACITY = 1024;

    private static final int MAX_ENTRIES = 1 << 18;

    /** A part of a limb, posed in its chain's space, and the width of its blend. */
    record Copy(Part part, double width) {}

    private record Copies(List<Copy> all, List<Term> leaves) {}

    private final Scene scene = Scene.of();
    final Sampler sampler = new Sampler(new Plan(scene), null);
    private final Values values;
    private final IdentityHashMap<Node, Copies> ofSolids = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Copies> ofCutters = new IdentityHashMap<>();

    /** An edit leaves most limbs as they were. */
    private final Map<Node, SceneObject> objects = new HashMap<>();

    private int entries;
    private int longest;

    LimbCopies(Scene original) {
        values = new Values(original);
    }

    /** Call this while no copy is in use. */
    void trim() {
        if (ofSolids.size() + ofCutters.size() < CAPACITY && entries < MAX_ENTRIES) {
            return;
        }
        ofSolids.clear();
        ofCutters.clear();
        if (objects.size() > 2 * longest) {
            objects.clear();
            scene.objects().forEach(scene::remove);
        }
        entries = 0;
        longest = 0;
    }

    /** Lists a shape's hidden limbs within a distance of a point, up to date with the original scene's values. */
    void list(Node shape, boolean isCutter, Vector3dc near, double distance, List<Copy> dest) {
        IdentityHashMap<Node, Copies> known = isCutter ? ofCutters : ofSolids;
        Copies copies = known.get(shape);
        if (copies == null) {
            copies = copy(shape, isCutter);
            known.put(shape, copies);
        }
        values.copy(copies.leaves, scene);
        sampler.update();
        for (int i = 0; i < copies.all.size(); i++) {
            Copy copy = copies.all.get(i);
            if (copy.part.gap(near.x(), near.y(), near.z()) <= distance + copy.width) {
                dest.add(copy);
            }
        }
    }

    private Copies copy(Node shape, boolean isCutter) {
        List<Limb> limbs = Limbs.hidden(shape, isCutter);
        entries += limbs.size();
        longest = Math.max(longest, limbs.size());
        Map<SceneObject, Double> widths = new HashMap<>();
        limbs.forEach(limb -> widths.put(objects.computeIfAbsent(limb.placed(), scene::add), limb.width()));
        if (widths.isEmpty()) {
            return new Copies(List.of(), List.of());
        }
        sampler.update();
        List<Copy> all = sampler.plan().parts().stream()
                .filter(part -> widths.containsKey(part.object()))
                .map(part -> new Copy(part, Objects.requireNonNull(widths.get(part.object()))))
                .toList();
        return new Copies(all, Parameters.leavesOf(List.of(shape)));
    }
}
