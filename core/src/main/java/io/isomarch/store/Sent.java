package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.scene.state.SceneState;
import io.isomarch.scene.state.Slot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scene as its receivers have it. */
final class Sent {
    private final SceneState scene;
    private final Limits limits;
    private final ParamKeys.Given keys = new ParamKeys.Given();
    private final Pool pool = new Pool();
    private final Map<Object, Pool.Entry> byKey = new HashMap<>();

    /** By the index of the object's slot, which is all that the scene tells of a removal. */
    private final Map<Integer, ObjectCopy> objects = new HashMap<>();

    /** The scene's value of each parameter in the pool. */
    private final Map<Pool.Entry, Double> values = new LinkedHashMap<>();

    private Lights lights = new Lights(List.of(), List.of());
    private double time;
    private long nextId = 1;
    private long nextValue;
    private long seen;

    /** The lighting's statements, and the entries of their operands. */
    private record Lights(List<Statement> statements, List<Pool.Entry> operands) {
        void write(MessageWriter out) throws IOException {
            Iterator<Pool.Entry> entries = operands.iterator();
            for (Statement statement : statements) {
                out.write(statement.replacing(value -> entries.next()));
            }
        }
    }

    Sent(SceneState scene, Limits limits) {
        this.scene = scene;
        this.limits = limits;
    }

    /** The bytes of a scene's file. */
    static byte[] file(SceneState scene, Limits limits) throws IOException {
        return new Sent(scene, limits).new Draft().write().finish(true, 1, 0);
    }

    /** A message of what has changed, which then counts as sent. If it throws, nothing does. */
    byte[] changes(int sequence, int digest) throws IOException {
        Draft draft = new Draft();
        byte[] message = draft.write().finish(false, sequence, digest);
        draft.commit();
        return message;
    }

    /** A message of all that the receivers have, under the same ids. */
    byte[] whole(int sequence, int digest) throws IOException {
        MessageWriter out = new MessageWriter(0, limits);
        Definitions definitions = new Definitions(byKey, keys, out);
        for (Pool.Entry entry : pool.all()) {
            definitions.repeat(entry);
        }
        out.skipTo(nextValue);
        for (Map.Entry<Pool.Entry, Double> value : values.entrySet()) {
            out.write(Statement.of("set", value.getKey(), value.getValue()));
        }
        List<ObjectCopy> ordered = new ArrayList<>(objects.values());
        ordered.sort(Comparator.comparingLong(object -> object.order));
        for (ObjectCopy object : ordered) {
            out.object(null, object);
        }
        out.write(Statement.of("time", time));
        out.write(Statement.of("nextId", nextId));
        lights.write(out);
        return out.finish(true, sequence, digest);
    }

    /** The changes in one message. They are kept apart until it is finished, since it may pass a limit at any point. */
    private final class Draft {
        private final MessageWriter out = new MessageWriter(nextValue, limits);
        private final Definitions definitions = new Definitions(byKey, keys, out);
        private final List<Slot> slots = new ArrayList<>();
        private final long version = scene.changesAfter(seen, slots);
        private final Map<Integer, ObjectCopy> updated = new HashMap<>();
        private final Map<Pool.Entry, Double> set = new LinkedHashMap<>();
        private Lights newLights = lights;

        Draft() throws IOException {}

        MessageWriter write() throws IOException {
            // Removals come first, and then the objects in the order in which they were added.
            List<Slot> present = new ArrayList<>();
            for (Slot slot : slots) {
                ObjectCopy old = objects.get(slot.index());
                if (old != null && before(slot) == null) {
                    out.write(Statement.of("remove", old.id));
                }
                if (slot.object() != null) {
                    present.add(slot);
                }
            }
            present.sort(Comparator.comparingLong(
                    slot -> Objects.requireNonNull(slot.object()).order()));
            long impliedNextId = nextId;
            for (Slot slot : present) {
                impliedNextId = Math.max(impliedNextId, writeObject(slot).id + 1);
            }
            List<Statement> lighting = LightingCodec.statements(scene.lighting());
            if (!lighting.equals(lights.statements)) {
                newLights = new Lights(lighting, definitions.of(Statement.operands(lighting)));
                newLights.write(out);
            }
            writeValues();
            if (time != scene.time()) {
                out.write(Statement.of("time", scene.time()));
            }
            if (Quota.id(scene.nextId()) != impliedNextId) {
                out.write(Statement.of("nextId", scene.nextId()));
            }
            return out;
        }

        /** What was sent of the object that a slot holds now. */
        private @Nullable ObjectCopy before(Slot slot) {
            ObjectCopy old = objects.get(slot.index());
            ObjectState object = slot.object();
            return old != null && object != null && old.id == object.id() ? old : null;
        }

        private ObjectCopy writeObject(Slot slot) throws IOException {
            ObjectState object = Objects.requireNonNull(slot.object());
            ObjectCopy after = new ObjectCopy(
                    object.id(), definitions.of(List.of(object.shape())).get(0));
            after.order = object.order();
            after.pose.set(object.placement());
            after.visible = object.isVisible();
            after.castsShadows = object.castsShadows();
            after.layers = object.layers();
            ObjectCopy before = before(slot);
            List<Param> own = object.ownParams();
            after.values = own.stream().mapToDouble(object::get).toArray();
            after.params = before != null && before.owns(own) ? before.params : definitions.of(own);
            out.object(before, after);
            updated.put(slot.index(), after);
            return after;
        }

        private void writeValues() throws IOException {
            for (Pool.Entry param : perhapsSet()) {
                writeValue(param, Objects.requireNonNull(values.get(param)));
            }
            for (Pool.Entry param : definitions.params) {
                double initial = ((Param) param.value).initial();
                set.put(param, initial);
                writeValue(param, initial);
            }
        }

        /** The parameters that were sent before and set since; or all, if the scene has lost track. */
        private Collection<Pool.Entry> perhapsSet() {
            List<Param> recent = new ArrayList<>();
            return scene.setAfter(seen, recent)
                    ? recent.stream()
                            .distinct()
                            .map(byKey::get)
                            .filter(values::containsKey)
                            .toList()
                    : values.keySet();
        }

        private void writeValue(Pool.Entry param, double sent) throws IOException {
            double value = scene.get((Param) param.value);
            if (Double.compare(value, sent) != 0) {
                out.write(Statement.of("set", param, value));
                set.put(param, value);
            }
        }

        void commit() {
            for (Slot slot : slots) {
                ObjectCopy after = updated.get(slot.index());
                ObjectCopy before = after == null ? objects.remove(slot.index()) : objects.put(slot.index(), after);
                if (after != null) {
                    after.forEachValue(before, pool::hold);
                }
                if (before != null) {
                    before.forEachValue(after, pool::drop);
                }
            }
            newLights.operands.forEach(pool::hold);
            lights.operands.forEach(pool::drop);
            byKey.putAll(definitions.added);
            values.putAll(set);
            pool.sweep(entry -> {
                byKey.remove(Calls.key(entry.value));
                values.remove(entry);
            });
            lights = newLights;
            time = scene.time();
            nextId = scene.nextId();
            nextValue = out.nextValue();
            seen = version;
        }
    }
}
