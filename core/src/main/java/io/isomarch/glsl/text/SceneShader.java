package io.isomarch.glsl.text;

import io.isomarch.plan.Channel;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Fog;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.ShadingModel;
import io.isomarch.scene.ToneMapping;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything that a fragment shader needs to trace and shade a plan, short of its version line, rays and outputs. */
public final class SceneShader {
    /** The macros that pick the parts of the shading's files. */
    private static final List<Feature> FEATURES = List.of(
            new Feature("PHYSICAL", lighting -> lighting.model() == ShadingModel.PHYSICAL),
            new Feature("UNLIT", lighting -> lighting.model() == ShadingModel.UNLIT),
            new Feature("MORE_LIGHTS", Lighting::hasHadLights),
            new Feature("SHADOWS", lighting -> lighting.shadowReach() > 0),
            new Feature("OCCLUSION", lighting -> lighting.occlusionReach() > 0),
            new Feature("REFLECTIONS", lighting -> lighting.reflections() && lighting.model() == ShadingModel.PHYSICAL),
            new Feature("EXPONENTIAL_FOG", lighting -> lighting.fog().falloff() == Fog.Falloff.EXPONENTIAL),
            new Feature("INVERSE_SQUARE_FOG", lighting -> lighting.fog().falloff() == Fog.Falloff.INVERSE_SQUARE),
            new Feature("GLOW", SceneShader::glows),
            new Feature("VISIBLE_SKY", lighting -> lighting.sky().isVisible()),
            new Feature("REINHARD", lighting -> lighting.toneMapping() == ToneMapping.REINHARD),
            new Feature("FILMIC", lighting -> lighting.toneMapping() == ToneMapping.FILMIC));

    private record Feature(String macro, Predicate<Lighting> isOn) {}

    private SceneShader() {}

    /** The text for the scene's lighting as it is now. {@link LightingUniforms} gives that lighting's numbers. */
    public static String of(Plan plan) {
        Lighting lighting = plan.scene().lighting();
        return FEATURES.stream()
                        .map(feature -> define(feature.macro, feature.isOn.test(lighting) ? 1 : 0))
                        .collect(Collectors.joining())
                + define("MAX_LIGHTS", Lighting.MAX_LIGHTS)
                + tracing(plan)
                + files("projection", "shadow", "occlusion", "sky", "lights")
                + (glows(lighting) ? files("glow") : "")
                + files("shade");
    }

    /** The text with a debug view, named by its macro in {@code debug.glsl}, in place of the shading. */
    public static String debug(Plan plan, String view) {
        return define(view, 1) + tracing(plan) + files("debug");
    }

    /** Equal for lightings that have the same text, and never negative. */
    public static int variant(Lighting lighting) {
        int bits = 0;
        for (int i = 0; i < FEATURES.size(); i++) {
            bits |= FEATURES.get(i).isOn.test(lighting) ? 1 << i : 0;
        }
        return bits;
    }

    public static boolean glows(Lighting lighting) {
        return lighting.glow().width() > 0;
    }

    private static String tracing(Plan plan) {
        return files("paint") + PlanText.of(plan, Channel.SIGHT) + files("index", "march");
    }

    private static String define(String macro, int value) {
        return "#define " + macro + " " + value + "\n";
    }

    private static String files(String... names) {
        return Stream.of(names).map(Sources::read).collect(Collectors.joining());
    }
}
