package io.isomarch.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values that a sender and its receivers both hold, by id. Both count references alike, and after each message forget
 * what no object reaches. So no message has to say so, and hours of edits leave nothing behind.
 */
final class Pool {
    private final Map<Long, Entry> entries = new HashMap<>();
    private final List<Entry> dropped = new ArrayList<>();

    /** A shape, a material, a parameter or a block of samples. */
    static final class Entry {
        final long id;
        final Object value;
        final Entry[] operands;

        /** Its operators with shared parts written out, as {@link Quota} counts them. */
        final int size;

        private int users;

        Entry(long id, Object value, Entry[] operands, int size) {
            this.id = id;
            this.value = value;
            this.operands = operands;
            this.size = size;
        }
    }

    @Nullable
    Entry find(long id) {
        return entries.get(id);
    }

    /** In the order of their ids. */
    List<Entry> all() {
        return entries.values().stream()
                .sorted(Comparator.comparingLong(entry -> entry.id))
                .toList();
    }

    /** Holds a value, and all that it is made from. */
    void hold(Entry root) {
        Deque<Entry> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            Entry entry = open.pop();
            if (entry.users++ == 0) {
                entries.put(entry.id, entry);
                Collections.addAll(open, entry.operands);
            }
        }
    }

    /** Undoes a hold at the next {@link #sweep}, since the same message may yet use the value. */
    void drop(Entry root) {
        dropped.add(root);
    }

    /** Ends a message, and tells of each value that is forgotten. */
    void sweep(Consumer<Entry> forgotten) {
        while (!dropped.isEmpty()) {
            Entry entry = dropped.remove(dropped.size() - 1);
            if (--entry.users == 0) {
                entries.remove(entry.id);
                Collections.addAll(dropped, entry.operands);
                forgotten.accept(entry);
            }
        }
    }
}
