package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.DEFERRED;
import static io.isomarch.gl.program.ProgramKey.Option.PLANES_ONLY;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Far;
import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.glsl.text.SceneShader;
import io.isomarch.scene.Fog;
import io.isomarch.scene.Lighting;
import org.joml.Matrix4dc;
import org.joml.Vector3dc;
import org.joml.Vector4d;

/** Gathers the sky's shadows with the shadows' programs, by the steps of {@code sky-shadow.glsl}. */
final class SkyPass extends ShadowPass {
    private static final PassShader MASK = PassShader.shading("sky-mask.frag");
    private static final int GROUND_STEP = 0;
    private static final int EYE_STEP = SceneShader.SKY_CONES + 1;

    /** The last step of each round. Before a round, the spots that have found the sky are masked out. */
    private static final int[] ROUNDS = {GROUND_STEP, 1, 2, 4, 6, 8, 10, EYE_STEP};

    private int firstStep;
    private int lastStep;

    @Override
    public boolean setUp(DrawContext draw) {
        return super.setUp(draw) && SceneShader.shadowsSky(draw.plan.scene().lighting());
    }

    @Override
    public void execute(DrawContext draw) {
        lastStep = -1;
        for (int last : ROUNDS) {
            if (lastStep != GROUND_STEP) {
                mask(draw);
            }
            firstStep = lastStep + 1;
            lastStep = last;
            super.execute(draw);
        }
        firstStep = GROUND_STEP;
    }

    private void mask(DrawContext draw) {
        ProgramKey key = draw.marcher.key(MASK, DEFERRED.when(true) | PLANES_ONLY.when(true), null, null);
        Program program = draw.use(key);
        if (program == null) {
            return;
        }
        draw.gBuffer.send(program, false);
        draw.marcher.sendInputs(program, key);
        program.set("gatheredSteps", lastStep + 1);
        draw.gBuffer.targetSought();
        draw.target.beginOwnDepth(GL_ALWAYS);
        DrawContext.drawTriangle();
        draw.target.endOwnDepth();
    }

    @Override
    void drawParts(DrawContext draw, Program program, int group, boolean counts) {
        if (!select(draw, program, group)) {
            return;
        }
        Lighting lighting = draw.plan.scene().lighting();
        program.set("longestShadow", longestShadow(draw.data.uniforms()));
        program.set("highestSpot", highestSpot(draw));
        program.set("lightNumber", 0);
        draw.gBuffer.sampleRooms(program, !counts && lastStep == GROUND_STEP);
        if (counts) {
            draw.gBuffer.sampleSought(program);
        }
        boolean seeksFromEye = !counts && lighting.fog().falloff() != Fog.Falloff.NONE;
        for (int step = firstStep; step <= lastStep && (step < EYE_STEP || seeksFromEye); step++) {
            if (step == EYE_STEP) {
                draw.gBuffer.targetEyeCones();
            } else if (!counts && step == GROUND_STEP) {
                draw.gBuffer.targetRooms();
            } else if (!counts) {
                draw.gBuffer.targetShadows(lighting.lights().size() + step);
            }
            program.set("skyStep", step);
            draw.groups.drawParts(program, group);
        }
    }

    /** How far above the eye a spot that faces down can lie. */
    private static double highestSpot(DrawContext draw) {
        SceneUniforms scene = draw.data.uniforms();
        Matrix4dc toScene = draw.rays.worldToScene();
        Vector3dc eye = draw.rays.origin();
        double[] bounds = scene.bounds();
        double height = 0;
        for (int axis = 0; bounds != null && axis < 3; axis++) {
            double up = toScene.get(1, axis) * draw.rays.worldScale();
            height += up == 0 ? 0 : up * (bounds[up > 0 ? 3 + axis : axis] - eye.get(axis));
        }
        for (int i = 0; i < scene.planeCount(); i++) {
            Vector4d plane = scene.plane(i);
            if (plane.dot(eye.x(), eye.y(), eye.z(), 1) * plane.dot(toScene.m10(), toScene.m11(), toScene.m12(), 0)
                    < 0) {
                return Far.SHADOW;
            }
        }
        return Math.min(height, Far.SHADOW);
    }
}
