package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.scene.state.Pose;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An object as a message leaves it. A sender keeps one for each to find what has changed, and a receiver stages them. */
final class ObjectCopy {
    final long id;
    Pool.Entry shape;
    final Pose pose = new Pose();
    boolean visible = true;
    boolean castsShadows = true;
    int layers = 1;

    /** The parameters that it has its own values for. Copies share this list until it changes. */
    List<Pool.Entry> params = List.of();

    double[] values = {};

    ObjectCopy(long id, Pool.Entry shape) {
        this.id = id;
        this.shape = shape;
    }

    /** One to change, which leaves this as it is. */
    ObjectCopy duplicate() {
        ObjectCopy other = new ObjectCopy(id, shape);
        other.pose.set(pose);
        other.visible = visible;
        other.castsShadows = castsShadows;
        other.layers = layers;
        other.params = params;
        other.values = values.clone();
        return other;
    }

    boolean hasPoseOf(ObjectCopy other) {
        return pose.translation.equals(other.pose.translation)
                && pose.rotation.equals(other.pose.rotation)
                && pose.scale == other.pose.scale;
    }

    boolean hasSwitchesOf(ObjectCopy other) {
        return visible == other.visible && castsShadows == other.castsShadows && layers == other.layers;
    }

    Param param(int index) {
        return (Param) params.get(index).value;
    }

    /** Hands over each value that it refers to, but for the parameters of another that has the same. */
    void forEachValue(@Nullable ObjectCopy other, Consumer<Pool.Entry> action) {
        action.accept(shape);
        if (other == null || !params.equals(other.params)) {
            params.forEach(action);
        }
    }
}
