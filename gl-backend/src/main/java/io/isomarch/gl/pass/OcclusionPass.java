package io.isomarch.gl.pass;

import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.scene.Lighting;

/** Gathers ambient occlusion: every part is sampled only from the pixels near its box. */
final class OcclusionPass extends GatherPass {
    /** In reaches: the top point is one above its spot, and feels the parts within {@code OPEN} of it. */
    private static final double MARGIN = 1.9;

    OcclusionPass() {
        super(PassShader.overParts("part-box.vert", "occlusion.frag"));
    }

    @Override
    double reach(Lighting lighting) {
        return lighting.occlusionReach();
    }

    @Override
    public void execute(DrawContext draw) {
        if (draw.draws()) {
            draw.gBuffer.targetRooms();
        }
        super.execute(draw);
    }

    @Override
    void drawParts(DrawContext draw, Program program, int group, boolean counts) {
        program.set("boxMargin", MARGIN * reach(draw.plan.scene().lighting()));
        draw.groups.drawParts(program, group);
    }
}
