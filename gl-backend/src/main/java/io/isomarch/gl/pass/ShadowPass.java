package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;
import static org.lwjgl.opengl.GL33C.GL_GEQUAL;

import io.isomarch.expr.graph.Far;
import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.host.Blending;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.plan.kind.Kind;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import java.util.List;
import org.joml.Vector3d;

/** Gathers each light's shadows: every part casts rays only from the pixels that its shadow can reach. */
final class ShadowPass extends GatherPass {
    private boolean filters;

    ShadowPass() {
        super(PassShader.overParts("shadow-volume.vert", "shadows.frag"));
    }

    @Override
    double reach(Lighting lighting) {
        return lighting.shadowReach();
    }

    /** The least share that an opaque part leaves is then multiplied by that of each transparent one. */
    @Override
    public void execute(DrawContext draw) {
        super.execute(draw);
        if (draw.draws() && draw.data.uniforms().hasTransparentKind()) {
            filters = true;
            draw.target.beginOwnDepth(GL_GEQUAL);
            draw.blend.begin(Blending.Mode.MULTIPLY, false);
            try {
                drawGroups(draw, false);
            } finally {
                filters = false;
                draw.gBuffer.endGathering();
            }
        }
    }

    /** Whether a group has anything to draw now. It tells the current program what that is. */
    private boolean select(DrawContext draw, Program program, int group) {
        program.set("filters", filters ? 1 : 0);
        List<Kind> kinds = draw.data.uniforms().groups().group(group).kinds();
        for (int i = 0; filters && i < kinds.size(); i++) {
            if (kinds.get(i).isTransparent()) {
                return true;
            }
        }
        return !filters;
    }

    @Override
    void drawParts(DrawContext draw, Program program, int group, boolean counts) {
        if (!select(draw, program, group)) {
            return;
        }
        Lighting lighting = draw.plan.scene().lighting();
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

    /** With no planes, a shadow falls within the scene's bounds. A cone that widens can meet a box from further off. */
    private static double longestShadow(SceneUniforms scene) {
        double[] box = scene.bounds();
        return box == null || scene.planeCount() > 0
                ? Far.SHADOW
                : Math.min(Far.SHADOW, 2 * Vector3d.length(box[3] - box[0], box[4] - box[1], box[5] - box[2]));
    }
}
