package io.isomarch.scene.state;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.BoneParams;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Parameters;
import io.isomarch.shape.node.Work;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/**
 * The scene. Its lock guards the list of changes and the values, so that a field that is wrongly queried during a
 * change still sees that change afterwards.
 */
public final class SceneState implements Scene {
    private static final int RECENT = 256;

    final Matrix4d scratch = new Matrix4d();
    final DataSize dataSize = new DataSize();

    private final ObjectPose bonePose = new ObjectPose();
    private final double[] boneValues = new double[7];
    private final Map<Long, ObjectState> objects = new LinkedHashMap<>();
    private final Deque<Slot> freeSlots = new ArrayDeque<>();
    /** Weak, so that the parameters of discarded shapes do not pile up. */
    private final Map<Param, double[]> values = new java.util.WeakHashMap<>();

    private long nextId = 1;
    private long nextLocalId = -1;
    private boolean isCopy;
    /** The last parameters that were set, in a ring, and the version that each made. */
    private final @Nullable Param[] recent = new Param[RECENT];

    private final long[] recentVersions = new long[RECENT];
    private int latest;

    private int slotCount;
    private @Nullable Slot newest;
    private volatile long version;
    private volatile long valuesVersion;
    private volatile double time;
    private Lighting lighting = new Lighting();

    @Override
    public SceneObject add(Shape shape) {
        Node node = Node.from("shape", shape).whole();
        requireRoom(List.of(node), List.of());
        Work.checked(node);
        while (isCopy && objects.containsKey(nextLocalId)) {
            nextLocalId--;
        }
        return add(isCopy ? nextLocalId-- : nextId, node);
    }

    /** Adds an object under an id that is free, with a shape that is known to fit. */
    public ObjectState add(long id, Node node) {
        Slot slot = freeSlots.isEmpty() ? new Slot(slotCount++) : freeSlots.pop();
        ObjectState object = new ObjectState(this, id, slot, node);
        Long key = id;
        boolean listed = false;
        try {
            objects.put(key, object);
            listed = true;
        } finally {
            // A map that runs out of memory as it grows has already taken the object.
            if (!listed) {
                objects.remove(key);
            }
        }
        nextId = Math.max(nextId, id + 1);
        dataSize.add(node);
        slot.object = object;
        touch(slot);
        return object;
    }

    @Override
    public void remove(SceneObject object) {
        if (!objects.remove(Checks.given("object", object).id(), object)) {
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
        return List.copyOf(objects.values());
    }

    @Override
    public SceneObject object(long id) {
        ObjectState object = find(id);
        if (object == null) {
            throw new IllegalArgumentException("the scene has no object with the id " + id);
        }
        return object;
    }

    public @Nullable ObjectState find(long id) {
        return objects.get(id);
    }

    /**
     * Makes this a receiver's copy. Objects added to it then get ids from −1 down, since the sender gives out the
     * others.
     */
    public void becomeCopy() {
        isCopy = true;
    }

    /** More than any id that it has had. */
    public long nextId() {
        return nextId;
    }

    public void reserveIdsBelow(long id) {
        nextId = Math.max(nextId, id);
    }

    /** Throws unless the data would fit with some shapes in place of others. */
    public void requireRoom(List<Node> added, List<Node> removed) {
        dataSize.requireRoom(added, removed);
    }

    @Override
    public Param param(String name) {
        return named(params(), Checks.given("name", name));
    }

    @Override
    public Bone bone(String name) {
        List<Param> params = params();
        return BoneParams.named(Checks.given("name", name), part -> named(params, part));
    }

    private List<Param> params() {
        List<Term> read = Parameters.leavesOf(
                objects.values().stream().map(ObjectState::shape).toList());
        return Stream.concat(
                        read.stream().filter(Param.class::isInstance).map(Param.class::cast),
                        objects.values().stream().flatMap(object -> object.ownParams().stream()))
                .distinct()
                .toList();
    }

    private static Param named(List<Param> params, String name) {
        List<Param> found =
                params.stream().filter(param -> param.name().equals(name)).toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException("the scene has "
                    + (found.isEmpty() ? "no parameter" : found.size() + " parameters") + " named \"" + name + "\"");
        }
        return found.get(0);
    }

    @Override
    public Aabb bounds() {
        return SceneBounds.of(objects.values(), time);
    }

    @Override
    public synchronized void set(Param param, double value) {
        checkValue(param, value);
        values.computeIfAbsent(param, key -> new double[1])[0] = value;
        touchValues();
        latest = (latest + 1) % RECENT;
        recent[latest] = param;
        recentVersions[latest] = version;
    }

    public static double checkValue(Param param, double value) {
        if (!(value >= Checks.given("param", param).min() && value <= param.max())) {
            throw new IllegalArgumentException("value of parameter \"" + param + "\" must be from " + param.min()
                    + " to " + param.max() + ", but is " + value);
        }
        return value;
    }

    @Override
    public void set(Bone bone, Matrix4fc matrix) {
        set(bone, scratch.set(Checks.given("matrix", matrix)));
    }

    @Override
    public void set(Bone bone, Matrix4dc matrix) {
        double[] pose = valuesOf(bone, matrix);
        for (int i = 0; i < pose.length; i++) {
            set(((BoneParams) bone).params().get(i), pose[i]);
        }
    }

    /** What a matrix sets a bone's parameters to, in an array that the next call reuses. */
    double[] valuesOf(Bone bone, Matrix4dc matrix) {
        List<Param> params = ((BoneParams) Checks.given("bone", bone)).params();
        bonePose.set("a bone's matrix", scratch.set(Checks.given("matrix", matrix)));
        if (Math.abs(bonePose.scale - 1) > 0.02) {
            throw new IllegalArgumentException(
                    "the matrix of bone \"" + bone + "\" must not scale, but does by " + bonePose.scale);
        }
        for (int axis = 0; axis < 3; axis++) {
            boneValues[axis] = checkValue(params.get(axis), bonePose.translation.get(axis));
        }
        Quaterniond q = bonePose.rotation;
        // Rounding can leave a component of a unit quaternion just past 1.
        boneValues[3] = org.joml.Math.clamp(-1, 1, q.x);
        boneValues[4] = org.joml.Math.clamp(-1, 1, q.y);
        boneValues[5] = org.joml.Math.clamp(-1, 1, q.z);
        boneValues[6] = org.joml.Math.clamp(-1, 1, q.w);
        return boneValues;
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

    /** Adds the parameters that were set after a version to a list. False if there were too many to remember. */
    public synchronized boolean setAfter(long seen, List<Param> dest) {
        if (recentVersions[(latest + 1) % RECENT] > seen) {
            return false;
        }
        for (int i = latest; recentVersions[i] > seen; i = Math.floorMod(i - 1, RECENT)) {
            dest.add(Objects.requireNonNull(recent[i]));
        }
        return true;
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
