package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.scene.state.ObjectPose;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An object as a message leaves it. A sender keeps one for each to find what has changed, and a receiver stages them. */
final class ObjectCopy {
    final long id;
    Pool.Entry shape;
    final ObjectPose pose = new ObjectPose();
    boolean visible = true;
    boolean castsShadows = true;
    int layers = 1;

    /** For a sender: greater for an object that was added later. */
    long order;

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

    /** Whether it has its own values for just these, in this order. */
    boolean owns(List<Param> others) {
        return params.size() == others.size()
                && IntStream.range(0, others.size()).allMatch(i -> param(i).equals(others.get(i)));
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
