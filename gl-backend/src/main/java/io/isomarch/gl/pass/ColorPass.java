package io.isomarch.gl.pass;

import io.isomarch.gl.program.PassShader;

/** Marches and shades one ray for each pixel, straight into the host's framebuffer. */
final class ColorPass implements Pass {
    static final PassShader SHADER = PassShader.shading("color.frag");

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.COLOR && draw.scale == 1;
    }

    @Override
    public void execute(DrawContext draw) {
        if (draw.marcher.begin(draw.marcher.pictureKey(SHADER, 0, true)) != null) {
            draw.bands.drawInside(draw.shapePixels);
        }
    }
}
