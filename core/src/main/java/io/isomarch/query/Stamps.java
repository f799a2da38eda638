package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.node.Node;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Numbers for caches' keys, which tell a part's shape, as it now is, from any other and from itself before a change. */
final class Stamps {
    /** What a part was when it was last asked about. */
    private static final class Seen {
        WeakReference<Node> shape = new WeakReference<>(null);
        long values;
        double stamp;
    }

    private final SceneState scene;
    private final List<Seen> seen = new ArrayList<>();
    private double count;

    Stamps(Plan plan) {
        scene = (SceneState) plan.scene();
    }

    double of(Part part) {
        while (seen.size() <= part.number()) {
            seen.add(new Seen());
        }
        Seen last = seen.get(part.number());
        long values = part.shape().isLive() ? scene.valuesVersion() : 0;
        if (!last.shape.refersTo(part.shape())) {
            last.shape = new WeakReference<>(part.shape());
            last.values = -1;
        }
        if (last.values != values) {
            last.values = values;
            last.stamp = ++count;
        }
        return last.stamp;
    }

    /** One that no part has. */
    double unique() {
        return ++count;
    }
}
