package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;
import static io.isomarch.gl.program.ProgramKey.Option.NEEDS_OBJECT;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import org.jspecify.annotations.Nullable;

/** Writes depth alone into the host's framebuffer, or also what a depth hook makes of it. */
final class DepthPass implements Pass {
    private static final PassShader SHADER = new PassShader("tiles.vert", "depth.frag", true, false);

    /** As in {@code tiles.vert.glsl}. */
    private static final int BLOCK = 4;

    private final PixelRect tiles = new PixelRect();

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.DEPTH
                && (!draw.splits
                        || ((!draw.isCascade || draw.prepares)
                                && draw.data.uniforms().hasPlaneKind()));
    }

    static int options(DrawContext draw) {
        RenderSettings settings = draw.settings;
        return FOR_HOOK.when(true)
                | HAS_SLOPE_BIAS.when(settings.slopeBias != 0)
                | NEEDS_OBJECT.when(settings.readsObjects())
                | NEEDS_LIGHT.when(settings.hook != null && settings.hook.readsLight());
    }

    /** Gets ready to draw into the host's framebuffer, or gives null if there is nothing to draw. */
    static @Nullable Program begin(DrawContext draw, ProgramKey key) {
        Program program = draw.marcher.begin(key);
        if (program != null) {
            program.set("depthBias", draw.settings.constantBias / draw.rays.worldScale(), draw.settings.slopeBias);
            program.set("isShadowMap", draw.settings.isShadowMap ? 1 : 0);
            program.set("planeCount", planeCount(draw));
        }
        return program;
    }

    /** How many of the planes it draws, from the first. */
    static int planeCount(DrawContext draw) {
        SceneUniforms scene = draw.data.uniforms();
        return draw.settings.isShadowMap ? scene.casterPlaneCount() : scene.planeCount();
    }

    @Override
    public void execute(DrawContext draw) {
        int options = options(draw) | PLANES_ONLY.when(draw.splits);
        Program program = begin(draw, draw.marcher.key(SHADER, options, draw.settings.hook, null));
        if (program == null) {
            return;
        }
        if (draw.isCascade && draw.cones != null && !draw.shapeTiles(tiles).isEmpty()) {
            double side = 2.0 * draw.tileSize;
            int columns = (tiles.width() + BLOCK - 1) / BLOCK;
            int rows = (tiles.height() + BLOCK - 1) / BLOCK;
            program.set("blockColumns", columns);
            glUniform4i(program.location("tiles"), tiles.left(), tiles.bottom(), tiles.right(), tiles.top());
            program.set("tileSpan", side / draw.target.width(), side * draw.target.ySign() / draw.target.height());
            glDrawArrays(GL_TRIANGLES, 0, 6 * columns * rows);
        } else {
            program.set("blockColumns", 0);
            draw.bands.drawInside(draw.shapePixels);
        }
    }
}
