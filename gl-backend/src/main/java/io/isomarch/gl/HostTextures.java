package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR;
import static org.lwjgl.opengl.KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR;

import io.isomarch.expr.graph.Checks;
import io.isomarch.glsl.text.UniformSink;
import io.isomarch.shape.Patterns;
import java.util.stream.IntStream;
import org.lwjgl.opengl.EXTTextureSRGB;
import org.lwjgl.opengl.EXTTextureSRGBR8;
import org.lwjgl.opengl.EXTTextureSRGBRG8;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL42C;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.opengl.GLCapabilities;

/** The host's textures that materials read. They are sampled through our own samplers, and never edited. */
final class HostTextures {
    private static final int FIRST_UNIT = 8;
    private static final int SLOTS = Patterns.TEXTURE_SLOTS;
    private static final String[] UNIFORMS =
            IntStream.range(0, SLOTS).mapToObj(slot -> "textureSlot" + slot).toArray(String[]::new);

    private final int[] textures = new int[SLOTS];
    private final int[] hostTextures = new int[SLOTS];
    private final int[] hostSamplers = new int[SLOTS];
    private final float[] forms = new float[4 * SLOTS];
    /** Without mipmaps, then with: a texture that lacks them reads as black through a sampler that wants them. */
    private final int[] samplers = new int[2];

    private final int[] scratch = new int[1];
    private int boundSlots;

    void set(int slot, int texture) {
        Checks.count("slot", slot, 0, SLOTS - 1);
        if (texture != 0 && !glIsTexture(texture)) {
            throw new IllegalArgumentException("texture must be 0 or a texture of this context, but is " + texture);
        }
        textures[slot] = texture;
    }

    /** Binds those that the current program reads. */
    void bind(Program program, UniformSink sink) {
        if (program.location("textureForms") < 0) {
            return;
        }
        if (samplers[0] == 0) {
            glGenSamplers(samplers);
            glSamplerParameteri(samplers[0], GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            glSamplerParameteri(samplers[1], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        }
        int activeUnit = get(GL_ACTIVE_TEXTURE);
        for (int slot = 0; slot < SLOTS; slot++) {
            glActiveTexture(GL_TEXTURE0 + FIRST_UNIT + slot);
            hostTextures[slot] = get(GL_TEXTURE_BINDING_2D);
            hostSamplers[slot] = get(GL_SAMPLER_BINDING);
            boundSlots = slot + 1;
            bind(slot);
            sink.set(UNIFORMS[slot], FIRST_UNIT + slot);
        }
        glActiveTexture(activeUnit);
        sink.setVectors("textureForms", forms, SLOTS);
    }

    private void bind(int slot) {
        // The host may have deleted it since.
        boolean filled = textures[slot] != 0 && glIsTexture(textures[slot]);
        glBindTexture(GL_TEXTURE_2D, filled ? textures[slot] : 0);
        int base = filled ? parameter(GL_TEXTURE_BASE_LEVEL) : 0;
        glBindSampler(FIRST_UNIT + slot, samplers[filled && hasMipmaps(base) ? 1 : 0]);
        forms[4 * slot] = filled ? 1 : 0;
        if (filled) {
            boolean linear = isSrgb(describe(base, GL_TEXTURE_INTERNAL_FORMAT))
                    || describe(base, GL_TEXTURE_RED_TYPE) == GL_FLOAT;
            // A float texture holds linear light, and GL decodes one of an sRGB format. Any other is taken to hold
            // sRGB.
            forms[4 * slot + 1] = linear ? 0 : 1;
            forms[4 * slot + 2] = Math.max(describe(base, GL_TEXTURE_WIDTH), describe(base, GL_TEXTURE_HEIGHT));
        }
    }

    /** Whether every level fits the base, as those left over from an image of another size or format do not. */
    private boolean hasMipmaps(int base) {
        int width = describe(base, GL_TEXTURE_WIDTH);
        int height = describe(base, GL_TEXTURE_HEIGHT);
        int format = describe(base, GL_TEXTURE_INTERNAL_FORMAT);
        GLCapabilities capabilities = GL.getCapabilities();
        if ((capabilities.OpenGL42 || capabilities.GL_ARB_texture_storage)
                && parameter(GL42C.GL_TEXTURE_IMMUTABLE_FORMAT) != 0) {
            return true;
        }
        int last = parameter(GL_TEXTURE_MAX_LEVEL);
        boolean fits = last > base;
        for (int level = base + 1; fits && level <= last && Math.max(width, height) > 1; level++) {
            width = Math.max(1, width / 2);
            height = Math.max(1, height / 2);
            fits = describe(level, GL_TEXTURE_WIDTH) == width
                    && describe(level, GL_TEXTURE_HEIGHT) == height
                    && describe(level, GL_TEXTURE_INTERNAL_FORMAT) == format;
        }
        return fits;
    }

    private static boolean isSrgb(int format) {
        // The first sRGB formats are numbered in one run, up to S3TC's, and ASTC's in another.
        return (format >= GL_SRGB && format <= EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT)
                || (format >= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR
                        && format <= GL_COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR)
                || format == GL42C.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM
                || format == GL43C.GL_COMPRESSED_SRGB8_ETC2
                || format == GL43C.GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2
                || format == GL43C.GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC
                || format == EXTTextureSRGBR8.GL_SR8_EXT
                || format == EXTTextureSRGBRG8.GL_SRG8_EXT;
    }

    private int parameter(int name) {
        glGetTexParameteriv(GL_TEXTURE_2D, name, scratch);
        return scratch[0];
    }

    void restore() {
        if (boundSlots == 0) {
            return;
        }
        int activeUnit = get(GL_ACTIVE_TEXTURE);
        for (int slot = 0; slot < boundSlots; slot++) {
            glActiveTexture(GL_TEXTURE0 + FIRST_UNIT + slot);
            glBindTexture(GL_TEXTURE_2D, hostTextures[slot]);
            glBindSampler(FIRST_UNIT + slot, hostSamplers[slot]);
        }
        glActiveTexture(activeUnit);
        boundSlots = 0;
    }

    void delete() {
        glDeleteSamplers(samplers);
    }

    private int get(int name) {
        glGetIntegerv(name, scratch);
        return scratch[0];
    }

    private int describe(int level, int name) {
        glGetTexLevelParameteriv(GL_TEXTURE_2D, level, name, scratch);
        return scratch[0];
    }
}
