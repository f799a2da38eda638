package io.isomarch.plan.row;

import io.isomarch.expr.graph.BulkData;
import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bulk data that a plan's shapes hold, each once however many shapes share it. */
public final class BulkTable {
    private static final class Entry {
        int handle;
        int users;
    }

    private final @Nullable Heap heap;
    private final Map<BulkData, Entry> entries = new HashMap<>();
    private final Table<BulkData> inPlace = new Table<>();

    /** With a heap, the data are copied there and a handle is their address. Without, they are read where they are. */
    BulkTable(@Nullable Heap heap) {
        this.heap = heap;
    }

    int acquire(BulkData data) {
        Entry entry = entries.get(data);
        if (entry == null) {
            entry = new Entry();
            entry.handle = heap == null ? inPlace.add(data) : copy(data, heap);
            entries.put(data, entry);
        }
        entry.users++;
        return entry.handle;
    }

    private static int copy(BulkData data, Heap heap) {
        int address = heap.allocateCells(data.texels());
        for (int i = 0; i < data.texels(); i++) {
            heap.set(address + i, data.get(i, 0), data.get(i, 1), data.get(i, 2), data.get(i, 3));
        }
        return address;
    }

    void release(BulkData data) {
        Entry entry = Objects.requireNonNull(entries.get(data));
        if (--entry.users > 0) {
            return;
        }
        entries.remove(data);
        if (heap == null) {
            inPlace.remove(entry.handle);
        } else {
            heap.free(entry.handle, data.texels());
        }
    }

    /** Replaces a handle and an index with that texel's four numbers. */
    public void read(double[] numbers) {
        int handle = (int) numbers[0];
        int index = (int) numbers[1];
        for (int i = 0; i < 4; i++) {
            numbers[i] = heap == null ? inPlace.get(handle).get(index, i) : heap.get(handle + index, i);
        }
    }
}
