package io.isomarch.mesh;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The bricks that the surface passes through, by their keys. Any thread may change it. */
final class Bricks {
    /** Keys are scrambled, since Long.hashCode would give many bricks of a grid the same hash code. */
    private record Key(long value) {
        @Override
        public int hashCode() {
            return (int) ((value * 0x9E3779B97F4A7C15L) >>> 32);
        }
    }

    private final Map<Key, Brick> byKey = new ConcurrentHashMap<>();

    @Nullable
    Brick get(long key) {
        return byKey.get(new Key(key));
    }

    /** Stores a brick or none, and returns how many vertices that adds. */
    int put(long key, @Nullable Brick brick) {
        Brick old = brick == null ? byKey.remove(new Key(key)) : byKey.put(new Key(key), brick);
        return (brick == null ? 0 : brick.vertexCount()) - (old == null ? 0 : old.vertexCount());
    }

    /** In rising order. */
    long[] keys() {
        return byKey.keySet().stream().mapToLong(Key::value).sorted().toArray();
    }

    int vertexCount() {
        return byKey.values().stream().mapToInt(Brick::vertexCount).sum();
    }

    void clear() {
        byKey.clear();
    }
}
