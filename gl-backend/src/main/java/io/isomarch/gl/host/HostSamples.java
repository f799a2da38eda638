package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import java.util.Arrays;

/** The four places in a pixel through which an edge's rays pass, and which of the host's samples each stands for. */
public final class HostSamples {
    public static final int COUNT = 4;

    /** With the centre, these have one place in each fifth of a pixel, across and up. */
    private static final float[] ROOKS = {0.2f, 0.4f, 0.4f, -0.2f, -0.2f, -0.4f, -0.4f, 0.2f};

    private final GlContext context;
    private final float[] offsets = new float[2 * COUNT];
    private final int[] masks = new int[COUNT];
    private final float[] position = new float[2];
    private final int[] hostMask = new int[1];

    public HostSamples(GlContext context) {
        this.context = context;
    }

    /** Reads the framebuffer that is bound, and tells whether meshes use its samples. */
    public boolean read(boolean isComplete) {
        int count = isComplete && glIsEnabled(GL_MULTISAMPLE) ? Math.min(context.get(GL_SAMPLES), Integer.SIZE) : 0;
        System.arraycopy(ROOKS, 0, offsets, 0, offsets.length);
        Arrays.fill(masks, 0);
        for (int sample = 0; count > 1 && sample < count; sample++) {
            glGetMultisamplefv(GL_SAMPLE_POSITION, sample, position);
            int ray = count <= COUNT ? sample : nearestRook(position[0] - 0.5, position[1] - 0.5);
            masks[ray] |= 1 << sample;
            // A ray that stands for several passes through their mean.
            for (int axis = 0; axis < 2; axis++) {
                int at = 2 * ray + axis;
                offsets[at] += (position[axis] - 0.5f - offsets[at]) / Integer.bitCount(masks[ray]);
            }
        }
        return count > 1;
    }

    private static int nearestRook(double x, double y) {
        int nearest = 0;
        for (int ray = 1; ray < COUNT; ray++) {
            if (x * ROOKS[2 * ray] + y * ROOKS[2 * ray + 1] > x * ROOKS[2 * nearest] + y * ROOKS[2 * nearest + 1]) {
                nearest = ray;
            }
        }
        return nearest;
    }

    /** From the pixel's centre. */
    public double offset(int ray, int axis) {
        return offsets[2 * ray + axis];
    }

    /** Until {@link #endMasking}, a draw reaches only the samples that {@link #select} picks. */
    public void beginMasking() {
        glGetIntegeri_v(GL_SAMPLE_MASK_VALUE, 0, hostMask);
        glEnable(GL_SAMPLE_MASK);
    }

    /** False if the ray stands for none. */
    public boolean select(int ray) {
        glSampleMaski(0, masks[ray]);
        return masks[ray] != 0;
    }

    public void endMasking() {
        glDisable(GL_SAMPLE_MASK);
        glSampleMaski(0, hostMask[0]);
    }
}
