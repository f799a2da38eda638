package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.jvm.FreeHeap;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.state.ObjectPose;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.node.Paint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds and checks all that one file or message holds, and changes nothing. */
final class MessageReader {
    final Map<Long, ObjectCopy> changed = new LinkedHashMap<>();
    final Set<Long> removed = new LinkedHashSet<>();
    final Map<Param, Double> values = new HashMap<>();
    final Map<Long, Param> params = new HashMap<>();
    OptionalDouble time = OptionalDouble.empty();
    long nextId;
    long nextValue;

    @Nullable
    Lighting lighting;

    /** The values that the lighting refers to. */
    final List<Pool.Entry> lightingValues = new ArrayList<>();

    private final Pool pool;
    private final ParamKeys.Known known;
    private final Coat.Formulas formulas;
    private final Map<Long, ObjectCopy> objects;
    private final long firstValue;

    /** For each value that it defines: the id, the size, and then the entry. */
    private long[] ids = new long[16];

    private int[] sizes = new int[16];
    private int count;
    private final List<Pool.Entry> defined = new ArrayList<>();

    /** The formulas of a preceding {@code steps} statement. */
    private List<Term> steps = List.of();

    private final List<Pool.Entry> operands = new ArrayList<>();

    MessageReader(
            Pool pool, Map<Long, ObjectCopy> objects, long firstValue, ParamKeys.Known known, Coat.Formulas formulas) {
        this.formulas = formulas;
        this.known = known;
        this.pool = pool;
        this.objects = objects;
        this.firstValue = firstValue;
    }

