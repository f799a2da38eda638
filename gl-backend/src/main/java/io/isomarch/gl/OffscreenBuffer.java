package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import java.nio.FloatBuffer;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryUtil;

/**
 * The float textures that one of our own passes draws into. They only grow, so that a changing resolution or a second
 * view allocates nothing.
 */
final class OffscreenBuffer {
    /** Sizes are rounded up to this, so that a window that is being dragged larger seldom allocates. */
    private static final int GRAIN = 64;

    private static final int[] PACKING = {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES
    };

    private final GlContext context;
    private final HostState state;
    private final HostTarget target;
    private final int unit;
    private final int[] formats;
    private final int[] textures;
    private int framebuffer;
    private int width;
    private int height;

    /** Its textures are read on the units from the given one up. */
    OffscreenBuffer(GlContext context, HostState state, HostTarget target, int unit, int... formats) {
        this.context = context;
        this.state = state;
        this.target = target;
        this.unit = unit;
        this.formats = formats.clone();
        textures = new int[formats.length];
    }

    /** Makes it the target of draws, with a viewport of this size at its corner. */
    void drawInto(int neededWidth, int neededHeight) {
        if (neededWidth > width || neededHeight > height) {
            allocate(Math.max(width, neededWidth), Math.max(height, neededHeight));
        }
        target.leaveFor(framebuffer, neededWidth, neededHeight);
        state.writeOnly((1 << textures.length) - 1);
    }

    private void allocate(int neededWidth, int neededHeight) {
        int limit = context.get(GL_MAX_TEXTURE_SIZE);
        if (Math.max(neededWidth, neededHeight) > limit) {
            throw new IllegalStateException("an offscreen pass of " + neededWidth + " by " + neededHeight
                    + " pixels is past this driver's GL_MAX_TEXTURE_SIZE of " + limit);
        }
        delete();
        width = Math.min(limit, (neededWidth + GRAIN - 1) / GRAIN * GRAIN);
        height = Math.min(limit, (neededHeight + GRAIN - 1) / GRAIN * GRAIN);
        framebuffer = glGenFramebuffers();
        glGenTextures(textures);
        target.leaveFor(framebuffer, width, height);
        // With a buffer bound there, even a null pointer would be an offset to read from.
        int unpackBuffer = context.get(GL_PIXEL_UNPACK_BUFFER_BINDING);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        for (int i = 0; i < textures.length; i++) {
            state.bind(unit + i, GL_TEXTURE_2D, textures[i], 0);
            // Filters first, or a driver makes room for mipmaps.
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
            glTexImage2D(GL_TEXTURE_2D, 0, formats[i], width, height, 0, GL_RGBA, GL_FLOAT, MemoryUtil.NULL);
            glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_TEXTURE_2D, textures[i], 0);
        }
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpackBuffer);
        glDrawBuffers(IntStream.range(0, textures.length)
                .map(i -> GL_COLOR_ATTACHMENT0 + i)
                .toArray());
        if (!target.isComplete()) {
            delete();
            throw new IllegalStateException(
                    "the driver could not allocate " + neededWidth + " by " + neededHeight + " pixels offscreen");
        }
    }

    /** Binds a texture for the current program to read through the named sampler. */
    void offer(Program program, String sampler, int index) {
        state.bind(unit + index, GL_TEXTURE_2D, textures[index], 0);
        program.set(sampler, unit + index);
    }

    /** Adds up each channel of the first texture over some pixels. It waits for the GPU. */
    long[] sum(PixelBox pixels) {
        int packBuffer = context.get(GL_PIXEL_PACK_BUFFER_BINDING);
        int[] packing = IntStream.of(PACKING).map(context::get).toArray();
        FloatBuffer texels = MemoryUtil.memAllocFloat(Math.multiplyExact(4 * width, height));
        try {
            glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
            IntStream.of(PACKING).forEach(name -> glPixelStorei(name, 0));
            state.bind(unit, GL_TEXTURE_2D, textures[0], 0);
            glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels);
            long[] sums = new long[4];
            for (int y = pixels.bottom; y < pixels.top; y++) {
                for (int i = 4 * pixels.left; i < 4 * pixels.right; i++) {
                    sums[i % 4] += (long) texels.get(4 * width * y + i);
                }
            }
            return sums;
        } finally {
            MemoryUtil.memFree(texels);
            glBindBuffer(GL_PIXEL_PACK_BUFFER, packBuffer);
            for (int i = 0; i < PACKING.length; i++) {
                glPixelStorei(PACKING[i], packing[i]);
            }
        }
    }

    long bytes() {
        int texelBytes = IntStream.of(formats)
                .map(format -> format == GL_RGBA32F ? 16 : format == GL_RGBA16F ? 8 : 4)
                .sum();
        return (long) texelBytes * width * height;
    }

    /** It can be drawn into again afterwards. */
    void delete() {
        if (framebuffer != 0) {
            glDeleteFramebuffers(framebuffer);
            glDeleteTextures(textures);
            framebuffer = width = height = 0;
        }
    }
}
