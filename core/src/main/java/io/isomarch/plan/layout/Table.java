package io.isomarch.plan.layout;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives objects small numbers, by which the heap can point to them. */
public final class Table<T> {
    private final List<@Nullable T> items = new ArrayList<>();
    private final Deque<Integer> free = new ArrayDeque<>();

    public int add(T item) {
        if (free.isEmpty()) {
            items.add(item);
            return items.size() - 1;
        }
        int index = free.pop();
        items.set(index, item);
        return index;
    }

    public void remove(int index) {
        items.set(index, null);
        free.push(index);
    }

    public T get(int index) {
        return Objects.requireNonNull(items.get(index));
    }

    /** Those that are present, in the order of their numbers. */
    public List<T> items() {
        return items.stream().filter(Objects::nonNull).toList();
    }

    /** All numbers are below this. */
    public int limit() {
        return items.size();
    }

    public @Nullable T find(int index) {
        return items.get(index);
    }
}
