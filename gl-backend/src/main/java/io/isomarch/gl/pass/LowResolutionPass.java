package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.program.PassShader;

/** Marches and shades fewer rays than there are pixels, into a G-buffer for {@link UpsamplePass}. */
final class LowResolutionPass implements Pass {
    private static final PassShader SHADER = PassShader.shading("low-resolution.frag");

    private final OffscreenBuffer plain = new OffscreenBuffer(GL_RGBA16F, GL_RGBA32F);
    private final OffscreenBuffer withMaterial = new OffscreenBuffer(GL_RGBA16F, GL_RGBA32F, GL_RGBA16F, GL_RGBA16F);

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.COLOR && draw.scale < 1;
    }

    @Override
    public void execute(DrawContext draw) {
        draw.lowResolution = draw.settings.hook == null ? plain : withMaterial;
        draw.marcher.marchInto(draw.lowResolution, draw.marcher.pictureKey(SHADER, 0, false));
    }
}
