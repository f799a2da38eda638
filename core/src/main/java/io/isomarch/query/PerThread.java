package io.isomarch.query;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One value for each thread, which lives only while both the thread and this do. A plain {@link ThreadLocal} would let
 * a long-lived thread keep the value, and through it a discarded scene and its generated classes.
 */
final class PerThread<T> {
    @SuppressWarnings("ThreadLocalUsage") // Its values are weak.
    private final ThreadLocal<WeakReference<T>> shortcut = new ThreadLocal<>();

    private final Map<Thread, T> values = new WeakHashMap<>();
    private final Supplier<T> factory;
    /** A fast path for the usual single thread. Another thread may see a stale value, but checks the owner first. */
    private @Nullable Owned<T> first;

    private record Owned<T>(long threadId, T value) {}

    PerThread(Supplier<T> factory) {
        this.factory = factory;
    }

    T get() {
        Owned<T> owned = first;
        if (owned != null && owned.threadId == Thread.currentThread().getId()) {
            return owned.value;
        }
        WeakReference<T> known = shortcut.get();
        T value = known == null ? null : known.get();
        return value != null ? value : find();
    }

    private synchronized T find() {
        T value = values.computeIfAbsent(Thread.currentThread(), thread -> factory.get());
        shortcut.set(new WeakReference<>(value));
        if (first == null) {
            first = new Owned<>(Thread.currentThread().getId(), value);
        }
        return value;
    }
}
