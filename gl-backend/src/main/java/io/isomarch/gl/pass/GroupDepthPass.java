package io.isomarch.gl.pass;

import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;

/** Takes over from {@link DepthPass} all but the planes: each group's parts, marched only over their boxes. */
final class GroupDepthPass implements Pass, GroupDraws.User {
    private static final PassShader SHADER = PassShader.overParts("part-box.vert", "depth.frag");

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.splits && draw.job == Job.DEPTH;
    }

    @Override
    public ProgramKey key(DrawContext draw, int group) {
        return draw.groups.key(SHADER, DepthPass.options(draw), group, draw.settings.hook);
    }

    @Override
    public void execute(DrawContext draw) {
        for (int group = draw.groups.first(); group < draw.groups.end(); group++) {
            Program program = DepthPass.begin(draw, key(draw, group));
            if (program != null) {
                draw.groups.drawParts(program, group);
            }
        }
    }
}
