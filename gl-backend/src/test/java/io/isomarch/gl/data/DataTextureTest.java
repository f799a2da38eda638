package io.isomarch.gl.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.plan.layout.Heap;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The GPU's copy is the heap, at every stage of its growth. */
class DataTextureTest {
    private static final int MEGABYTE = 1 << 20;

    private final Heap heap = new Heap(true);
    private final Random random = new Random(1);
    private DataTexture texture;

    @BeforeEach
    void create() {
        TestGl.makeCurrent();
        texture = new DataTexture(Heap.MAX_TEXELS);
    }

    @AfterEach
    void delete() {
        texture.delete();
    }

    /** Adds texels, changes a few old ones, and uploads. */
    private void edit(int texels) {
        int address = heap.allocateCells(texels);
        heap.set(address + texels - 1, address, 1, 2, 3);
        for (int i = 0; i < 20; i++) {
            heap.set(random.nextInt(address), random.nextInt(1000), i, 0, 0);
        }
        texture.upload(heap);
    }

    private void assertHoldsTheHeap() {
        float[] expected = new float[4 * heap.usedTexels()];
        for (int i = 0; i < expected.length; i++) {
            expected[i] = (float) heap.get(i / 4, i % 4);
        }
        float[] held = new float[expected.length];
        glBindBuffer(GL_ARRAY_BUFFER, glGetInteger(GL_TEXTURE_BUFFER_DATA_STORE_BINDING));
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, held);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        assertThat(Arrays.mismatch(held, expected)).isNegative();
    }

    @Test
    void steadyGrowthCopiesOnlyASliceInEachUpload() {
        while (heap.usedTexels() < 1_500_000) {
            long copied = texture.copiedBytes();
            edit(2048);
            assertThat(texture.copiedBytes() - copied).isLessThan(5 * MEGABYTE);
        }
        assertHoldsTheHeap();
        for (int i = 0; i < 8; i++) {
            texture.upload(heap);
        }
        assertThat(texture.bytes()).isLessThan(22L * heap.usedTexels());
    }

    @Test
    void aLeapWhileTheSuccessorIsHalfFullLosesNothing() {
        edit(600_000);
        for (int leap : new int[] {1 << 16, 1 << 19}) {
            long bytes = texture.bytes();
            while (texture.bytes() == bytes) {
                edit(2048);
            }
            edit(16);
            edit(16);
            assertHoldsTheHeap();
            edit(leap);
            assertHoldsTheHeap();
        }
    }

    @Test
    void aSmallHeapGetsASmallBuffer() {
        for (int i = 0; i < 100; i++) {
            edit(64);
        }
        assertHoldsTheHeap();
        assertThat(texture.bytes()).isLessThan(MEGABYTE / 4);
    }
}
