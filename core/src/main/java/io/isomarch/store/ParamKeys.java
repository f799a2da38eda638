package io.isomarch.store;

import io.isomarch.expr.Param;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * A parameter keeps one key for as long as its sender lives, though it may be forgotten and defined again many times. So
 * one that the receiving side has kept stays the one that its shapes read. Neither side keeps a parameter alive.
 */
final class ParamKeys {
    record Keyed(long key, Param param) {}

    private ParamKeys() {}

    /** The sender's side. */
    static final class Given {
        private final Map<Param, Long> keys = new WeakHashMap<>();
        private long next;

        Keyed of(Param param) {
            return new Keyed(keys.computeIfAbsent(param, unknown -> next++), param);
        }
    }

    /** The receiver's side. */
    static final class Known {
        private final Map<Long, WeakReference<Param>> params = new HashMap<>();
        private int purgeAt = 64;

        /** The parameter that had this key before, if it is still alive and the same; otherwise the new one. */
        Param resolve(Keyed keyed) {
            WeakReference<Param> reference = params.get(keyed.key);
            Param old = reference == null ? null : reference.get();
            return old != null && traits(old).equals(traits(keyed.param)) ? old : keyed.param;
        }

        private static List<Object> traits(Param param) {
            return List.of(param.name(), param.initial(), param.min(), param.max());
        }

        void put(long key, Param param) {
            params.put(key, new WeakReference<>(param));
            if (params.size() > purgeAt) {
                params.values().removeIf(reference -> reference.get() == null);
                purgeAt = 64 + 2 * params.size();
            }
        }
    }
}
