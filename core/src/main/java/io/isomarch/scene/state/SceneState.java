package io.isomarch.scene.state;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Work;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The scene. */
public final class SceneState implements Scene {
    final Matrix4d scratch = new Matrix4d();

    private final Set<SceneObject> objects = new LinkedHashSet<>();
    private final Deque<Slot> freeSlots = new ArrayDeque<>();
    /** Weak, so that the parameters of discarded shapes do not pile up. */
    private final Map<Param, double[]> values = new java.util.WeakHashMap<>();

    private int slotCount;
    private @Nullable Slot newest;
    private long version;
    private long valuesVersion;
    private double time;
    private Lighting lighting = new Lighting();

    @Override
    public SceneObject add(Shape shape) {
        Node node = Work.checked(Node.from("shape", shape));
        Slot slot = freeSlots.isEmpty() ? new Slot(slotCount++) : freeSlots.pop();
        ObjectState object = new ObjectState(this, slot, node);
        slot.object = object;
        objects.add(object);
        touch(slot);
        return object;
    }

    @Override
    public void remove(SceneObject object) {
        if (!objects.remove(Checks.given("object", object))) {
            throw new IllegalArgumentException("object is not in this scene: " + object);
        }
        Slot slot = ((ObjectState) object).slot;
        slot.object = null;
        freeSlots.push(slot);
        touch(slot);
    }

    void touch(Slot slot) {
        slot.stamp = ++version;
        if (slot.equals(newest)) {
            return;
        }
        if (slot.older != null) {
            slot.older.newer = slot.newer;
        }
        if (slot.newer != null) {
            slot.newer.older = slot.older;
        }
        if (newest != null) {
            newest.newer = slot;
        }
        slot.older = newest;
        slot.newer = null;
        newest = slot;
    }

    @Override
    public List<SceneObject> objects() {
        return List.copyOf(objects);
    }

    @Override
    public void set(Param param, double value) {
        if (!(value >= Checks.given("param", param).min() && value <= param.max())) {
            throw new IllegalArgumentException(
                    "value of " + param + " must be from " + param.min() + " to " + param.max() + ", but is " + value);
        }
        values.computeIfAbsent(param, key -> new double[1])[0] = value;
        valuesVersion = ++version;
    }

    @Override
    public double get(Param param) {
        double[] value = values.get(Checks.given("param", param));
        return value == null ? param.initial() : value[0];
    }

    @Override
    public void time(double seconds) {
        time = Checks.within("seconds", seconds, -Ranges.MAX_TIME, Ranges.MAX_TIME);
        valuesVersion = ++version;
    }

    @Override
    public double time() {
        return time;
    }

    @Override
    public void lighting(Lighting lighting) {
        this.lighting = Checks.given("lighting", lighting);
    }

    @Override
    public Lighting lighting() {
        return lighting;
    }

    /** Rises with every change of objects, parameters or time. */
    public long version() {
        return version;
    }

    /** The version at which a parameter or the time was last set. */
    public long valuesVersion() {
        return valuesVersion;
    }

    /** Of the slots changed after that version, the one changed first. The others follow by {@link Slot#newer()}. */
    public @Nullable Slot firstChangedAfter(long seen) {
        Slot first = null;
        for (Slot slot = newest; slot != null && slot.stamp > seen; slot = slot.older) {
            first = slot;
        }
        return first;
    }
}
