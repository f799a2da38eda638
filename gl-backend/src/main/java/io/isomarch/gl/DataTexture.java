package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.plan.Heap;
import java.util.BitSet;

/** A plan's heap as a float texture. Only the pages that changed are sent. */
final class DataTexture {
    /** As {@code fetch} in {@code data.glsl} has it. */
    private static final int WIDTH = 1024;

    private static final int PAGES_PER_ROW = WIDTH / Heap.PAGE_TEXELS;
    private static final int ROWS_PER_UPLOAD = 16;

    /** A row is fetched whole, which may run a few texels past its end. */
    private static final int OVERRUN = 8;

    private final int id = glGenTextures();
    private final int maxRows = glGetInteger(GL_MAX_TEXTURE_SIZE);
    private final float[] staging = new float[4 * WIDTH * ROWS_PER_UPLOAD];
    private int rows;
    private long uploadedBytes;

    /** Binds the texture to the active unit and brings it up to date. The unpack state must be the default. */
    void upload(Heap heap) {
        int needed = (heap.usedTexels() + OVERRUN) / WIDTH + 1;
        if (needed > maxRows) {
            throw new IllegalStateException("the scene's data need " + needed
                    + " texture rows, past this driver's GL_MAX_TEXTURE_SIZE of " + maxRows);
        }
        glBindTexture(GL_TEXTURE_2D, id);
        BitSet changed = heap.changedPages();
        if (needed > rows) {
            rows = Math.min(maxRows, needed + needed / 4);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, WIDTH, rows, 0, GL_RGBA, GL_FLOAT, 0);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
            changed.set(0, (heap.usedTexels() - 1) / Heap.PAGE_TEXELS + 1);
        }
        for (int page = changed.nextSetBit(0); page >= 0; ) {
            int run = changed.nextClearBit(page) - page;
            int wholeRows = page % PAGES_PER_ROW == 0 ? Math.min(run / PAGES_PER_ROW, ROWS_PER_UPLOAD) : 0;
            int across = Math.min(run, PAGES_PER_ROW - page % PAGES_PER_ROW);
            int down = Math.max(wholeRows, 1);
            send(heap.data(), page * Heap.PAGE_TEXELS, across * Heap.PAGE_TEXELS, down);
            page = changed.nextSetBit(page + across * down);
        }
        changed.clear();
    }

    private void send(double[] data, int address, int width, int height) {
        int count = Math.min(4 * width * height, data.length - 4 * address);
        for (int i = 0; i < count; i++) {
            staging[i] = (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, data[4 * address + i]));
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, address % WIDTH, address / WIDTH, width, height, GL_RGBA, GL_FLOAT, staging);
        uploadedBytes += 16L * width * height;
    }

    long bytes() {
        return 16L * WIDTH * rows;
    }

    long uploadedBytes() {
        return uploadedBytes;
    }

    void delete() {
        glDeleteTextures(id);
    }
}
