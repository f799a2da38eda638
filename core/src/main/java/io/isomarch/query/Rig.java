package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.query.Limbs.Limb;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A part in which parameters move something, taken apart into {@link Limbs} that each move as one. A plan cannot ask for
 * them one by one, so if there are several, a scene of its own holds copies. Points are in the object's space.
 */
final class Rig {
    /** A limb whose field is this near to 0, as a share of the walker's radius, makes the surface there. */
    private static final double ON_SURFACE = 1e-3;

    private final Values values;
    private final List<Bone> bones = new ArrayList<>();
    private final Scene apart = Scene.of();
    private final Field fieldApart = Field.of(apart);
    private final List<SceneObject> copies = new ArrayList<>();
    private final Map<SceneObject, Bone> byCopy = new HashMap<>();
    private final List<Part> near = new ArrayList<>();
    private @Nullable Node piece;
    private List<Term> leaves = List.of();

    private record Bone(Limb limb, @Nullable Motion motion) {}

    Rig(Values values) {
        this.values = values;
    }

    /** Follows the part's shape. Limbs that an edit leaves in their places are kept. */
    Rig of(Node next) {
        if (next.isIdentical(piece)) {
            return this;
        }
        piece = next;
        List<Limb> limbs = Limbs.moving(next);
        int kept = 0;
        while (kept < Math.min(bones.size(), limbs.size())
                && bones.get(kept).limb.matches(limbs.get(kept))) {
            kept++;
        }
        bones.subList(kept, bones.size()).clear();
        while (copies.size() > kept) {
            SceneObject copy = copies.remove(copies.size() - 1);
            apart.remove(copy);
            byCopy.remove(copy);
        }
        for (Limb limb : limbs.subList(kept, limbs.size())) {
            bones.add(new Bone(limb, limb.above().isEmpty() ? null : new Motion(limb, values)));
        }
        leaves = limbs.size() > 1 ? Parameters.leavesOf(List.of(next)) : List.of();
        return this;
    }

    /** The motion of the limb whose surface a point is on, or else that it was cut from, or else of the nearest. */
    @Nullable
    Motion motionAt(Vector3dc point, double radius) {
        if (bones.size() == 1) {
            return bones.get(0).motion;
        }
        while (copies.size() < bones.size()) {
            Bone bone = bones.get(copies.size());
            SceneObject copy = apart.add(bone.limb.placed());
            copies.add(copy);
            byCopy.put(copy, bone);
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
}
