package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.host.TextureUnits;
import io.isomarch.gl.program.Program;
import java.nio.FloatBuffer;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryUtil;

/**
 * The textures that one of our own passes draws into. They only grow, so that a changing resolution or a second
 * view allocates nothing.
 */
final class OffscreenBuffer {
    /** Sizes are rounded up to this, so that a window that is being dragged larger seldom allocates. */
    private static final int SIZE_STEP = 64;

    private static final int[] PACK = {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES};

    private static final int[] FIRST_TWO = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};

    private final int[] formats;
    private final int[] textures;
    private final int colors;
    private int target = GL_TEXTURE_2D;
    private int layers = 1;
    private int framebuffer;
    private int width;
    private int height;
    private boolean borrowsDepth;

    /** The last format may be one of depth. */
    OffscreenBuffer(int... formats) {
        this.formats = formats.clone();
        textures = new int[formats.length];
        colors = formats.length - (channels(formats[formats.length - 1]) == GL_RGBA ? 0 : 1);
    }

    private static int channels(int format) {
        return switch (format) {
            case GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F -> GL_DEPTH_COMPONENT;
            case GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8 -> GL_DEPTH_STENCIL;
            default -> GL_RGBA;
        };
    }

    /** One array texture, of which {@link #bindLayer} draws into one layer at a time. */
    static OffscreenBuffer layered(int format) {
        OffscreenBuffer buffer = new OffscreenBuffer(format);
        buffer.target = GL_TEXTURE_2D_ARRAY;
        return buffer;
    }

    void bindLayer(DrawContext draw, int neededWidth, int neededHeight, int neededLayers, int layer) {
        if (neededLayers > layers) {
            delete();
            layers = neededLayers;
        }
        bind(draw, neededWidth, neededHeight);
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, textures[0], 0, layer);
    }

    /** Draws into two layers at once, which take one texture unit where two textures would take two. */
    void bindTwoLayers(DrawContext draw, int neededWidth, int neededHeight) {
        bindLayer(draw, neededWidth, neededHeight, 2, 0);
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, textures[0], 0, 1);
        glDrawBuffers(FIRST_TWO);
        draw.state.maskDrawBuffers(0b11);
    }

    /** While it is bound: takes another's depth until the next {@link #bind}, since a smaller one would clip later draws. */
    void borrowDepth(OffscreenBuffer lender) {
        attachDepth(lender.textures[lender.colors]);
        borrowsDepth = true;
    }

    private static void attachDepth(int texture) {
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    }

    /** Makes it the target of draws, with a viewport of this size at its corner. */
    void bind(DrawContext draw, int neededWidth, int neededHeight) {
        if (neededWidth > width || neededHeight > height) {
            allocate(draw, Math.max(width, neededWidth), Math.max(height, neededHeight));
        }
        draw.target.bindOffscreen(framebuffer, neededWidth, neededHeight);
        if (borrowsDepth) {
            attachDepth(0);
            borrowsDepth = false;
        }
        draw.state.maskDrawBuffers((1 << colors) - 1);
    }

    private void allocate(DrawContext draw, int neededWidth, int neededHeight) {
        int limit = draw.context.get(GL_MAX_TEXTURE_SIZE);
        if (Math.max(neededWidth, neededHeight) > limit) {
            throw new IllegalStateException("an offscreen pass of " + neededWidth + " by " + neededHeight
                    + " pixels is past this driver's GL_MAX_TEXTURE_SIZE of " + limit);
        }
        delete();
        width = Math.min(limit, (neededWidth + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP);
        height = Math.min(limit, (neededHeight + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP);
        framebuffer = glGenFramebuffers();
        draw.buffers.add(this);
        draw.target.bindOffscreen(framebuffer, width, height);
        for (int i = 0; i < textures.length; i++) {
            textures[i] = createTexture(draw, target, formats[i], width, height, layers);
            int depth = channels(formats[i]) == GL_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
            glFramebufferTexture(GL_DRAW_FRAMEBUFFER, i < colors ? GL_COLOR_ATTACHMENT0 + i : depth, textures[i], 0);
        }
        glDrawBuffers(
                IntStream.range(0, colors).map(i -> GL_COLOR_ATTACHMENT0 + i).toArray());
        if (!draw.target.isComplete()) {
            delete();
            throw new IllegalStateException(
                    "the driver could not allocate " + neededWidth + " by " + neededHeight + " pixels offscreen");
        }
    }

    static int createTexture(DrawContext draw, int target, int format, int width, int height, int layers) {
        int texture = glGenTextures();
        bindToEdit(draw, target, texture);
        // With an unpack buffer bound, even a null pointer would be an offset to read from.
        int unpackBuffer = draw.context.get(GL_PIXEL_UNPACK_BUFFER_BINDING);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        // Filters first, or a driver makes room for mipmaps.
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        int channels = channels(format);
        int type = channels == GL_DEPTH_STENCIL ? GL_UNSIGNED_INT_24_8 : GL_FLOAT;
        if (target == GL_TEXTURE_2D) {
            glTexImage2D(target, 0, format, width, height, 0, channels, type, MemoryUtil.NULL);
        } else {
            glTexImage3D(target, 0, format, width, height, layers, 0, channels, type, MemoryUtil.NULL);
        }
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpackBuffer);
        return texture;
    }

    /** No program samples the 2D targets of the data's unit, so this takes no unit from a pass. */
    private static void bindToEdit(DrawContext draw, int target, int texture) {
        draw.units.bind(TextureUnits.DATA_UNIT, target, texture, 0);
    }

    /** Binds one of its textures for the current program to read through a sampler uniform. */
    void sample(DrawContext draw, Program program, String uniform, int index) {
        program.set(uniform, draw.units.bind(draw.units.allot(1), target, textures[index], 0));
    }

    /** Adds up each channel of the first texture over some pixels. It waits for the GPU. */
    long[] sum(DrawContext draw, PixelRect pixels) {
        int packBuffer = draw.context.get(GL_PIXEL_PACK_BUFFER_BINDING);
        int[] packing = IntStream.of(PACK).map(draw.context::get).toArray();
        FloatBuffer texels = MemoryUtil.memAllocFloat(Math.multiplyExact(4 * width, height));
        try {
            glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
            IntStream.of(PACK).forEach(name -> glPixelStorei(name, 0));
            bindToEdit(draw, target, textures[0]);
            glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels);
            long[] sums = new long[4];
            for (int y = pixels.bottom(); y < pixels.top(); y++) {
                for (int i = 4 * pixels.left(); i < 4 * pixels.right(); i++) {
                    sums[i % 4] += (long) texels.get(4 * width * y + i);
                }
            }
            return sums;
        } finally {
            MemoryUtil.memFree(texels);
            glBindBuffer(GL_PIXEL_PACK_BUFFER, packBuffer);
            for (int i = 0; i < PACK.length; i++) {
                glPixelStorei(PACK[i], packing[i]);
            }
        }
    }

    long bytes() {
        int texelBytes = IntStream.of(formats)
                .map(format -> format == GL_RGBA32F ? 16 : format == GL_RGBA16F ? 8 : format == GL_R8 ? 1 : 4)
                .sum();
        return (long) texelBytes * width * height * layers;
    }

    /** Frees the textures. The next {@link #bind} allocates them again. */
    void delete() {
        if (framebuffer != 0) {
            glDeleteFramebuffers(framebuffer);
            glDeleteTextures(textures);
            framebuffer = width = height = 0;
        }
    }
}
