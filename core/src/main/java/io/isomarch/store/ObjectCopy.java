package io.isomarch.store;

import io.isomarch.scene.state.Pose;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** An object as a message leaves it. A sender keeps one for each to find what has changed, and a receiver stages them. */
final class ObjectCopy {
    final long id;
    Pool.Entry shape;
    final Pose pose = new Pose();
    boolean visible = true;
    boolean castsShadows = true;
    int layers = 1;

    /** Its own value of each parameter. */
    final Map<Pool.Entry, Double> own = new LinkedHashMap<>(0);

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
        other.own.putAll(own);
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

    /** Hands over each value that it refers to. */
    void forEachValue(Consumer<Pool.Entry> action) {
        action.accept(shape);
        own.keySet().forEach(action);
    }
}
