package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;

/**
 * Marches and shades one ray for each pixel, straight into the host's framebuffer. With fewer rays, or edges to smooth, it
 * leaves the picture in a buffer instead, with its geometry.
 */
final class ColorPass implements Pass {
    private static final PassShader TO_HOST = PassShader.shading("color.frag");
    private static final PassShader TO_BUFFER = PassShader.shading("picture.frag");

    private final OffscreenBuffer plain = new OffscreenBuffer(GL_RGBA32F, GL_RGBA32F);
    private final OffscreenBuffer withMaterial =
            new OffscreenBuffer(GL_RGBA16F, GL_RGBA32F, GL_RGBA16F, GL_RGBA16F, GL_RGBA32F);

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.COLOR;
    }

    @Override
    public void execute(DrawContext draw) {
        OffscreenBuffer buffer = draw.settings.hook == null ? plain : withMaterial;
        if (draw.scale < 1) {
            draw.picture = buffer;
            draw.marcher.marchInto(buffer, key(draw, 0));
            return;
        }
        if (draw.smooths && draw.draws()) {
            draw.picture = buffer;
            draw.window.clearAndTarget(buffer, 2);
        }
        if (begin(draw, key(draw, 0))) {
            draw.bands.drawInside(draw.shapePixels);
        }
    }

    static ProgramKey key(DrawContext draw, int options) {
        boolean isDirect = draw.scale == 1 && !draw.smooths;
        return draw.marcher.pictureKey(isDirect ? TO_HOST : TO_BUFFER, options, isDirect);
    }

    /** Gets ready to draw one ray for each pixel. False if there is nothing to draw. */
    static boolean begin(DrawContext draw, ProgramKey key) {
        OffscreenBuffer picture = draw.picture;
        if (picture == null) {
            return draw.marcher.begin(key) != null;
        }
        Program program = draw.use(key);
        if (program != null) {
            draw.window.target(picture);
            draw.window.sendRays(program);
            draw.marcher.sendInputs(program, key);
        }
        return program != null;
    }
}
