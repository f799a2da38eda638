package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;

/**
 * Cone marching: one cone for each tile of rays finds how much empty space they can all skip. It runs for depth too, so
 * that a host's depth pre-pass gets the same depths as the colour pass. In a shadow cascade, larger cones find the
 * tiles that hold no shape. A lone part's cones start where larger ones stopped.
 */
final class ConePass implements Pass {
    static final int TILE_SIZE = 4;

    /** As in {@code cone.frag.glsl}. */
    private static final int COARSER = 4;

    private static final ProgramKey KEY = new ProgramKey(PassShader.marching("cone.frag"));

    private final OffscreenBuffer coarse = new OffscreenBuffer(GL_RGBA32F);
    private final PixelRect tiles = new PixelRect();

    @Override
    public boolean setUp(DrawContext draw) {
        // Where bounds are tight, the BVH has skipped the empty space already.
        return !draw.splits
                && (draw.job != Job.TRANSPARENT || draw.data.uniforms().groups().count() == 0)
                && (draw.data.uniforms().isPorous() || draw.isCascade)
                && !draw.isDebugging()
                && draw.isReady(KEY);
    }

    @Override
    public void execute(DrawContext draw) {
        // Other scenes' cones cross too little open space to gain by it.
        if (draw.isLone) {
            march(draw, coarse, COARSER);
        }
        march(draw, draw.shortcuts, 1);
    }

    /** Marches one cone for each square of so many tiles, from where any cones before it stopped. */
    private void march(DrawContext draw, OffscreenBuffer buffer, double across) {
        Program program = draw.use(KEY);
        if (program == null) {
            return;
        }
        double side = across * draw.tileSize;
        buffer.bind(draw, (int) Math.ceil(draw.columns / side), (int) Math.ceil(draw.rows / side));
        draw.shapeTiles(tiles);
        draw.target.scissorTo(tiles.set(
                tiles.left() / across, tiles.bottom() / across, tiles.right() / across, tiles.top() / across));
        draw.rays.send(program, 0, 0, draw.columns, draw.rows, draw.viewDistance);
        draw.data.uniforms().send(program, draw.rays.origin(), draw.settings.maxSteps);
        draw.marcher.bindCones(program);
        program.set("coneSize", side);
        DrawContext.drawTriangle();
        draw.cones = buffer;
    }
}
