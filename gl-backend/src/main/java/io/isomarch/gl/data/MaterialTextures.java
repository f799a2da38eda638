package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR;
import static org.lwjgl.opengl.KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR;

import io.isomarch.gl.host.TextureUnits;
import io.isomarch.gl.program.Program;
import io.isomarch.shape.Patterns;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.EXTTextureSRGB;
import org.lwjgl.opengl.EXTTextureSRGBR8;
import org.lwjgl.opengl.EXTTextureSRGBRG8;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL42C;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.opengl.GLCapabilities;

/** The host's textures that materials read. They are sampled through our own samplers, and never edited. */
public final class MaterialTextures {
    private static final int SLOTS = Patterns.TEXTURE_SLOTS;
    private static final String[] UNIFORMS =
            IntStream.range(0, SLOTS).mapToObj(slot -> "textureSlot" + slot).toArray(String[]::new);

    private final int[] textures = new int[SLOTS];
    /** For each slot: whether it is filled, whether the shader decodes sRGB, and the longer side. */
    private final float[] forms = new float[4 * SLOTS];
    /** Without mipmaps, then with: a texture that lacks them reads as black through a sampler that wants them. */
    private final int[] samplers = new int[2];

    private final int[] scratch = new int[1];

    public int get(int slot) {
        return textures[slot];
    }

    public void set(int slot, int texture) {
        if (texture != 0 && !glIsTexture(texture)) {
            throw new IllegalArgumentException("texture must be 0 or a texture of this context, but is " + texture);
        }
        textures[slot] = texture;
    }

    /** Binds those that the current program reads. */
    public void bind(Program program, TextureUnits units) {
        if (program.location("textureForms") < 0) {
            return;
        }
        if (samplers[0] == 0) {
            glGenSamplers(samplers);
            glSamplerParameteri(samplers[0], GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            glSamplerParameteri(samplers[1], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        }
        for (int slot = 0; slot < SLOTS; slot++) {
            program.set(UNIFORMS[slot], bind(slot, units));
        }
        program.setVectors("textureForms", forms, SLOTS);
    }

    private int bind(int slot, TextureUnits units) {
        // The host may have deleted it since.
        boolean filled = textures[slot] != 0 && glIsTexture(textures[slot]);
        int unit = units.bindNext(filled ? textures[slot] : 0, 0);
        int base = filled ? parameter(GL_TEXTURE_BASE_LEVEL) : 0;
        glBindSampler(unit, samplers[filled && hasMipmaps(base) ? 1 : 0]);
        forms[4 * slot] = filled ? 1 : 0;
        if (filled) {
            forms[4 * slot + 1] = needsDecoding(base, null) ? 1 : 0;
            forms[4 * slot + 2] =
                    Math.max(levelParameter(base, GL_TEXTURE_WIDTH), levelParameter(base, GL_TEXTURE_HEIGHT));
        }
        return unit;
    }

    /**
     * Whether a shader must decode the texture on the active unit from sRGB. GL does that for an sRGB format.
     *
     * @param isEncoded null to take float textures for linear, and others for encoded
     */
    public boolean needsDecoding(int level, @Nullable Boolean isEncoded) {
        return !isSrgb(levelParameter(level, GL_TEXTURE_INTERNAL_FORMAT))
                && (isEncoded == null ? levelParameter(level, GL_TEXTURE_RED_TYPE) != GL_FLOAT : isEncoded);
    }

    /** Whether it is mipmap complete. Levels left over from an image of another size or format do not count. */
    private boolean hasMipmaps(int base) {
        int width = levelParameter(base, GL_TEXTURE_WIDTH);
        int height = levelParameter(base, GL_TEXTURE_HEIGHT);
        int format = levelParameter(base, GL_TEXTURE_INTERNAL_FORMAT);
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
            fits = levelParameter(level, GL_TEXTURE_WIDTH) == width
                    && levelParameter(level, GL_TEXTURE_HEIGHT) == height
                    && levelParameter(level, GL_TEXTURE_INTERNAL_FORMAT) == format;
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

    public void delete() {
        glDeleteSamplers(samplers);
    }

    private int levelParameter(int level, int name) {
        glGetTexLevelParameteriv(GL_TEXTURE_2D, level, name, scratch);
        return scratch[0];
    }
}
