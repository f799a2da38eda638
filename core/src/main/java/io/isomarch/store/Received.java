package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.scene.state.LightList;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scene that is made from messages, with what the next one may refer to. */
final class Received {
    final SceneState scene = new SceneState();
    private Pool pool = new Pool();
    private final Map<Long, ObjectCopy> objects = new HashMap<>();
    private final ParamKeys.Known known = new ParamKeys.Known();
    private final Coat.Formulas formulas = new Coat.Formulas();
    private List<Pool.Entry> lightingValues = List.of();
    private long nextValue;
    private int sequence;
    private int digest;
    private final Limits limits;

    Received(Limits limits) {
        this.limits = limits;
    }

    /** Applies a message, or throws and changes nothing. The exception's text completes "The file ...". */
    void apply(byte[] message) throws IOException {
        Header header = Header.open(message, message.length);
        header.verify(message);
        requireInOrder(header);
        boolean whole = header.whole();
        MessageReader read = whole
                ? new MessageReader(new Pool(), Map.of(), 0, known, formulas)
                : new MessageReader(pool, objects, nextValue, known, formulas);
        try {
            read.read(header, message, new Quota(limits));
            if (whole) {
                objects.keySet().stream()
                        .filter(id -> !read.changed.containsKey(id))
                        .forEach(read.removed::add);
            }
            requireRoom(read);
        } catch (Quota.LimitException e) {
            throw new IOException("is too large: " + e.getMessage(), e);
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new IOException("is damaged: " + e.getMessage(), e);
        }
        commit(read, whole);
        sequence = header.sequence();
        digest = header.nextDigest();
    }

    private void requireInOrder(Header header) throws IOException {
        int ahead = header.sequence() - sequence;
        boolean isNew = sequence == 0 && digest == 0;
        if (header.whole() ? ahead <= 0 && !isNew : ahead != 1) {
            throw new IOException("is out of order: it is number " + Integer.toUnsignedString(header.sequence())
                    + ", and " + Integer.toUnsignedString(sequence + 1) + " is due");
        }
        if (!header.whole() && header.digest() != digest) {
            throw new IOException("is out of order: it follows other messages than those that were applied");
        }
    }

    /** Runs the scene's own checks first, since a change to it cannot be undone. */
    private void requireRoom(MessageReader read) {
        List<Node> added = new ArrayList<>();
        List<Node> removed = new ArrayList<>();
        for (long id : read.removed) {
            Stream.ofNullable(scene.find(id)).forEach(object -> removed.add(object.shape()));
        }
        for (ObjectCopy after : read.changed.values()) {
            ObjectState object = scene.find(after.id);
            Node shape = (Node) after.shape.value;
            if (object != null && !objects.containsKey(after.id)) {
                throw new IllegalArgumentException(
                        "the id " + after.id + " is that of an object which was added to the copy");
            }
            if (object == null || !shape.isIdentical(object.shape())) {
                added.add(shape);
                Stream.ofNullable(object).forEach(old -> removed.add(old.shape()));
            }
        }
        try {
            scene.requireRoom(added, removed);
        } catch (IllegalArgumentException e) {
            throw new Quota.LimitException(String.valueOf(e.getMessage()));
        }
        Set<Node> checked = Collections.newSetFromMap(new IdentityHashMap<>());
        for (ObjectCopy after : read.changed.values()) {
            ObjectCopy before = objects.get(after.id);
            Node shape = (Node) after.shape.value;
            if (checked.add(shape) && (before == null || !Chain.needsNoMoreWork(shape, (Node) before.shape.value))) {
                Work.checked(shape);
            }
        }
    }

    private void commit(MessageReader read, boolean whole) {
        Pool former = pool;
        pool = whole ? new Pool() : pool;
        for (long id : read.removed) {
            Objects.requireNonNull(objects.remove(id)).forEachValue(null, former::drop);
            Stream.ofNullable(scene.find(id)).forEach(scene::remove);
        }
        read.params.forEach(known::put);
        read.values.forEach(scene::set);
        for (ObjectCopy after : read.changed.values()) {
            ObjectCopy before = objects.put(after.id, after);
            after.forEachValue(before, pool::hold);
            if (before != null) {
                before.forEachValue(after, former::drop);
            }
            // An object that the receiving side has removed is not added again.
            ObjectState object = before == null ? scene.add(after.id, (Node) after.shape.value) : scene.find(after.id);
            if (object != null) {
                update(object, before == null ? new ObjectCopy(after.id, after.shape) : before, after);
            }
        }
        if (whole || read.lighting != null) {
            lightingValues.forEach(former::drop);
            lightingValues = read.lightingValues;
            lightingValues.forEach(pool::hold);
        }
        pool.sweep(forgotten -> {});
        nextValue = read.nextValue;
        scene.reserveIdsBelow(read.nextId);
        read.time.ifPresent(scene::time);
        if (read.lighting != null) {
            if (LightList.wasEverUsed(scene.lighting())) {
                ((LightList) read.lighting.lights()).markUsed();
            }
            scene.lighting(read.lighting);
        }
    }

    /** Sets only what has changed, so that the receiving side may hide an object, say, and it stays hidden. */
    private static void update(ObjectState object, ObjectCopy before, ObjectCopy after) {
        if (!before.shape.equals(after.shape)) {
            object.takeShape((Node) after.shape.value);
        }
        if (!before.hasPoseOf(after)) {
            object.pose(after.pose);
        }
        if (before.visible != after.visible) {
            object.visible(after.visible);
        }
        if (before.castsShadows != after.castsShadows) {
            object.castsShadows(after.castsShadows);
        }
        if (before.layers != after.layers) {
            object.layers(after.layers);
        }
        double[] former = before.params.equals(after.params) ? before.values : carriedOver(object, before, after);
        for (int i = 0; i < former.length; i++) {
            if (Double.compare(former[i], after.values[i]) != 0) {
                object.set(after.param(i), after.values[i]);
            }
        }
    }

    /** Drops the own values that are gone, and returns what each that is left was before, or NaN for a new one. */
    private static double[] carriedOver(ObjectState object, ObjectCopy before, ObjectCopy after) {
        Map<Param, Double> gone = new HashMap<>();
        IntStream.range(0, before.values.length).forEach(i -> gone.put(before.param(i), before.values[i]));
        double[] former = IntStream.range(0, after.values.length)
                .mapToDouble(i -> Objects.requireNonNullElse(gone.remove(after.param(i)), Double.NaN))
                .toArray();
        gone.keySet().forEach(object::unset);
        return former;
    }
}
