package io.isomarch.scene;

/**
 * A halo of light in the air around shapes, other than planes. It is off at first. Halos are added to
 * what the game has drawn before the scene.
 */
public final class Glow {
    private final Rgb color = new Rgb(0, 0, 0);
    private double width;
    private double emissionShare = 0.25;

    Glow() {}

    /**
     * Sets how far halos reach.
     *
     * @param width a length; 0 for no glow
     * @return this glow
     */
    public Glow width(double width) {
        this.width = Rgb.amount("width", width);
        return this;
    }

    /** {@return how far halos reach} */
    public double width() {
        return width;
    }

    /**
     * Gives every shape a halo, where otherwise only those that emit light have one.
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     * @param intensity multiplies it
     * @return this glow
     */
    public Glow color(int srgbHex, double intensity) {
        color.set(srgbHex, intensity);
        return this;
    }

    /** {@return the colour of every shape's halo, which may be changed; at first black} */
    public Rgb color() {
        return color;
    }

    /**
     * Sets how much of a material's emission shows in its halo.
     *
     * @param share not negative; at first a quarter
     * @return this glow
     */
    public Glow emissionShare(double share) {
        emissionShare = Rgb.amount("share", share);
        return this;
    }

    /** {@return how much of a material's emission shows in its halo} */
    public double emissionShare() {
        return emissionShare;
    }
}
