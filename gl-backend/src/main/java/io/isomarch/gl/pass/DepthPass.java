package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;

import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;

/** Writes depth alone into the host's framebuffer, or also what a depth hook makes of it. */
final class DepthPass implements Pass {
    private static final PassShader SHADER = PassShader.marching("depth.frag");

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
        if (program != null) {
            program.set("depthBias", settings.constantBias / draw.rays.worldScale(), settings.slopeBias);
            draw.bands.drawInside(draw.pixels);
        }
    }
}
