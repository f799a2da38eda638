package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;

/** Copies the host's depth into one limit for each ray, so that rays stop at the host's geometry. */
final class HostDepthPass implements Pass {
    private static final ProgramKey KEY = new ProgramKey(PassShader.screen("host-depth.frag"));

    private final OffscreenBuffer limits = new OffscreenBuffer(GL_R32F);
    private final PixelRect all = new PixelRect();

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job != Job.DEPTH && draw.settings.hostDepth != 0;
    }

    @Override
    public void execute(DrawContext draw) {
        Program program = draw.use(KEY);
        if (program == null) {
            return;
        }
        HostTarget target = draw.target;
        draw.targetGrid(limits);
        if (draw.job == Job.TRANSPARENT && draw.settings.hostColor != 0 && !draw.pixels.isEmpty()) {
            // A refracted ray may cross any pixel.
            target.scissorTo(all.set(0, 0, draw.columns, draw.rows));
        }
        draw.bindHostTexture(program, "hostDepth", "hostDepth", draw.settings.hostDepth, draw.nearestSampler);
        double across = target.width() / draw.columns;
        double up = target.height() / draw.rows;
        program.set("viewportCorner", target.x(), target.y());
        program.set("pixelsPerRay", across, up);
        program.set("filterRadius", draw.scale == 1 ? 0 : across, draw.scale == 1 ? 0 : up);
        program.set("depthRange", target.depthRange(0), target.depthRange(1));
        program.set("depthSign", target.depthSign());
        DrawContext.drawTriangle();
        draw.depthLimits = limits;
    }
}
