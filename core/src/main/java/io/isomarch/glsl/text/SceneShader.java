package io.isomarch.glsl.text;

import io.isomarch.plan.LonePart;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.Kind;
import io.isomarch.scene.Fog;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.ShadingModel;
import io.isomarch.scene.ToneMapping;
import io.isomarch.scene.state.LightList;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a scene adds to the hand-written chunks: its generated code, and macros for its lighting's features. */
public final class SceneShader {
    /** The macros that pick the parts of the shading's files. */
    private static final List<Feature> FEATURES = List.of(
            new Feature("PHYSICAL", lighting -> lighting.model() == ShadingModel.PHYSICAL),
            new Feature("UNLIT", lighting -> lighting.model() == ShadingModel.UNLIT),
            new Feature("MORE_LIGHTS", LightList::wasEverUsed),
            new Feature("SHADOWS", lighting -> lighting.shadowReach() > 0),
            new Feature("SKY_SHADOWS", SceneShader::shadowsSky),
            new Feature("ENVIRONMENT", lighting -> lighting.sky().environment() != null),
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

    /**
     * Gives a builder the plan's generated chunks, and the macros of the scene's lighting as it is now. {@link
     * LightingUniforms} gives that lighting's numbers.
     */
    public static ShaderBuilder prepare(ShaderBuilder shader, Plan plan) {
        return prepare(shader, plan.scene().lighting(), plan.objects().kinds());
    }

    /** The same with only some of a plan's kinds. */
    public static ShaderBuilder prepare(ShaderBuilder shader, Lighting lighting, Collection<Kind> kinds) {
        return prepare(shader, lighting, kinds, null);
    }

    /** The same for a plan's lone part and its planes. */
    public static ShaderBuilder prepare(ShaderBuilder shader, Plan plan, LonePart lone) {
        shader.define("LONE_KIND", lone.kind().id())
                .define("LONE_POROUS", lone.kind().isPorous() ? 1 : 0);
        if (lone.isLight()) {
            shader.define("LONE_LIGHT", 1);
        }
        for (LonePart.Trait trait : LonePart.Trait.values()) {
            shader.define("LONE_" + trait.name(), lone.has(trait) ? 1 : 0);
        }
        List<Kind> kinds = plan.objects().kinds().stream()
                .filter(kind -> kind.isPlane() || kind.equals(lone.kind()))
                .toList();
        return prepare(shader, plan.scene().lighting(), kinds, lone);
    }

    private static ShaderBuilder prepare(
            ShaderBuilder shader, Lighting lighting, Collection<Kind> kinds, @Nullable LonePart lone) {
        FEATURES.forEach(feature -> shader.define(feature.macro, feature.isOn.test(lighting) ? 1 : 0));
        List<Kind> transparent = kinds.stream().filter(Kind::isTransparent).toList();
        List<Kind> mixed = transparent.stream().filter(SceneShader::isMixed).toList();
        shader.define("HAS_TRANSPARENCY", transparent.isEmpty() ? 0 : 1)
                .define("HAS_MIXED_KINDS", mixed.isEmpty() ? 0 : 1)
                .provide("transparent-kinds", () -> test("isTransparent", transparent) + test("isMixed", mixed))
                .define("HAS_BUMPS", kinds.stream().anyMatch(kind -> kind.gives(SurfaceProperty.SLOPE)) ? 1 : 0)
                .define("LAMP_SLABS", LampSlabs.COUNT);
        return PlanText.provide(shader.define("MAX_LIGHTS", Lighting.MAX_LIGHTS), kinds, Channel.SIGHT, lone);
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

    public static boolean shadowsSky(Lighting lighting) {
        return lighting.shadowReach() == Double.POSITIVE_INFINITY && lighting.model() != ShadingModel.UNLIT;
    }

    /** Whether it may be seen through better in one place than in another. */
    private static boolean isMixed(Kind kind) {
        Surface surface = new Surface(kind.code(Channel.SURFACE));
        return !surface.get(SurfaceProperty.TRANSPARENCY).isUniform()
                || !surface.get(SurfaceProperty.TRANSMISSION).isUniform();
    }

    private static String test(String name, List<Kind> kinds) {
        String any = kinds.stream().map(kind -> "kind == " + kind.id()).collect(Collectors.joining(" || "));
        return "bool " + name + "(int kind) {\n    return " + (any.isEmpty() ? "false" : any) + ";\n}\n";
    }
}
