package io.isomarch.scene;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Srgb;
import org.jspecify.annotations.Nullable;

/**
 * The light that comes from all around: three colours, from straight up to straight down, or an {@link Environment}. It always lights the scene
 * and shows in polished surfaces, and can also be drawn behind it.
 */
public final class Sky {
    private final Rgb zenith = new Rgb(0.22, 0.26, 0.33);
    private final Rgb horizon = new Rgb(0.132, 0.156, 0.198);
    private final Rgb ground = new Rgb(0.044, 0.052, 0.066);
    private boolean visible;
    private @Nullable Environment environment;
    private double environmentIntensity = 1;
    private double environmentTurn;

    Sky() {}

    /**
     * Sets all three colours, each as 0xRRGGBB in sRGB.
     *
     * @param zenithHex straight up
     * @param horizonHex level
     * @param groundHex straight down, standing for the light that the ground throws back
     * @param intensity multiplies them
     * @return this sky
     */
    public Sky colors(int zenithHex, int horizonHex, int groundHex, double intensity) {
        Srgb.check("zenithHex", zenithHex);
        Srgb.check("horizonHex", horizonHex);
        ground.set(Srgb.check("groundHex", groundHex), intensity);
        horizon.set(horizonHex, intensity);
        zenith.set(zenithHex, intensity);
        return this;
    }

    /** {@return the colour straight up, which may be changed} */
    public Rgb zenith() {
        return zenith;
    }

    /** {@return the colour all round the horizon, which may be changed} */
    public Rgb horizon() {
        return horizon;
    }

    /** {@return the colour straight down, which may be changed} */
    public Rgb ground() {
        return ground;
    }

    /**
     * Puts a panorama in place of the three colours, or takes it away. The sun still shines, but its disc is not drawn.
     *
     * @param panorama the environment, or null for none
     * @return this sky
     */
    public Sky environment(@Nullable Environment panorama) {
        environment = panorama;
        return this;
    }

    /** {@return the panorama, or null} */
    public @Nullable Environment environment() {
        return environment;
    }

    /**
     * Brightens or dims the environment.
     *
     * @param factor not negative; at first 1
     * @return this sky
     */
    public Sky environmentIntensity(double factor) {
        environmentIntensity = Rgb.amount("factor", factor);
        return this;
    }

    /** {@return what the environment's light is multiplied by} */
    public double environmentIntensity() {
        return environmentIntensity;
    }

    /**
     * Turns the environment about Y.
     *
     * @param angle radians; at first 0
     * @return this sky
     */
    public Sky environmentRotation(double angle) {
        environmentTurn = Checks.coordinate("angle", angle);
        return this;
    }

    /** {@return the radians by which the environment is turned about Y} */
    public double environmentRotation() {
        return environmentTurn;
    }

    /**
     * Chooses whether the sky and the sun are drawn, at the far plane, where rays miss.
     *
     * @param drawn at first false, which leaves those pixels alone
     * @return this sky
     */
    public Sky visible(boolean drawn) {
        visible = drawn;
        return this;
    }

    /** {@return whether it has been asked to show where rays miss} */
    public boolean isVisible() {
        return visible;
    }
}
