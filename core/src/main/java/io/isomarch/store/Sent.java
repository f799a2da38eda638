package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Term;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.scene.state.SceneState;
import io.isomarch.scene.state.Slot;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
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
    private final ParamKeys.Given keys;
    private final Pool pool = new Pool();
    private final Map<Object, Pool.Entry> byKey = new HashMap<>();

    /** By the index of the object's slot. */
    private final List<@Nullable ObjectCopy> objects = new ArrayList<>();

    /** By id, in the order in which they were added. */
    private final Map<Long, ObjectCopy> ordered = new LinkedHashMap<>();

    /** The scene's value of each parameter in the pool. */
    private final Map<Pool.Entry, Double> values = new LinkedHashMap<>();

    private List<Statement> lighting = List.of();
    /** The values that the lighting refers to. */
    private List<Pool.Entry> lightingValues = List.of();

    private double time;
    private long nextId = 1;
    private long nextValue;
    private long seen;

    Sent(SceneState scene, ParamKeys.Given keys) {
        this.scene = scene;
        this.keys = keys;
    }

    /** Writes what has changed, and takes it as sent. */
    MessageWriter catchUp() throws IOException {
        MessageWriter out = new MessageWriter(nextValue);
        List<Slot> slots = new ArrayList<>();
        boolean valuesChanged = scene.valuesVersion() > seen;
        seen = scene.changesAfter(seen, slots);
        // Removals come first, and then the objects in the order in which they were added.
        for (Slot slot : slots) {
            removeStale(slot, out);
        }
        slots.removeIf(slot -> slot.object() == null);
        slots.sort(Comparator.comparingLong(
                slot -> Objects.requireNonNull(slot.object()).order()));
        for (Slot slot : slots) {
            update(slot, out);
        }
        List<Statement> now = LightingCodec.statements(scene.lighting());
        if (!now.equals(lighting)) {
            lighting = now;
            lightingValues.forEach(pool::drop);
            lightingValues = entries(
                    now.stream()
                            .flatMap(statement -> statement.operands().stream())
                            .toList(),
                    out);
            lightingValues.forEach(pool::hold);
            writeLighting(out);
        }
        pool.sweep(entry -> {
            byKey.remove(Calls.key(entry.value));
            values.remove(entry);
        });
        if (valuesChanged) {
            for (Pool.Entry param : values.keySet()) {
                updateValue(param, out);
            }
        }
        updateRest(out);
        nextValue = out.nextValue();
        return out;
    }

    private void removeStale(Slot slot, MessageWriter out) throws IOException {
        while (objects.size() <= slot.index()) {
            objects.add(null);
        }
        ObjectCopy copy = objects.get(slot.index());
        ObjectState object = slot.object();
        if (copy != null && (object == null || object.id() != copy.id)) {
            out.write(Statement.of("remove", copy.id));
            copy.forEachValue(null, pool::drop);
            objects.set(slot.index(), null);
            ordered.remove(copy.id);
        }
    }

    private void update(Slot slot, MessageWriter out) throws IOException {
        ObjectState object = Objects.requireNonNull(slot.object());
        ObjectCopy after = new ObjectCopy(
                object.id(), entries(List.of(object.shape()), out).get(0));
        after.pose.set(object.placement());
        after.visible = object.isVisible();
        after.castsShadows = object.castsShadows();
        after.layers = object.layers();
        ObjectCopy before = objects.set(slot.index(), after);
        ordered.put(after.id, after);
        List<Param> own = object.ownParams();
        boolean same = before != null && before.params.size() == own.size();
        after.values = new double[own.size()];
        for (int i = 0; i < own.size(); i++) {
            after.values[i] = object.get(own.get(i));
            same = same && before != null && before.param(i).equals(own.get(i));
        }
        after.params = same && before != null ? before.params : entries(own, out);
        out.object(before, after);
        nextId = Math.max(nextId, after.id + 1);
        after.forEachValue(before, pool::hold);
        if (before != null) {
            before.forEachValue(after, pool::drop);
        }
    }

    private void updateValue(Pool.Entry param, MessageWriter out) throws IOException {
        Double value = scene.get((Param) param.value);
        if (!value.equals(values.put(param, value))) {
            out.write(Statement.of("set", param, value));
        }
    }

    private void updateRest(MessageWriter out) throws IOException {
        if (time != scene.time()) {
            time = scene.time();
            out.write(Statement.of("time", time));
        }
        if (nextId != scene.nextId()) {
            nextId = scene.nextId();
            out.write(Statement.of("nextId", nextId));
        }
    }

    private void writeLighting(MessageWriter out) throws IOException {
        Iterator<Pool.Entry> values = lightingValues.iterator();
        for (Statement statement : lighting) {
            out.write(statement.replacing(value -> values.next()));
        }
    }

    /** A value whose operands are being defined. */
    private record Pending(Object value, List<Statement> statements, List<Object> operands, List<Pool.Entry> defined) {
        static Pending of(Object value, List<Statement> statements) {
            List<Object> operands = statements.stream()
                    .flatMap(statement -> statement.operands().stream())
                    .toList();
            return new Pending(value, statements, operands, new ArrayList<>(operands.size()));
        }
    }

    /** Defines what the receivers lack of some values. It keeps its own stack, since a chain may be a million long. */
    private List<Pool.Entry> entries(List<?> roots, MessageWriter out) throws IOException {
        Deque<Pending> path = new ArrayDeque<>();
        path.push(new Pending(roots, List.of(), List.copyOf(roots), new ArrayList<>(roots.size())));
        while (true) {
            Pending top = path.element();
            if (top.defined.size() < top.operands.size()) {
                Object operand = top.operands.get(top.defined.size());
                Pool.Entry known = byKey.get(Calls.key(operand));
                if (known == null) {
                    path.push(Pending.of(operand, defining(operand)));
                } else {
                    top.defined.add(known);
                }
            } else if (path.size() == 1) {
                return top.defined;
            } else {
                define(path.pop(), out);
            }
        }
    }

    private List<Statement> defining(Object value) {
        return Calls.defining(value instanceof Param param && ((Term) param).readsScene() ? keys.of(param) : value);
    }

    private void define(Pending pending, MessageWriter out) throws IOException {
        Pool.Entry[] operands = pending.defined.toArray(Pool.Entry[]::new);
        Pool.Entry entry =
                new Pool.Entry(out.nextValue(), pending.value, operands, out.define(pending.statements, operands));
        byKey.put(Calls.key(entry.value), entry);
        if (entry.value instanceof Param param && ((Term) param).readsScene()) {
            values.put(entry, param.initial());
            updateValue(entry, out);
        }
    }

    /** Writes all that the receivers have, under the same ids. */
    MessageWriter replay() throws IOException {
        MessageWriter out = new MessageWriter(0);
        for (Pool.Entry entry : pool.all()) {
            out.skipTo(entry.id);
            out.define(defining(entry.value), entry.operands);
        }
        out.skipTo(nextValue);
        for (Map.Entry<Pool.Entry, Double> value : values.entrySet()) {
            out.write(Statement.of("set", value.getKey(), value.getValue()));
        }
        for (ObjectCopy object : ordered.values()) {
            out.object(null, object);
        }
        out.write(Statement.of("time", time));
        out.write(Statement.of("nextId", nextId));
        writeLighting(out);
        return out;
    }
}
