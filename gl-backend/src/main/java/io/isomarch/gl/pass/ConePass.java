package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;

/**
 * Cone marching: one cone for each tile of rays finds how much empty space they can all skip. It runs for depth too, so
 * that a host's depth pre-pass gets the same depths as the colour pass. In a shadow cascade, larger cones find the
 * tiles that hold no shape.
 */
final class ConePass implements Pass {
    static final int TILE_SIZE = 4;

    private static final ProgramKey KEY = new ProgramKey(PassShader.marching("cone.frag"));

    private final OffscreenBuffer distances = new OffscreenBuffer(GL_RGBA32F);
    private final PixelRect tiles = new PixelRect();

    @Override
    public boolean setUp(DrawContext draw) {
        // Where bounds are tight, the BVH has skipped the empty space already.
        return !draw.splits
                && (draw.data.uniforms().isPorous() || draw.isCascade)
                && !draw.isDebugging()
                && draw.isReady(KEY);
    }

    @Override
    public void execute(DrawContext draw) {
        Program program = draw.use(KEY);
        if (program == null) {
            return;
        }
        double side = draw.tileSize;
        distances.bind(draw, (int) Math.ceil(draw.columns / side), (int) Math.ceil(draw.rows / side));
        draw.target.scissorTo(draw.shapeTiles(tiles));
        draw.rays.send(program, 0, 0, draw.columns, draw.rows, draw.viewDistance);
        draw.data.uniforms().send(program, draw.rays.origin(), draw.settings.maxSteps);
        program.set("tileSize", side);
        DrawContext.drawTriangle();
        draw.cones = distances;
    }
}
