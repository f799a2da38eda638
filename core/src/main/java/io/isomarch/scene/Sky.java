package io.isomarch.scene;

import io.isomarch.expr.graph.Srgb;

/**
 * The light that comes from all around: three colours, from straight up to straight down. It always lights the scene
 * and shows in polished surfaces, and can also be drawn behind it.
 */
public final class Sky {
    private final Rgb zenith = new Rgb(0.22, 0.26, 0.33);
    private final Rgb horizon = new Rgb(0.132, 0.156, 0.198);
    private final Rgb ground = new Rgb(0.044, 0.052, 0.066);
    private boolean visible;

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
