package io.isomarch.jvm;

import io.isomarch.expr.graph.Callee;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Defines classes that can be unloaded. Until one is, equal code gets it again, so that a second field or mesh of a
 * scene starts on code that the JIT has already compiled.
 */
final class HiddenClasses {
    private record Code(ByteBuffer bytes, List<Callee> callees) {}

    /**
     * A key is strongly held only by its class, as the last item of the class data, so the entry goes when the class is
     * unloaded.
     */
    private static final Map<Code, WeakReference<Class<?>>> LOADED = new WeakHashMap<>();

    private HiddenClasses() {}

    /** The callees are the first items of the class data. */
    static synchronized Class<?> define(byte[] bytes, List<Callee> callees) throws IllegalAccessException {
        Code code = new Code(ByteBuffer.wrap(bytes), callees);
        WeakReference<Class<?>> known = LOADED.get(code);
        Class<?> type = known == null ? null : known.get();
        if (type == null) {
            List<Object> data = new ArrayList<>(callees);
            data.add(code);
            type = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(bytes, data, true)
                    .lookupClass();
            LOADED.remove(code);
            LOADED.put(code, new WeakReference<>(type));
        }
        return type;
    }
}
