package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.Blending;
import io.isomarch.gl.program.PassShader;
import java.util.Arrays;

/** Does the work of the picture offscreen, writes each ray's counters in place of its colour, and adds them up. */
final class CountPass implements Pass {
    private static final PassShader SHADER = PassShader.shading("count.frag");

    private final OffscreenBuffer counters = new OffscreenBuffer(GL_RGBA32F);
    private final long[] counts = new long[6];
    private final GatherPass[] gathering;

    CountPass(GatherPass... gathering) {
        this.gathering = gathering;
    }

    void reset(long pixels) {
        Arrays.fill(counts, 0);
        counts[0] = pixels;
    }

    /** Pixels, rays, and the sums of the shader's four counters. */
    long[] counts() {
        return counts;
    }

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.MEASURE;
    }

    @Override
    public void execute(DrawContext draw) {
        try {
            counts[1] = (long) draw.gridRays.width() * draw.gridRays.height();
            if (draw.marcher.marchInto(counters, draw.marcher.pictureKey(SHADER, 0, false))) {
                if (draw.splits) {
                    addGroups(draw);
                }
                // The shader puts the hits last, where blending leaves them alone.
                long[] sums = counters.sum(draw, draw.gridRays);
                counts[2] = sums[3];
                System.arraycopy(sums, 0, counts, 3, 3);
            }
        } finally {
            // Measuring is rare, so its buffer is not kept.
            draw.target.bindHost();
            counters.delete();
        }
    }

    /** Does the groups' work once more, and adds up their counters. */
    private void addGroups(DrawContext draw) {
        draw.blend.begin(Blending.Mode.ADD, false);
        try {
            VisibilityPass.drawGroups(draw, true);
            for (GatherPass pass : gathering) {
                if (pass.setUp(draw)) {
                    pass.drawGroups(draw, true);
                }
            }
        } finally {
            draw.blend.end();
        }
    }
}
