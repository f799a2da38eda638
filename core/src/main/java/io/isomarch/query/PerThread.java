package io.isomarch.query;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;

/**
 * One value for each thread, which lives only while both the thread and this do. A plain {@link ThreadLocal} would let
 * a long-lived thread keep the value, and through it a discarded scene and its generated classes.
 */
final class PerThread<T> {
    @SuppressWarnings("ThreadLocalUsage") // Its values are weak.
    private final ThreadLocal<WeakReference<T>> shortcut = new ThreadLocal<>();

    private final Map<Thread, T> values = new WeakHashMap<>();
    private final Supplier<T> factory;

    PerThread(Supplier<T> factory) {
        this.factory = factory;
    }

    T get() {
        WeakReference<T> known = shortcut.get();
        T value = known == null ? null : known.get();
        return value != null ? value : find();
    }

    private synchronized T find() {
        T value = values.computeIfAbsent(Thread.currentThread(), thread -> factory.get());
        shortcut.set(new WeakReference<>(value));
        return value;
    }
}
