package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.opengl.GL40C;

/**
 * Allots texture units 1 to 15, afresh for each program, and remembers what the host had bound to them. Unit 0 is never
 * used: a hook's sampler that was given no texture points there, and samplers of two types must not share a unit.
 */
public final class TextureUnits {
    /** For the scene's data. It is the last unit that every driver has, since hosts count up from 16. */
    public static final int DATA_UNIT = 47;

    private static final int LAST_UNIT = 15;

    private final GlContext context;
    /** For each: the unit, the target, and the host's texture and sampler. */
    private final int[][] saved = new int[64][4];

    private boolean saves;
    private int savedCount;
    private int nextUnit;

    TextureUnits(GlContext context) {
        this.context = context;
    }

    void begin(boolean toBeRestored) {
        saves = toBeRestored;
    }

    /** Starts on the next program's units. */
    public void freeAll() {
        nextUnit = 1;
    }

    /** The first of some free units in a row. */
    public int allot(int count) {
        if (nextUnit + count - 1 > LAST_UNIT) {
            throw new IllegalStateException("a pass needs more than " + LAST_UNIT + " texture units");
        }
        nextUnit += count;
        return nextUnit - count;
    }

    /** Binds a 2D texture and a sampler to a free unit, which is left active and returned. */
    public int bindNext(int texture, int sampler) {
        return bind(allot(1), GL_TEXTURE_2D, texture, sampler);
    }

    /** Binds a texture and a sampler to a unit, which is left active and returned. */
    public int bind(int unit, int target, int texture, int sampler) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (saves && !isSaved(unit, target)) {
            int[] binding = saved[savedCount++];
            binding[0] = unit;
            binding[1] = target;
            binding[2] = context.get(bindingQuery(target));
            binding[3] = context.get(GL_SAMPLER_BINDING);
        }
        glBindTexture(target, texture);
        glBindSampler(unit, sampler);
        return unit;
    }

    private boolean isSaved(int unit, int target) {
        for (int i = 0; i < savedCount; i++) {
            if (saved[i][0] == unit && saved[i][1] == target) {
                return true;
            }
        }
        return false;
    }

    /** The query for what is bound to a texture target. */
    public static int bindingQuery(int target) {
        return switch (target) {
            case GL_TEXTURE_1D -> GL_TEXTURE_BINDING_1D;
            case GL_TEXTURE_2D -> GL_TEXTURE_BINDING_2D;
            case GL_TEXTURE_3D -> GL_TEXTURE_BINDING_3D;
            case GL_TEXTURE_1D_ARRAY -> GL_TEXTURE_BINDING_1D_ARRAY;
            case GL_TEXTURE_2D_ARRAY -> GL_TEXTURE_BINDING_2D_ARRAY;
            case GL_TEXTURE_RECTANGLE -> GL_TEXTURE_BINDING_RECTANGLE;
            case GL_TEXTURE_CUBE_MAP -> GL_TEXTURE_BINDING_CUBE_MAP;
            case GL40C.GL_TEXTURE_CUBE_MAP_ARRAY -> GL40C.GL_TEXTURE_BINDING_CUBE_MAP_ARRAY;
            case GL_TEXTURE_BUFFER -> GL_TEXTURE_BINDING_BUFFER;
            case GL_TEXTURE_2D_MULTISAMPLE -> GL_TEXTURE_BINDING_2D_MULTISAMPLE;
            case GL_TEXTURE_2D_MULTISAMPLE_ARRAY -> GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY;
            default ->
                throw new IllegalArgumentException("target must be a texture target such as GL_TEXTURE_2D, but is 0x"
                        + Integer.toHexString(target));
        };
    }

    /** Backwards, so that a unit that was used for two targets ends with the sampler that it had first. */
    void restore() {
        while (savedCount > 0) {
            int[] binding = saved[--savedCount];
            glActiveTexture(GL_TEXTURE0 + binding[0]);
            glBindTexture(binding[1], binding[2]);
            glBindSampler(binding[0], binding[3]);
        }
    }
}
