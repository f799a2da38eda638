package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

/** The pre-pass that lets a tile of rays skip the open space that they share. */
final class Cones {
    private static final int UNIT = 3;

    /** The rays across a cone. */
    private static final double TILE = 4;

    private final HostTarget target;
    private final OffscreenBuffer buffer;
    private final PixelBox tiles = new PixelBox();
    private boolean marched;

    Cones(GlContext context, HostState state, HostTarget target) {
        this.target = target;
        buffer = new OffscreenBuffer(context, state, target, UNIT, GL_R32F);
    }

    /** Until the next {@link #march}, rays start at their beginning. */
    void forget() {
        marched = false;
    }

    /** Marches the cones over some rays of a grid, with the current program, which knows the scene and the view. */
    void march(Program program, int columns, int rows, PixelBox rays) {
        buffer.drawInto((int) Math.ceil(columns / TILE), (int) Math.ceil(rows / TILE));
        target.confineTo(tiles.set(rays.left / TILE, rays.bottom / TILE, rays.right / TILE, rays.top / TILE));
        program.set("tileSize", TILE);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        marched = true;
    }

    /** Tells a marching program where its rays may start. */
    void offer(Program program) {
        program.set("cones", UNIT);
        program.set("tileSize", marched ? TILE : 0);
        if (marched) {
            buffer.offer(program, "cones", 0);
        }
    }

    long bytes() {
        return buffer.bytes();
    }

    void delete() {
        buffer.delete();
    }
}
