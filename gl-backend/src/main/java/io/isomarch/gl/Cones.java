package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.system.MemoryUtil;

/** The pre-pass that lets a tile of rays skip the open space that they share. */
final class Cones {
    private static final int UNIT = 3;

    /** The rays across a cone. */
    private static final double TILE = 4;

    private final GlContext context;
    private final HostState state;
    private final HostTarget target;
    private final OffscreenBuffer buffer;
    private final PixelBox tiles = new PixelBox();
    private boolean marched;
    private int blank;

    Cones(GlContext context, HostState state, HostTarget target) {
        this.context = context;
        this.state = state;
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
        program.set("tileSize", marched ? TILE : 0);
        if (marched) {
            buffer.offer(program, "cones", 0);
        } else {
            bindBlank();
            program.set("cones", UNIT);
        }
    }

    /** A driver looks at what a sampler points to even if it is never read, and the host's texture may not suit it. */
    private void bindBlank() {
        boolean isNew = blank == 0;
        blank = isNew ? glGenTextures() : blank;
        state.bind(UNIT, GL_TEXTURE_2D, blank, 0);
        if (isNew) {
            // With a buffer bound there, even a null pointer would be an offset to read from.
            int unpackBuffer = context.get(GL_PIXEL_UNPACK_BUFFER_BINDING);
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, MemoryUtil.NULL);
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpackBuffer);
        }
    }

    long bytes() {
        return buffer.bytes();
    }

    void delete() {
        buffer.delete();
        glDeleteTextures(blank);
    }
}
