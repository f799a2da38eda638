package io.isomarch.plan.row;

import io.isomarch.expr.graph.BulkData;
import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.Table;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bulk data that a plan's shapes hold, each block once however many shapes and other blocks share it. */
public final class BulkTable {
    private static final class Entry {
        int handle;
        int users;
    }

    private final @Nullable Heap heap;
    private final IdentityHashMap<BulkData, Entry> entries = new IdentityHashMap<>();
    private final Table<BulkData> inPlace = new Table<>();
    /** The data that shapes hold, by their addresses. */
    private final Map<Integer, BulkData> copied = new HashMap<>();

    /** With a heap, the data are copied there and a handle is their address. Without, it is their place in a table. */
    BulkTable(@Nullable Heap heap) {
        this.heap = heap;
    }

    public int acquire(BulkData data) {
        int handle = hold(data);
        if (heap != null) {
            copied.put(handle, data);
        }
        return handle;
    }

    private int hold(BulkData data) {
        Entry entry = entries.get(data);
        if (entry == null) {
            entry = new Entry();
            entry.handle = heap == null ? inPlace.add(data) : copy(data, heap);
            entries.put(data, entry);
        }
        entry.users++;
        return entry.handle;
    }

    private int copy(BulkData data, Heap heap) {
        data.parts().forEach(this::hold);
        float[] numbers = data.encode(this::handle);
        int address = heap.allocateCells(data.texels());
        for (int i = 0; i < numbers.length; i += 4) {
            heap.set(address + i / 4, numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]);
        }
        return address;
    }

    public void release(BulkData data) {
        Entry entry = Objects.requireNonNull(entries.get(data));
        if (--entry.users > 0) {
            return;
        }
        entries.remove(data);
        if (heap == null) {
            inPlace.remove(entry.handle);
        } else {
            copied.remove(entry.handle);
            heap.free(entry.handle, data.texels());
            data.parts().forEach(this::release);
        }
    }

    /** The data that a handle stands for. */
    public BulkData get(int handle) {
        return heap == null ? inPlace.get(handle) : Objects.requireNonNull(copied.get(handle));
    }

    /** The handle of data that it holds. */
    public int handle(BulkData data) {
        return Objects.requireNonNull(entries.get(data)).handle;
    }
}
