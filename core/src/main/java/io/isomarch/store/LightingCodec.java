package io.isomarch.store;

import io.isomarch.scene.Environment;
import io.isomarch.scene.Fog;
import io.isomarch.scene.Glow;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Rgb;
import io.isomarch.scene.ShadingModel;
import io.isomarch.scene.Sky;
import io.isomarch.scene.ToneMapping;
import io.isomarch.scene.state.EnvironmentMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** Stores the lighting. It is short, so a change sends all of it. */
final class LightingCodec {
    /** The statement that begins a new lighting. The others set its parts. */
    static final String LIGHTING = "lighting";

    static final Set<String> NAMES = Set.of(LIGHTING, "sun", "sky", "fog", "glow", "addSun", "addLamp", "environment");

    private LightingCodec() {}

    static List<Statement> statements(Lighting lighting) {
        Sky sky = lighting.sky();
        Fog fog = lighting.fog();
        Glow glow = lighting.glow();
        List<Statement> all = new ArrayList<>(List.of(
                flat(
                        LIGHTING,
                        lighting.model(),
                        lighting.toneMapping(),
                        lighting.exposure(),
                        lighting.shadowReach(),
                        lighting.occlusionReach(),
                        lighting.reflections()),
                light("sun", lighting.sun()),
                flat("sky", sky.zenith(), sky.horizon(), sky.ground(), sky.isVisible()),
                flat("fog", fog.falloff(), fog.density(), fog.color(), fog.matchesSky()),
                flat("glow", glow.width(), glow.emissionShare(), glow.color())));
        Environment environment = sky.environment();
        if (environment != null || sky.environmentIntensity() != 1 || sky.environmentRotation() != 0) {
            all.add(Statement.of(
                    "environment",
                    Stream.concat(
                                    Stream.of(sky.environmentIntensity(), sky.environmentRotation()),
                                    Stream.ofNullable(environment))
                            .toArray()));
        }
        lighting.lights().forEach(light -> all.add(light(light.isSun() ? "addSun" : "addLamp", light)));
        return all;
    }

    private static Statement light(String name, Light light) {
        return light.isSun()
                ? flat(name, light.color(), light.direction(), light.radius(), light.castsShadows())
                : flat(
                        name,
                        light.color(),
                        light.direction(),
                        light.radius(),
                        light.castsShadows(),
                        light.position(),
                        light.range(),
                        light.innerAngle(),
                        light.outerAngle());
    }

    /** Colours and vectors are three numbers each. */
    private static Statement flat(String name, Object... arguments) {
        return Statement.of(
                name,
                Stream.of(arguments)
                        .flatMap(each -> each instanceof Rgb color
                                ? Stream.of(color.red(), color.green(), color.blue())
                                : each instanceof Vector3dc v ? Stream.of(v.x(), v.y(), v.z()) : Stream.of(each))
                        .toArray());
    }

    /** Applies a statement with one of the {@link #NAMES}. */
    static void apply(String name, Arguments in, Lighting lighting) {
        switch (name) {
            case "sun" -> light(in, lighting.sun());
            case "addSun" -> lighting.add(light(in, Light.sun(0, 1, 0)));
            case "addLamp" ->
                lighting.add(light(in, Light.point(0, 0, 0))
                        .position(in.number(), in.number(), in.number())
                        .range(in.number())
                        .cone(in.number(), in.number()));
            case "sky" -> {
                color(in, lighting.sky().zenith());
                color(in, lighting.sky().horizon());
                color(in, lighting.sky().ground());
                lighting.sky().visible(in.flag());
            }
            case "environment" ->
                lighting.sky()
                        .environmentIntensity(in.number())
                        .environmentRotation(in.number())
                        .environment(in.remaining() > 0 ? in.next(EnvironmentMap.class, "a panorama") : null);
            case "fog" -> fog(in, lighting.fog());
            case "glow" ->
                color(
                        in,
                        lighting.glow()
                                .width(in.number())
                                .emissionShare(in.number())
                                .color());
            default ->
                lighting.model(in.choice(ShadingModel.class))
                        .toneMapping(in.choice(ToneMapping.class))
                        .exposure(in.number())
                        .shadowReach(in.number())
                        .occlusionReach(in.number())
                        .reflections(in.flag());
        }
    }

    private static Light light(Arguments in, Light light) {
        color(in, light.color());
        return light.direction(in.number(), in.number(), in.number())
                .radius(in.number())
                .castsShadows(in.flag());
    }

    private static void fog(Arguments in, Fog fog) {
        Fog.Falloff falloff = in.choice(Fog.Falloff.class);
        double density = in.number();
        switch (falloff) {
            case NONE -> fog.off();
            case EXPONENTIAL -> fog.exponential(density);
            case INVERSE_SQUARE -> fog.inverseSquare(density);
        }
        color(in, fog.color());
        fog.matchesSky(in.flag());
    }

    private static void color(Arguments in, Rgb color) {
        color.setLinear(in.number(), in.number(), in.number());
    }
}
