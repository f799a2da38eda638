package io.isomarch.query;

import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.row.Instance;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import java.util.IdentityHashMap;
import java.util.List;

/** Short chains as edit lists, in a scene of their own. As code, their operands cannot be asked for one by one. */
final class ListCopies {
    /** Past this it starts again, so that chains which were edited away do not pile up. */
    private static final int CAPACITY = 1024;

    private record Copy(Part part, List<Term> leaves) {}

    private final Scene scene = Scene.of();
    final Sampler sampler = new Sampler(new Plan(scene), null);

    private final Values values;
    private final IdentityHashMap<Node, Copy> copies = new IdentityHashMap<>();

    ListCopies(Scene original) {
        values = new Values(original);
    }

    /** The list for a chain, up to date with the original scene's values. */
    Instance of(Node chain) {
        Copy copy = copies.get(chain);
        copy = copy == null ? add(chain) : copy;
        values.copy(copy.leaves, scene);
        sampler.update();
        return copy.part.instance();
    }

    private Copy add(Node chain) {
        if (copies.size() == CAPACITY) {
            copies.clear();
            scene.objects().forEach(scene::remove);
        }
        // An object that has been edited is a list.
        SceneObject object = scene.add(Chain.edits(chain).get(0).operand());
        object.shape(chain);
        sampler.update();
        Part part = sampler.plan().parts().stream()
                .filter(each -> each.object().equals(object))
                .findFirst()
                .orElseThrow();
        Copy copy = new Copy(part, Values.leaves(chain, false));
        copies.put(chain, copy);
        return copy;
    }
}
