package io.isomarch.gl;

import io.isomarch.glsl.text.SceneShader;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Lighting;
import org.joml.Vector3dc;

/** The GL side of a scene's lighting and materials. */
final class Shading {
    /** The text that traces and shades the plan. */
    String source(Plan plan) {
        return SceneShader.of(plan);
    }

    /** Differs where the lighting calls for other text. */
    long variant(Plan plan) {
        return 0;
    }

    /** Sets the current program's lighting, for positions relative to the origin. */
    void begin(Program program, Plan plan, Vector3dc origin) {
        Lighting lighting = plan.scene().lighting();
        program.set("sunDirection", lighting.sun());
        program.set("shadowSoftness", lighting.shadowSoftness());
        program.set("shadowReach", lighting.shadowReach());
        program.set("occlusionReach", lighting.occlusionReach());
    }

    /** Puts back any GL state that {@link #begin} changed. */
    void end() {}

    void delete() {}
}
