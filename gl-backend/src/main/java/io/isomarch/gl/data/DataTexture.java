package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.plan.layout.Heap;
import java.nio.FloatBuffer;
import java.util.BitSet;
import org.lwjgl.system.MemoryUtil;

/**
 * A plan's heap as a buffer texture. Only the pages that changed are sent.
 *
 * <p>A large buffer is replaced before it is full, over several uploads: one allocates its successor, and the next ones
 * each copy a slice. All of that at once would cost many times what an edit does.
 */
public final class DataTexture {
    private static final int TEXEL_BYTES = 16;
    private static final int TEXELS_PER_UPLOAD = 1 << 14;

    /** A row is fetched whole, which may run a few texels past its end. */
    private static final int OVERRUN = 8;

    /** What one upload copies to a successor. A buffer no larger than this grows at once. */
    private static final int SLICE_TEXELS = 1 << 18;

    private final int texture = glGenTextures();
    private final int maxTexels;
    private final FloatBuffer staging = MemoryUtil.memAllocFloat(4 * TEXELS_PER_UPLOAD);
    private final int[] hostBuffer = new int[1];
    private final int[] hostTarget = new int[1];
    private int texels;
    private int buffer;
    /** The next buffer, or 0; its size; and how many of its texels are up to date. */
    private int successor;

    private int successorTexels;
    private int copied;
    /** Whether the driver had no memory for a successor, so that none is asked for until it is needed. */
    private boolean wasRefused;

    private long uploadedBytes;
    private long copiedBytes;

    /** Its limit is the lesser of this one and the driver's. */
    public DataTexture(int maxTexels) {
        this.maxTexels = Math.min(maxTexels, glGetInteger(GL_MAX_TEXTURE_BUFFER_SIZE));
    }

    int id() {
        return texture;
    }

    /** Brings it up to date, and binds it as the active unit's {@code GL_TEXTURE_BUFFER}. */
    public void upload(Heap heap) {
        int used = heap.usedTexels();
        if (used + OVERRUN > maxTexels) {
            throw new IllegalStateException("the scene's data need " + (used + OVERRUN)
                    + " texels, past this driver's GL_MAX_TEXTURE_BUFFER_SIZE of " + maxTexels);
        }
        glBindTexture(GL_TEXTURE_BUFFER, texture);
        if (texels > 0 && successor == 0 && heap.changedPages().isEmpty()) {
            return;
        }
        // Through GL_ARRAY_BUFFER, since OpenGL 3.3 cannot query the buffer bound to GL_TEXTURE_BUFFER to restore it.
        glGetIntegerv(GL_ARRAY_BUFFER_BINDING, hostBuffer);
        try {
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            sendChanges(heap);
        } finally {
            glBindBuffer(GL_ARRAY_BUFFER, hostBuffer[0]);
        }
    }

    private void sendChanges(Heap heap) {
        int used = heap.usedTexels();
        BitSet changed = heap.changedPages();
        if (texels == 0) {
            changed.set(0, (used - 1) / Heap.PAGE_TEXELS + 1);
        }
        if (used + OVERRUN > texels) {
            growAtOnce(used);
        }
        for (int page = changed.nextSetBit(0); page >= 0; ) {
            int end = Math.min(changed.nextClearBit(page), page + TEXELS_PER_UPLOAD / Heap.PAGE_TEXELS);
            send(heap, page, end);
            page = changed.nextSetBit(end);
        }
        changed.clear();
        if (successor != 0) {
            fillSuccessor(SLICE_TEXELS);
        } else if (texels > SLICE_TEXELS && texels < maxTexels && used > texels - texels / 16 && !wasRefused) {
            wasRefused = !allocateSuccessor(used);
        }
    }

    /** The old buffer is deleted last, so that it survives a failed allocation. */
    private void growAtOnce(int used) {
        if (used + OVERRUN > successorTexels) {
            dropSuccessor();
            if (!allocateSuccessor(used)) {
                throw new IllegalStateException(
                        "the driver has no memory for the scene's " + (long) TEXEL_BYTES * used + " bytes of data");
            }
        }
        fillSuccessor(texels);
    }

    /** Tells whether the driver had the memory. */
    private boolean allocateSuccessor(int used) {
        // Some drivers clear a new buffer, which cannot be spread out, so a large one gets less room to spare.
        int spare = used / (texels > 0 && texels <= SLICE_TEXELS ? 2 : 4) + 1024;
        // llvmpipe compiles every shader again at a size whose second byte is 0, which the 16 rules out.
        successorTexels = Math.min(maxTexels, (used + spare) | 16);
        successor = glGenBuffers();
        long size = (long) TEXEL_BYTES * successorTexels;
        glBindBuffer(GL_ARRAY_BUFFER, successor);
        glBufferData(GL_ARRAY_BUFFER, size, GL_DYNAMIC_DRAW);
        if (glGetBufferParameteri(GL_ARRAY_BUFFER, GL_BUFFER_SIZE) != size) {
            dropSuccessor();
        }
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        return successor != 0;
    }

    /** Copies up to so many more texels, and puts the successor in the buffer's place once it has them all. */
    private void fillSuccessor(int most) {
        int count = Math.min(most, texels - copied);
        copyToSuccessor(copied, count);
        copied += count;
        if (copied == texels) {
            int former = buffer;
            buffer = successor;
            texels = successorTexels;
            glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            successor = former;
            dropSuccessor();
            wasRefused = false;
        }
    }

    private void copyToSuccessor(int from, int count) {
        if (count > 0) {
            long start = (long) TEXEL_BYTES * from;
            glGetIntegerv(GL_COPY_WRITE_BUFFER, hostTarget);
            glBindBuffer(GL_COPY_WRITE_BUFFER, successor);
            glCopyBufferSubData(GL_ARRAY_BUFFER, GL_COPY_WRITE_BUFFER, start, start, (long) TEXEL_BYTES * count);
            glBindBuffer(GL_COPY_WRITE_BUFFER, hostTarget[0]);
            copiedBytes += (long) TEXEL_BYTES * count;
        }
    }

    private void dropSuccessor() {
        glDeleteBuffers(successor);
        successor = 0;
        successorTexels = 0;
        copied = 0;
    }

    private void send(Heap heap, int firstPage, int endPage) {
        int from = firstPage * Heap.PAGE_TEXELS;
        int count = Math.min(heap.usedTexels(), endPage * Heap.PAGE_TEXELS) - from;
        staging.clear();
        for (int page = firstPage; page < endPage; page++) {
            heap.read(page, staging);
        }
        glBufferSubData(
                GL_ARRAY_BUFFER, (long) TEXEL_BYTES * from, staging.position(0).limit(4 * count));
        uploadedBytes += (long) TEXEL_BYTES * count;
        copyToSuccessor(from, Math.min(count, copied - from));
    }

    long bytes() {
        return (long) TEXEL_BYTES * (texels + successorTexels);
    }

    long uploadedBytes() {
        return uploadedBytes;
    }

    /** All that has been copied from one buffer to the next. */
    long copiedBytes() {
        return copiedBytes;
    }

    public void delete() {
        dropSuccessor();
        glDeleteTextures(texture);
        glDeleteBuffers(buffer);
        MemoryUtil.memFree(staging.clear());
    }
}