    /** Reads the body twice: first to measure it, in little memory, and then to build it. */
    void read(Header header, byte[] message, Quota quota) throws IOException {
        quota.requireBody(header.expanded());
        nextValue = firstValue;
        Cbor.read(header.body(message), statement -> measure(statement, quota));
        nextValue = firstValue;
        Cbor.read(header.body(message), statement -> {
            try {
                quota.bands.run(() -> build(statement));
            } catch (Quota.LimitException e) {
                throw e;
            } catch (FreeHeap.FullException e) {
                throw Quota.heapIsFull(e);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "\"" + shortened(statement.name()) + "\" is refused: " + e.getMessage(), e);
            }
        });
    }

    private static String shortened(String name) {
        return name.substring(0, Math.min(name.length(), 40));
    }

    private void measure(Statement statement, Quota quota) {
        int size = quota.charge(
                statement,
                statement.operands().stream()
                        .mapToInt(reference -> {
                            int index = indexOf(reference);
                            return index < 0 ? older(reference).size : sizes[index];
                        })
                        .toArray());
        if (Vocabulary.defines(statement.name())) {
            if (count == ids.length) {
                ids = Arrays.copyOf(ids, 2 * count);
                sizes = Arrays.copyOf(sizes, 2 * count);
            }
            ids[count] = nextValue++;
            sizes[count++] = size;
        } else if (statement.name().equals("skip")) {
            skip(new Arguments(statement.arguments(), steps));
        }
    }

    private void skip(Arguments in) {
        long skipped = id(in);
        if (skipped < 0) {
            throw new IllegalArgumentException("it skips " + skipped + " ids");
        }
        nextValue = Quota.id(nextValue + skipped);
    }

    /** Where a value stands among those of this message, or less than 0. The first pass finds only earlier ones. */
    private int indexOf(Object reference) {
        return Arrays.binarySearch(ids, 0, count, nextValue - ((Statement.Reference) reference).back());
    }

    private Pool.Entry older(Object reference) {
        Pool.Entry entry = pool.find(nextValue - ((Statement.Reference) reference).back());
        if (entry == null) {
            throw new IllegalArgumentException("a statement refers to a value that is not defined");
        }
        return entry;
    }

    private void build(Statement statement) {
        String name = statement.name();
        List<Object> items = statement
                .replacing(reference -> {
                    int index = indexOf(reference);
                    operands.add(index < 0 ? older(reference) : defined.get(index));
                    return operands.get(operands.size() - 1).value;
                })
                .arguments();
        if (name.equals(Expressions.STEPS)) {
            steps = Expressions.read(items);
            return;
        }
        Arguments in = new Arguments(items, steps);
        if (Vocabulary.defines(name)) {
            defined.add(new Pool.Entry(
                    nextValue++,
                    resolved(Vocabulary.make(name, in)),
                    operands.toArray(Pool.Entry[]::new),
                    sizes[defined.size()]));
        } else if (LightingCodec.NAMES.contains(name)) {
            lighting = lighting == null || name.equals(LightingCodec.LIGHTING) ? new Lighting() : lighting;
            LightingCodec.apply(name, in, lighting);
            lightingValues.addAll(operands);
        } else {
            change(name, in);
        }
        in.end();
        steps = List.of();
        operands.clear();
    }

    private Object resolved(Object value) {
        if (value instanceof Paint paint) {
            return formulas.share(paint);
        }
        if (!(value instanceof ParamKeys.Keyed keyed)) {
            return value;
        }
        Param param = known.resolve(keyed);
        params.put(keyed.key(), param);
        values.put(param, param.initial());
        return param;
    }

    private void change(String name, Arguments in) {
        switch (name) {
            case "skip" -> skip(in);
            case "time" ->
                time = OptionalDouble.of(Checks.within("seconds", in.number(), -Ranges.MAX_TIME, Ranges.MAX_TIME));
            case "nextId" -> nextId = id(in);
            case "set" -> {
                Param param = in.param();
                values.put(param, SceneState.checkValue(param, in.number()));
            }
            case "object" -> {
                long id = id(in);
                in.shape().whole();
                if (!objects.containsKey(id)) {
                    changed.computeIfAbsent(id, key -> new ObjectCopy(id, lastOperand()));
                }
                object(id).shape = lastOperand();
            }
            case "remove" -> {
                long id = object(id(in)).id;
                changed.remove(id);
                if (objects.containsKey(id)) {
                    removed.add(id);
                }
            }
            case "pose" -> pose(object(id(in)).pose, in);
            case "switches" -> {
                ObjectCopy object = object(id(in));
                object.visible = in.flag();
                object.castsShadows = in.flag();
                object.layers = in.integer();
            }
            case "owns" -> {
                ObjectCopy object = object(id(in));
                object.values = in.rest(Arguments::param).stream()
                        .mapToDouble(Param::initial)
                        .toArray();
                object.params = List.copyOf(operands.subList(operands.size() - object.values.length, operands.size()));
            }
            case "own" -> {
                ObjectCopy object = object(id(in));
                while (in.remaining() > 0) {
                    int index = Checks.count("the index of an own value", in.integer(), 0, object.values.length - 1);
                    object.values[index] = SceneState.checkValue(object.param(index), in.number());
                }
            }
            default -> throw new IllegalArgumentException("there is no such statement");
        }
    }

    private Pool.Entry lastOperand() {
        if (operands.isEmpty()) {
            throw new IllegalArgumentException("it refers to no value");
        }
        return operands.get(operands.size() - 1);
    }

    private static long id(Arguments in) {
        return Quota.id(in.id());
    }

    /** The object's state so far, to be changed. */
    private ObjectCopy object(long id) {
        ObjectCopy known = changed.containsKey(id) ? changed.get(id) : objects.get(id);
        if (known == null || removed.contains(id)) {
            throw new IllegalArgumentException("there is no object with the id " + id);
        }
        return changed.computeIfAbsent(id, key -> known.duplicate());
    }

    private static void pose(ObjectPose pose, Arguments in) {
        for (int axis = 0; axis < 3; axis++) {
            pose.translation.setComponent(axis, Checks.coordinate("position", in.number()));
        }
        pose.rotation.identity();
        pose.scale = 1;
        if (in.remaining() > 0) {
            pose.rotation.set(in.number(), in.number(), in.number(), in.number());
            Checks.within("the quaternion's square", pose.rotation.lengthSquared(), 1 - 1e-6, 1 + 1e-6);
            pose.scale = Checks.within("scale", in.number(), 1 / Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE);
        }
    }
}
