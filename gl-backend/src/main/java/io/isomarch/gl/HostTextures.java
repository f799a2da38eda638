package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Checks;
import io.isomarch.glsl.text.UniformSink;
import io.isomarch.shape.Patterns;
import java.util.stream.IntStream;
import org.lwjgl.opengl.EXTTextureSRGB;
import org.lwjgl.opengl.GL42C;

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
        glBindSampler(FIRST_UNIT + slot, samplers[filled && describe(1, GL_TEXTURE_WIDTH) > 0 ? 1 : 0]);
        forms[4 * slot] = filled ? 1 : 0;
        if (filled) {
            forms[4 * slot + 1] = readsAsLinear() ? 0 : 1;
            forms[4 * slot + 2] = Math.max(describe(0, GL_TEXTURE_WIDTH), describe(0, GL_TEXTURE_HEIGHT));
        }
    }

    /** A float texture holds linear light, and GL decodes one of an sRGB format. Any other is taken to hold sRGB. */
    private boolean readsAsLinear() {
        int format = describe(0, GL_TEXTURE_INTERNAL_FORMAT);
        // The sRGB formats are numbered in one run, up to S3TC's; BPTC's is apart.
        return (format >= GL_SRGB && format <= EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT)
                || format == GL42C.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM
                || describe(0, GL_TEXTURE_RED_TYPE) == GL_FLOAT;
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
