package io.isomarch.scene;

import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.state.LightList;
import java.util.ArrayList;
import java.util.List;

/**
 * A scene's lights, and what happens to their light on the way to the eye. It is mutable, under the scene's rule for
 * threads, and several scenes may share one.
 *
 * <pre>{@code
 * scene.lighting().sun().direction(1, 0.4, 0).color(0xffd0a0, 2);
 * scene.lighting().fog().exponential(0.02);
 * scene.lighting().reflections(true).toneMapping(ToneMapping.FILMIC).sky().visible(true);
 * }</pre>
 *
 * <p>Changing numbers, or adding and removing lights, compiles nothing and makes no garbage. A feature that is off is
 * left out of the shader and costs nothing, so switching one compiles: the model, shadows, occlusion, reflections, the
 * fog's falloff, glow, the visible sky, the sky's shadows, an environment and tone mapping. Lights beside the sun are such a feature, which the first one
 * switches on for good: to have that compile over before play, add and remove one while loading.
 */
public final class Lighting {
    /** The most lights that can be added to the sun. */
    public static final int MAX_LIGHTS = 64;

    private final Light sun = Light.sun(-0.4, 0.7, 0.6);
    private final List<Light> lights = new ArrayList<>(MAX_LIGHTS);
    private final LightList lightsView = new LightList(lights);
    private final Sky sky = new Sky();
    private final Fog fog = new Fog();
    private final Glow glow = new Glow();
    private ShadingModel model = ShadingModel.PHYSICAL;
    private ToneMapping toneMapping = ToneMapping.NONE;
    private double exposure = 1;
    private double shadowReach = Double.POSITIVE_INFINITY;
    private double occlusionReach = 0.26;
    private boolean reflections;

    /**
     * Creates what a scene starts with: a sun towards (−0.4, 0.7, 0.6), a dim sky that is not drawn, soft shadows
     * with no end and occlusion that reaches 0.26.
     */
    public Lighting() {
        sun.color().setLinear(1, 0.95, 0.85);
    }

    /**
     * {@return a clear day, for a scene that has the picture to itself: a bright sun, a blue sky that is drawn, a
     * little haze and filmic tone mapping}
     */
    public static Lighting daylight() {
        Lighting day = new Lighting().toneMapping(ToneMapping.FILMIC);
        day.sun.color(0xfff0da, 1.9);
        day.sky.colors(0x6fa0e8, 0xdfe9f5, 0x8c8378, 0.7).visible(true);
        day.fog.exponential(0.006);
        return day;
    }

    /** {@return the main light, which may be changed} A host's shadow map applies to this one. */
    public Light sun() {
        return sun;
    }

    /**
     * Adds a light, up to {@link #MAX_LIGHTS}.
     *
     * @param light one that is not here yet
     * @return that light
     */
    public Light add(Light light) {
        if (lights.contains(Checks.given("light", light)) || light.equals(sun)) {
            throw new IllegalArgumentException("light has been added already");
        }
        if (lights.size() == MAX_LIGHTS) {
            throw new IllegalArgumentException("light would pass the limit of " + MAX_LIGHTS + " beside the sun");
        }
        lights.add(light);
        lightsView.markUsed();
        return light;
    }

    /**
     * Takes a light out. It may be added again.
     *
     * @param light one that was added
     */
    public void remove(Light light) {
        if (!lights.remove(Checks.given("light", light))) {
            throw new IllegalArgumentException("light is not one that was added");
        }
    }

    /** {@return the lights that were added, as a live view} */
    public List<Light> lights() {
        return lightsView;
    }

    /** {@return the light from all around, which may be changed} */
    public Sky sky() {
        return sky;
    }

    /** {@return the fog, which may be changed} */
    public Fog fog() {
        return fog;
    }

    /** {@return the halos, which may be changed} */
    public Glow glow() {
        return glow;
    }

    /**
     * Chooses the shading model, or BRDF.
     *
     * @param model the model
     * @return this lighting
     */
    public Lighting model(ShadingModel model) {
        this.model = Checks.given("model", model);
        return this;
    }

    /** {@return the shading model} */
    public ShadingModel model() {
        return model;
    }

    /**
     * Sets how far off a shape can cast a shadow from a sun. Other lights' shadows reach as far as they shine.
     *
     * <p>While it is infinite, the sky's light is shadowed too, so that a cave is dark. A finite reach does without that.
     *
     * @param reach a length, at first infinite; 0 for no shadows from any light
     * @return this lighting
     */
    public Lighting shadowReach(double reach) {
        shadowReach = reach == Double.POSITIVE_INFINITY ? reach : Rgb.amount("reach", reach);
        return this;
    }

    /** {@return how far off a shape can cast a shadow from a sun} */
    public double shadowReach() {
        return shadowReach;
    }

    /**
     * Sets how far off a shape hides the sky from a surface.
     *
     * @param reach a length; 0 for no occlusion
     * @return this lighting
     */
    public Lighting occlusionReach(double reach) {
        occlusionReach = Rgb.amount("reach", reach);
        return this;
    }

    /** {@return how far off a shape hides the sky from a surface} */
    public double occlusionReach() {
        return occlusionReach;
    }

    /**
     * Chooses whether polished surfaces mirror the scene, by one bounce, or only the sky. Roughness blurs the
     * mirror image. Only {@link ShadingModel#PHYSICAL} has either.
     *
     * @param mirrored at first false
     * @return this lighting
     */
    public Lighting reflections(boolean mirrored) {
        reflections = mirrored;
        return this;
    }

    /** {@return whether polished surfaces mirror the scene} */
    public boolean reflections() {
        return reflections;
    }

    /**
     * Chooses how light is fitted to a display.
     *
     * @param mapping the curve
     * @return this lighting
     */
    public Lighting toneMapping(ToneMapping mapping) {
        toneMapping = Checks.given("mapping", mapping);
        return this;
    }

    /** {@return how light is fitted to a display} */
    public ToneMapping toneMapping() {
        return toneMapping;
    }

    /**
     * Brightens or darkens the whole picture, before tone mapping.
     *
     * @param factor not negative; at first 1
     * @return this lighting
     */
    public Lighting exposure(double factor) {
        exposure = Rgb.amount("factor", factor);
        return this;
    }

    /** {@return what all light is multiplied by} */
    public double exposure() {
        return exposure;
    }
}
