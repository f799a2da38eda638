package io.isomarch.gl.pass;

import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import org.joml.Vector3d;

/** Rasterises planes into a sun's shadow map, so that {@link DepthPass} need march only where there are shapes. */
final class PlaneDepthPass implements Pass {
    private static final ProgramKey KEY =
            new ProgramKey(new PassShader("plane-depth.vert", "plane-depth.frag", false, false));

    /** In clip space. It keeps rounding from putting a plane before the place where a ray meets it. */
    private static final double NUDGE = 2e-6;

    private final Vector3d factors = new Vector3d();

    @Override
    public boolean setUp(DrawContext draw) {
        SceneUniforms scene = draw.data.uniforms();
        if (!draw.isCascade || !scene.hasPlaneKind()) {
            return false;
        }
        double[] bounds = scene.bounds();
        if (bounds == null) {
            draw.shapePixels.set(0, 0, 0, 0);
        } else if (!draw.prepares) {
            draw.screenBounds.clip(draw.shapePixels, bounds);
        }
        return true;
    }

    @Override
    public void execute(DrawContext draw) {
        Program program = draw.use(KEY);
        if (program == null || !draw.targetHost(program, null)) {
            return;
        }
        SceneUniforms scene = draw.data.uniforms();
        if (draw.prepares) {
            DrawContext.drawTriangle();
        }
        for (int i = 0; i < DepthPass.planeCount(draw); i++) {
            if (draw.rays.depthOf(scene.plane(i), draw.settings.constantBias, draw.settings.slopeBias, factors)) {
                program.set("depthFactors", factors.add(0, 0, NUDGE * draw.target.depthSign()));
                DrawContext.drawTriangle();
            }
        }
    }
}
