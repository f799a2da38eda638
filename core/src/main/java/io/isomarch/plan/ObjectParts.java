package io.isomarch.plan;

import io.isomarch.plan.kind.Splitter;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one object into parts, and keeps those that it can as the object changes. */
final class ObjectParts {
    final ObjectState object;
    private final Plan plan;
    private final List<Part> parts = new ArrayList<>(1);
    private @Nullable Node shape;
    private int poseCount;
    private boolean isList;
    /** The object's {@link ObjectState#unedited()} shape, and what {@link Splitter#isCrowd} said of it. */
    private @Nullable Node unedited;

    private boolean beganAsCrowd;

    ObjectParts(Plan plan, ObjectState object) {
        this.plan = plan;
        this.object = object;
    }

    /** Catches up with the object's shape and pose. */
    void update() {
        if (!object.resolved().isIdentical(shape)) {
            reshape(object.resolved());
        }
        if (poseCount != object.poseCount()) {
            poseCount = object.poseCount();
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).invalidate();
            }
        }
    }

    private void reshape(Node next) {
        Node beforeEdits = object.unedited();
        if (beforeEdits != null && !beforeEdits.isIdentical(unedited)) {
            beganAsCrowd = Splitter.isCrowd(beforeEdits);
        }
        unedited = beforeEdits;
        // An object that is being edited is one list at every length, so that only its first edit compiles.
        boolean asList = unedited != null && !beganAsCrowd;
        List<Node> pieces = new ArrayList<>(1);
        int gone = asList || isList || shape == null ? -1 : Splitter.changedEnd(shape, next, pieces);
        int first = gone < 0 ? 0 : parts.size() - gone;
        if (gone < 0) {
            pieces = asList ? List.of(next) : Splitter.pieces(next);
            asList |= unedited != null && pieces.get(0).links() > 0;
            pieces = asList ? List.of(next) : pieces;
        }
        keepFirst(first + pieces.size());
        for (int i = 0; i < pieces.size(); i++) {
            if (first + i < parts.size()) {
                parts.get(first + i).assign(plan.store(), pieces.get(i), asList);
            } else {
                parts.add(new Part(plan, plan.store(), object, pieces.get(i), asList));
            }
        }
        isList = asList;
        shape = next;
    }

    void keepFirst(int count) {
        while (parts.size() > count) {
            plan.release(parts.remove(parts.size() - 1));
        }
    }
}
