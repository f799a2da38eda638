package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Node;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Defines in one message the values that its receivers lack. */
final class Definitions {
    /** The values that it has defined, by {@link Calls#key}. */
    final Map<Object, Pool.Entry> added = new HashMap<>();

    /** The parameters among them, in order. */
    final List<Pool.Entry> params = new ArrayList<>();

    private final Map<Object, Pool.Entry> known;
    private final ParamKeys.Given keys;
    private final MessageWriter out;
    private final Set<Node> searched = Collections.newSetFromMap(new IdentityHashMap<>());

    /** A value whose operands are being defined. */
    private record Pending(Object value, List<Statement> statements, List<?> operands, List<Pool.Entry> defined) {
        static Pending of(Object value, List<Statement> statements) {
            List<Object> operands = Statement.operands(statements);
            return new Pending(value, statements, operands, new ArrayList<>(operands.size()));
        }
    }

    Definitions(Map<Object, Pool.Entry> known, ParamKeys.Given keys, MessageWriter out) {
        this.known = known;
        this.keys = keys;
        this.out = out;
    }

    private Pool.@Nullable Entry find(Object value) {
        Object key = Calls.key(value);
        Pool.Entry entry = added.get(key);
        return entry == null ? known.get(key) : entry;
    }

    /** The entries of some values, defining those that are new. It keeps its own stack, since a chain may be a million long. */
    List<Pool.Entry> of(List<?> values) throws IOException {
        Deque<Pending> path = new ArrayDeque<>();
        path.push(new Pending(values, List.of(), values, new ArrayList<>(values.size())));
        while (true) {
            Pending top = path.element();
            if (top.defined.size() < top.operands.size()) {
                Object operand = top.operands.get(top.defined.size());
                Pool.Entry entry = find(operand);
                if (entry == null) {
                    path.push(Pending.of(operand, statements(operand)));
                } else {
                    top.defined.add(entry);
                }
            } else if (path.size() == 1) {
                return top.defined;
            } else {
                add(path.pop());
            }
        }
    }

    private void add(Pending pending) throws IOException {
        Object value = pending.value instanceof Node node ? node.origin() : pending.value;
        Pool.Entry[] operands = pending.defined.toArray(Pool.Entry[]::new);
        Pool.Entry entry = new Pool.Entry(out.nextValue(), value, operands, write(value, pending.statements, operands));
        added.put(Calls.key(value), entry);
        if (isParam(value)) {
            params.add(entry);
        }
    }

    /** Defines a value that was sent before, under the same id. */
    void repeat(Pool.Entry entry) throws IOException {
        out.skipTo(entry.id);
        write(entry.value, statements(entry.value), entry.operands);
    }

    /** The leaves of a repeat's cell are {@link Param}s too, but have no value in a scene. */
    private static boolean isParam(Object value) {
        return value instanceof Param && ((Term) value).readsScene();
    }

    private List<Statement> statements(Object value) {
        return Calls.defining(isParam(value) ? keys.of((Param) value) : value);
    }

    private int write(Object value, List<Statement> statements, Pool.Entry[] operands) throws IOException {
        if (value instanceof Node shape
                && shape.followsReach()
                && !shape.written().name().equals("unpainted")) {
            countBands(shape);
        }
        return out.define(statements, operands);
    }

    /** Counts what a shape's factory will derive from clay. That lies in the rewrites beneath it, which are not stored. */
    private void countBands(Node shape) {
        Deque<Node> open = new ArrayDeque<>(shape.children());
        while (!open.isEmpty()) {
            Node node = open.pop();
            boolean isStored = node.isIdentical(node.origin()) && find(node) != null;
            if (node.followsReach() && !isStored && searched.add(node)) {
                out.quota.bands.count(node);
                open.addAll(node.children());
            }
        }
    }
}
