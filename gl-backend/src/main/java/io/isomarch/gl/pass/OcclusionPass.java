package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;

import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.ShadingModel;

/** Gathers ambient occlusion: every part is sampled only from the pixels near its box. */
final class OcclusionPass implements Pass, GroupDraws.User {
    private static final PassShader SHADER = PassShader.overParts("part-box.vert", "occlusion.frag");

    /** In reaches: the top point is one above its spot, and feels the parts within {@code OPEN} of it. */
    private static final double MARGIN = 1.9;

    @Override
    public boolean setUp(DrawContext draw) {
        return runs(draw);
    }

    static boolean runs(DrawContext draw) {
        Lighting lighting = draw.plan.scene().lighting();
        return draw.splits
                && draw.job != Job.DEPTH
                && draw.isLit()
                && lighting.occlusionReach() > 0
                && lighting.model() != ShadingModel.UNLIT;
    }

    @Override
    public ProgramKey key(DrawContext draw, int group) {
        return draw.groups.key(SHADER, 0, group, null);
    }

    @Override
    public void execute(DrawContext draw) {
        if (draw.draws()) {
            draw.gBuffer.targetRooms();
        }
        draw.gBuffer.beginGathering();
        try {
            drawGroups(draw, false);
        } finally {
            draw.gBuffer.endGathering();
        }
    }

    static void drawGroups(DrawContext draw, boolean counts) {
        for (int group = draw.groups.first(); group < draw.groups.end(); group++) {
            ProgramKey key = draw.groups.key(SHADER, COUNTS.when(counts), group, null);
            Program program = draw.groups.isLate(key) ? null : draw.groups.begin(key);
            if (program != null) {
                draw.gBuffer.sampleGeometry(program);
                program.set("boxMargin", MARGIN * draw.plan.scene().lighting().occlusionReach());
                draw.groups.drawParts(program, group);
            }
        }
    }
}
