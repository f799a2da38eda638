package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.plan.layout.Heap;
import java.nio.FloatBuffer;
import java.util.BitSet;
import org.lwjgl.system.MemoryUtil;

/** A plan's heap as a buffer texture. Only the pages that changed are sent. */
public final class DataTexture {
    private static final int TEXEL_BYTES = 16;
    private static final int TEXELS_PER_UPLOAD = 1 << 14;

    /** A row is fetched whole, which may run a few texels past its end. */
    private static final int OVERRUN = 8;

    private final int texture = glGenTextures();
    private final int maxTexels;
    private final FloatBuffer staging = MemoryUtil.memAllocFloat(4 * TEXELS_PER_UPLOAD);
    private final int[] hostBuffer = new int[1];
    private int texels;
    private int buffer;
    private long uploadedBytes;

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
        if (texels > 0 && heap.changedPages().isEmpty()) {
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
            // llvmpipe compiles every shader again at a size whose second byte is 0, which the 16 rules out.
            grow(Math.min(maxTexels, (used + used / (texels == 0 ? 4 : 2) + 1024) | 16));
        }
        for (int page = changed.nextSetBit(0); page >= 0; ) {
            int end = Math.min(changed.nextClearBit(page), page + TEXELS_PER_UPLOAD / Heap.PAGE_TEXELS);
            send(heap, page, end);
            page = changed.nextSetBit(end);
        }
        changed.clear();
    }

    /** The old buffer is deleted last, so that it survives a failed allocation. The GPU copies its contents. */
    private void grow(int newTexels) {
        int larger = glGenBuffers();
        long size = (long) TEXEL_BYTES * newTexels;
        glBindBuffer(GL_ARRAY_BUFFER, larger);
        glBufferData(GL_ARRAY_BUFFER, size, GL_DYNAMIC_DRAW);
        if (glGetBufferParameteri(GL_ARRAY_BUFFER, GL_BUFFER_SIZE) != size) {
            glDeleteBuffers(larger);
            throw new IllegalStateException("the driver has no memory for the scene's " + size + " bytes of data");
        }
        if (texels > 0) {
            int hostSource = glGetInteger(GL_COPY_READ_BUFFER);
            glBindBuffer(GL_COPY_READ_BUFFER, buffer);
            glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0, bytes());
            glBindBuffer(GL_COPY_READ_BUFFER, hostSource);
        }
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, larger);
        glDeleteBuffers(buffer);
        buffer = larger;
        texels = newTexels;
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
    }

    long bytes() {
        return (long) TEXEL_BYTES * texels;
    }

    long uploadedBytes() {
        return uploadedBytes;
    }

    public void delete() {
        glDeleteTextures(texture);
        glDeleteBuffers(buffer);
        MemoryUtil.memFree(staging.clear());
    }
}
