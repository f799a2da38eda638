package io.isomarch.gl.pass;

import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.scene.Lighting;

/** Takes over from {@link ColorPass} the pixels that no shape or shadow can reach, with a small shader for planes. */
final class PlanesPass implements Pass {
    private final ShadowBounds shadowBounds = new ShadowBounds();
    private final PixelRect seen = new PixelRect();

    /** It runs even with no pixels, so that adding a lamp or removing a plane never compiles a shader. */
    @Override
    public boolean setUp(DrawContext draw) {
        Lighting lighting = draw.plan.scene().lighting();
        SceneUniforms scene = draw.data.uniforms();
        // Reflections and glow can carry a shape to any pixel.
        boolean applies = draw.job == Job.COLOR
                && draw.scale == 1
                && scene.hasPlaneKind()
                && !lighting.reflections()
                && !draw.glows()
                && !draw.isDebugging()
                && draw.settings.proxyCorners == null;
        if (!applies || !draw.isReady(key(draw))) {
            return false;
        }
        double[] bounds = scene.bounds();
        if (bounds == null) {
            draw.shapePixels.set(0, 0, 0, 0);
        } else if (scene.planeCount() > 0 && lighting.lights().isEmpty() && !draw.prepares) {
            draw.screenBounds.clip(draw.shapePixels, shadowBounds.around(bounds, scene, lighting, draw.rays.origin()));
        }
        return true;
    }

    @Override
    public void execute(DrawContext draw) {
        // The cones cover only the other pixels.
        draw.cones = null;
        if (ColorPass.begin(draw, key(draw))) {
            SceneUniforms scene = draw.data.uniforms();
            seen.set(draw.pixels);
            if (scene.planeCount() == 1 && !draw.shadesMisses()) {
                draw.screenBounds.clipRows(seen, scene.plane(0));
            }
            draw.bands.drawOutside(draw.shapePixels, seen);
        }
    }

    private static ProgramKey key(DrawContext draw) {
        return ColorPass.key(draw, ProgramKey.Option.PLANES_ONLY.when(true));
    }
}
