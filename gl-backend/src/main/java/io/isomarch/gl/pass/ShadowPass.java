package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;
import static io.isomarch.gl.program.ProgramKey.Option.SEEKS_SKY;

import io.isomarch.expr.graph.Far;
import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.glsl.text.SceneShader;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import org.joml.Vector3d;

/** Gathers each light's shadows: every part casts rays only from the pixels that its shadow can reach. */
class ShadowPass extends GatherPass {
    ShadowPass() {
        super(PassShader.overParts("shadow-volume.vert", "shadows.frag"));
    }

    @Override
    double reach(Lighting lighting) {
        return lighting.shadowReach();
    }

    @Override
    int options(DrawContext draw) {
        return SEEKS_SKY.when(SceneShader.shadowsSky(draw.plan.scene().lighting()));
    }

    @Override
    void drawParts(DrawContext draw, Program program, int group, boolean counts) {
        Lighting lighting = draw.plan.scene().lighting();
        program.set("longestShadow", longestShadow(draw.data.uniforms()));
        program.set("skyStep", -1);
        draw.gBuffer.sampleRooms(program, true);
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

    /** With no planes, a shadow falls within the scene's bounds. A cone that widens can meet a box from further off. */
    static double longestShadow(SceneUniforms scene) {
        double[] box = scene.bounds();
        return box == null || scene.planeCount() > 0
                ? Far.SHADOW
                : Math.min(Far.SHADOW, 2 * Vector3d.length(box[3] - box[0], box[4] - box[1], box[5] - box[2]));
    }
}
