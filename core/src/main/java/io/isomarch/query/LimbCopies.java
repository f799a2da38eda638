package io.isomarch.query;

import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.query.Limbs.Limb;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Parameters;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.operator.Mirror;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.RepeatAround;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The {@link Limbs} of short chains, in a scene of their own. As code, they cannot be asked for one by one. */
final class LimbCopies {
    /** Past this it starts again, so that chains which were edited away do not pile up. */
    private static final int CAPACITY = 1024;

    /** A part of a limb, posed in its chain's space, and the width of its blend. */
    record Copy(Part part, double width) {}

    private record Copies(List<Copy> all, List<Term> leaves) {}

    private final Scene scene = Scene.of();
    final Sampler sampler = new Sampler(new Plan(scene), null);
    private final Values values;
    private final IdentityHashMap<Node, Copies> ofSolids = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Copies> ofCutters = new IdentityHashMap<>();

    LimbCopies(Scene original) {
        values = new Values(original);
    }

    /** Call this while no copy is in use. */
    void trim() {
        if (ofSolids.size() + ofCutters.size() >= CAPACITY) {
            ofSolids.clear();
            ofCutters.clear();
            scene.objects().forEach(scene::remove);
        }
    }

    /** Lists a shape's limbs but for a solid's first, up to date with the original scene's values. */
    void list(Node shape, boolean isCutter, List<Copy> dest) {
        IdentityHashMap<Node, Copies> known = isCutter ? ofCutters : ofSolids;
        Copies copies = known.get(shape);
        if (copies == null) {
            copies = copy(shape, isCutter);
            known.put(shape, copies);
        }
        values.copy(copies.leaves, scene);
        sampler.update();
        for (int i = 0; i < copies.all.size(); i++) {
            dest.add(copies.all.get(i));
        }
    }

    private Copies copy(Node shape, boolean isCutter) {
        List<Limb> limbs = Limbs.of(shape, isCutter, LimbCopies::opens);
        Map<SceneObject, Double> widths = new HashMap<>();
        limbs.stream().skip(isCutter ? 0 : 1).forEach(limb -> widths.put(scene.add(limb.placed()), limb.width()));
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

    /** Under other operators a limb's copy is not where the limb is. */
    private static boolean opens(Node node) {
        Operator how = node.operator();
        boolean places = how instanceof Placement
                || how instanceof Mirror
                || how instanceof Repeat
                || how instanceof RepeatAround;
        return !node.isTight() && (places || (how.isLink() && node.links() <= Chain.MAX_INLINE_LINKS));
    }
}
