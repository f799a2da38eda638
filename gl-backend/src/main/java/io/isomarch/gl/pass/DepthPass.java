package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;

/** Writes depth alone into the host's framebuffer, or also what a depth hook makes of it. */
final class DepthPass implements Pass {
    private static final PassShader SHADER = new PassShader("tiles.vert", "depth.frag", true, false);

    private final PixelRect tiles = new PixelRect();

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.DEPTH;
    }

    @Override
    public void execute(DrawContext draw) {
        RenderSettings settings = draw.settings;
        int options = FOR_HOOK.when(true)
                | HAS_SLOPE_BIAS.when(settings.slopeBias != 0)
                | NEEDS_LIGHT.when(settings.hook != null && settings.hook.readsLight());
        Program program = draw.marcher.begin(draw.marcher.key(SHADER, options, settings.hook, null));
        if (program == null) {
            return;
        }
        program.set("depthBias", settings.constantBias / draw.rays.worldScale(), settings.slopeBias);
        if (draw.isCascade && draw.cones != null && !draw.shapeTiles(tiles).isEmpty()) {
            double side = 2.0 * draw.tileSize;
            glUniform3i(program.location("tileGrid"), tiles.left(), tiles.bottom(), tiles.width());
            program.set("tileSpan", side / draw.target.width(), side * draw.target.ySign() / draw.target.height());
            glDrawArrays(GL_TRIANGLES, 0, 6 * tiles.width() * tiles.height());
        } else {
            glUniform3i(program.location("tileGrid"), 0, 0, 0);
            draw.bands.drawInside(draw.shapePixels);
        }
    }
}
