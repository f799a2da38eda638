package io.isomarch.plan;

import io.isomarch.plan.bvh.Bvh;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.layout.BvhChild;
import io.isomarch.plan.layout.Heap;
import java.util.ArrayList;
import java.util.List;

/** A few kinds that share their programs, and a table in the heap with a {@link BvhChild} for each of their parts. */
public final class KindGroup {
    final List<Kind> kinds = new ArrayList<>();

    private final Heap heap;
    private final Bvh bvh;
    private final int since;
    private final List<Part> parts = new ArrayList<>();
    private int version;
    private int address;
    private int capacity;

    KindGroup(Heap heap, Bvh bvh, int since) {
        this.heap = heap;
        this.bvh = bvh;
        this.since = since;
        version = since;
    }

    /** Read only. */
    public List<Kind> kinds() {
        return kinds;
    }

    /** The {@link Plan#codeVersion} that brought its first kind. */
    public int since() {
        return since;
    }

    /** The {@link Plan#codeVersion} at which its own code last changed. */
    public int version() {
        return version;
    }

    /** Where its table begins. */
    public int address() {
        return address;
    }

    public int partCount() {
        return parts.size();
    }

    int weight() {
        return kinds.stream().mapToInt(Kind::weight).sum();
    }

    void changedAt(int codeVersion) {
        version = Math.max(version, codeVersion);
    }

    void add(Part part) {
        part.group = this;
        part.slot = parts.size();
        parts.add(part);
    }

    /** The last part takes its slot, and is returned, since its record must be written again. */
    Part remove(Part part) {
        Part last = parts.remove(parts.size() - 1);
        part.group = null;
        if (!last.equals(part)) {
            last.slot = part.slot;
            parts.set(last.slot, last);
        }
        return last;
    }

    /** After the index has been committed. */
    void write(Part part) {
        if (parts.size() > capacity) {
            writeAll();
        }
        bvh.writeLeaf(address + BvhChild.TEXELS * part.slot, part.number());
    }

    void writeAll() {
        if (parts.size() > capacity) {
            free();
            capacity = parts.size() + parts.size() / 2;
            address = heap.allocateCells(BvhChild.TEXELS * capacity);
        }
        for (int i = 0; i < parts.size(); i++) {
            write(parts.get(i));
        }
    }

    void free() {
        heap.free(address, BvhChild.TEXELS * capacity);
    }
}
