package io.isomarch.scene.state;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Aabb;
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

/**
 * The scene. Its lock guards the list of changes and the values, so that a field that is wrongly queried during a
 * change still sees that change afterwards.
 */
public final class SceneState implements Scene {
    final Matrix4d scratch = new Matrix4d();
    final DataSize dataSize = new DataSize();

    private final Set<SceneObject> objects = new LinkedHashSet<>();
    private final Deque<Slot> freeSlots = new ArrayDeque<>();
    /** Weak, so that the parameters of discarded shapes do not pile up. */
    private final Map<Param, double[]> values = new java.util.WeakHashMap<>();

    private int slotCount;
    private @Nullable Slot newest;
    private volatile long version;
    private volatile long valuesVersion;
    private volatile double time;
    private Lighting lighting = new Lighting();

    @Override
    public SceneObject add(Shape shape) {
        Node node = Node.from("shape", shape);
        dataSize.requireRoom(node, null);
        Work.checked(node);
        Slot slot = freeSlots.isEmpty() ? new Slot(slotCount++) : freeSlots.pop();
        ObjectState object = new ObjectState(this, slot, node);
        boolean listed = false;
        try {
            listed = objects.add(object);
        } finally {
            // A set that runs out of memory as it grows has already taken the object.
            if (!listed) {
                objects.remove(object);
            }
        }
        dataSize.add(node);
        slot.object = object;
        touch(slot);
        return object;
    }

    @Override
    public void remove(SceneObject object) {
        if (!objects.remove(Checks.given("object", object))) {
            throw new IllegalArgumentException("object is not in this scene: " + object);
        }
        Slot slot = ((ObjectState) object).slot;
        dataSize.remove(((ObjectState) object).shape());
        slot.object = null;
        touch(slot);
        freeSlots.push(slot);
    }

    synchronized void touch(Slot slot) {
        slot.stamp = version + 1;
        version = slot.stamp;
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
    public Aabb bounds() {
        return objects.stream()
                .map(ObjectState.class::cast)
                .map(object -> object.placement().applyTo(object.shape()).box().evaluate(this::get, time))
                .reduce(Aabb.EMPTY, Aabb::union);
    }

    @Override
    public synchronized void set(Param param, double value) {
        if (!(value >= Checks.given("param", param).min() && value <= param.max())) {
            throw new IllegalArgumentException("value of parameter \"" + param + "\" must be from " + param.min()
                    + " to " + param.max() + ", but is " + value);
        }
        values.computeIfAbsent(param, key -> new double[1])[0] = value;
        touchValues();
    }

    @Override
    public synchronized double get(Param param) {
        double[] value = values.get(Checks.given("param", param));
        return value == null ? param.initial() : value[0];
    }

    @Override
    public synchronized void time(double seconds) {
        time = Checks.within("seconds", seconds, -Ranges.MAX_TIME, Ranges.MAX_TIME);
        touchValues();
    }

    private synchronized void touchValues() {
        long next = version + 1;
        valuesVersion = next;
        version = next;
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

    /** Adds the slots that changed after a version to a list, the earliest first, and returns the present version. */
    public synchronized long changesAfter(long seen, List<Slot> dest) {
        Slot first = null;
        for (Slot slot = newest; slot != null && slot.stamp > seen; slot = slot.older) {
            first = slot;
        }
        for (Slot slot = first; slot != null; slot = slot.newer) {
            dest.add(slot);
        }
        return version;
    }

    @Override
    public String toString() {
        return "a scene of " + objects.size() + " objects";
    }
}
