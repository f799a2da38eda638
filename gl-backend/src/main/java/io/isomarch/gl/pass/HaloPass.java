package io.isomarch.gl.pass;

import io.isomarch.gl.host.Blending;
import io.isomarch.gl.program.PassShader;

/** Adds glow to the host's pixels. It runs first: the scene's own pixels include their glow, and overwrite it. */
final class HaloPass implements Pass {
    private static final PassShader SHADER = PassShader.shading("halo.frag");

    @Override
    public boolean setUp(DrawContext draw) {
        // A hook that ignores the light fills a G-buffer, to which light cannot be added.
        return draw.job == Job.COLOR && !draw.isDepthOnly && draw.glows() && draw.isLit() && !draw.splits;
    }

    @Override
    public void execute(DrawContext draw) {
        draw.blend.begin(draw.encodesSrgb ? Blending.Mode.SCREEN : Blending.Mode.ADD, false);
        try {
            if (draw.marcher.begin(draw.marcher.key(SHADER, 0, null, null)) != null) {
                draw.bands.drawInside(draw.written);
            }
        } finally {
            draw.blend.end();
        }
    }
}
