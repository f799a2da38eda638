package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;

import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.ShadingModel;
import org.joml.Vector3d;

/** Gathers each light's shadows: every part casts rays only from the pixels that its shadow can reach. */
final class ShadowPass implements Pass, GroupDraws.User {
    private static final PassShader SHADER = PassShader.overParts("shadow-volume.vert", "shadows.frag");

    /** Far enough to reach the horizon, and near enough for floats. */
    private static final double ENDLESS = 1e12;

    @Override
    public boolean setUp(DrawContext draw) {
        return runs(draw);
    }

    static boolean runs(DrawContext draw) {
        Lighting lighting = draw.plan.scene().lighting();
        return draw.splits
                && draw.job != Job.DEPTH
                && draw.isLit()
                && lighting.shadowReach() > 0
                && lighting.model() != ShadingModel.UNLIT;
    }

    @Override
    public ProgramKey key(DrawContext draw, int group) {
        return draw.groups.key(SHADER, 0, group, null);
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

    static void drawGroups(DrawContext draw, boolean counts) {
        Lighting lighting = draw.plan.scene().lighting();
        for (int group = draw.groups.first(); group < draw.groups.end(); group++) {
            ProgramKey key = draw.groups.key(SHADER, COUNTS.when(counts), group, null);
            Program program = draw.groups.isLate(key) ? null : draw.groups.begin(key);
            if (program == null) {
                continue;
            }
            draw.gBuffer.sampleGeometry(program);
            program.set("longestShadow", longestShadow(draw.data.uniforms()));
            for (int number = 0; number <= lighting.lights().size(); number++) {
                Light light = number == 0 ? lighting.sun() : lighting.lights().get(number - 1);
                if (light.castsShadows() || draw.prepares) {
                    if (!counts) {
                        draw.gBuffer.targetShadows(number);
                    }
                    program.set("lightNumber", number);
                    draw.groups.drawParts(program, group);
                }
            }
        }
    }

    /** With no planes, a shadow falls within the scene's bounds. A cone that widens can meet a box from further off. */
    private static double longestShadow(SceneUniforms scene) {
        double[] box = scene.bounds();
        return box == null || scene.planeCount() > 0
                ? ENDLESS
                : Math.min(ENDLESS, 2 * Vector3d.length(box[3] - box[0], box[4] - box[1], box[5] - box[2]));
    }
}
