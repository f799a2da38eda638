package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;
import static io.isomarch.gl.program.ProgramKey.Option.NEEDS_OBJECT;
import static org.lwjgl.opengl.GL33C.GL_LEQUAL;

import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;

/** Fills the G-buffer: the planes, and then each group's parts, marched only over their boxes on screen. */
final class VisibilityPass implements Pass, GroupDraws.User {
    private static final PassShader PLANES = PassShader.marching("visibility.frag");
    private static final PassShader PARTS = PassShader.overParts("part-box.vert", "visibility.frag");

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.splits && draw.job != Job.DEPTH;
    }

    @Override
    public ProgramKey key(DrawContext draw, int group) {
        return draw.groups.key(PARTS, options(draw), group, null);
    }

    private static int options(DrawContext draw) {
        return STOPS_AT_HOST_DEPTH.when(draw.settings.hostDepth != 0) | NEEDS_OBJECT.when(draw.settings.readsObjects());
    }

    @Override
    public void execute(DrawContext draw) {
        if (draw.draws()) {
            draw.gBuffer.clear();
            draw.gBuffer.targetSpots();
        }
        draw.target.beginOwnDepth(GL_LEQUAL);
        try {
            if (draw.data.uniforms().hasPlaneKind()
                    && draw.groups.begin(draw.marcher.key(PLANES, options(draw) | PLANES_ONLY.when(true), null, null))
                            != null) {
                DrawContext.drawTriangle();
            }
            drawGroups(draw, false);
        } finally {
            draw.target.endOwnDepth();
        }
    }

    static void drawGroups(DrawContext draw, boolean counts) {
        for (int group = draw.groups.first(); group < draw.groups.end(); group++) {
            Program program =
                    draw.groups.begin(draw.groups.key(PARTS, options(draw) | COUNTS.when(counts), group, null));
            if (program != null) {
                draw.groups.drawParts(program, group);
            }
        }
    }
}
