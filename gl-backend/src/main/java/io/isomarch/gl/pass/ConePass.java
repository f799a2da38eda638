package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;

/**
 * Cone marching: one cone for each tile of rays finds how much empty space they can all skip. It runs for depth too, so
 * that a host's depth pre-pass gets the same depths as the colour pass.
 */
final class ConePass implements Pass {
    static final double TILE_SIZE = 4;

    private static final ProgramKey KEY = new ProgramKey(PassShader.marching("cone.frag"), 0, null, null);

    private final OffscreenBuffer distances = new OffscreenBuffer(GL_R32F);
    private final PixelRect tiles = new PixelRect();

    @Override
    public boolean setUp(DrawContext draw) {
        // Where bounds are tight, the BVH has skipped the empty space already.
        return draw.data.uniforms().isPorous() && !draw.isDebugging() && draw.isReady(KEY);
    }

    @Override
    public void execute(DrawContext draw) {
        Program program = draw.use(KEY);
        if (program == null) {
            return;
        }
        distances.bind(draw, (int) Math.ceil(draw.columns / TILE_SIZE), (int) Math.ceil(draw.rows / TILE_SIZE));
        PixelRect rays = draw.raysOf(draw.shapePixels, tiles);
        draw.target.scissorTo(tiles.set(
                rays.left() / TILE_SIZE, rays.bottom() / TILE_SIZE, rays.right() / TILE_SIZE, rays.top() / TILE_SIZE));
        draw.rays.send(program, 0, 0, draw.columns, draw.rows, draw.viewDistance);
        draw.data.uniforms().send(program, draw.rays.origin(), draw.settings.maxSteps);
        program.set("tileSize", TILE_SIZE);
        DrawContext.drawTriangle();
        draw.cones = distances;
    }
}
