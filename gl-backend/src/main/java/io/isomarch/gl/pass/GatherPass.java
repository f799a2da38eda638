package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.COUNTS;

import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.ShadingModel;

/** A pass in which each group's parts lower something for the spots near them, and the least is kept. */
abstract class GatherPass implements Pass, GroupDraws.User {
    private final PassShader shader;

    GatherPass(PassShader shader) {
        this.shader = shader;
    }

    /** 0 turns the pass off. */
    abstract double reach(Lighting lighting);

    /** Draws a group's parts with the current program: into its buffer, unless it only counts. */
    abstract void drawParts(DrawContext draw, Program program, int group, boolean counts);

    @Override
    public boolean setUp(DrawContext draw) {
        Lighting lighting = draw.plan.scene().lighting();
        return draw.splits
                && draw.job != Job.DEPTH
                && draw.isLit()
                && reach(lighting) > 0
                && lighting.model() != ShadingModel.UNLIT;
    }

    @Override
    public ProgramKey key(DrawContext draw, int group) {
        return draw.groups.key(shader, 0, group, null);
    }

    @Override
    public void execute(DrawContext draw) {
        draw.gBuffer.beginGathering();
        try {
            drawGroups(draw, false);
        } finally {
            draw.gBuffer.endGathering();
        }
    }

    void drawGroups(DrawContext draw, boolean counts) {
        for (int group = draw.groups.first(); group < draw.groups.end(); group++) {
            ProgramKey key = draw.groups.key(shader, COUNTS.when(counts), group, null);
            Program program = draw.groups.isLate(key) ? null : draw.groups.begin(key);
            if (program != null) {
                draw.gBuffer.sampleGeometry(program);
                drawParts(draw, program, group, counts);
            }
        }
    }
}
