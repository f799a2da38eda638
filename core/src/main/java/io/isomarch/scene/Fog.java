package io.isomarch.scene;

/** Fades surfaces with their distance from the eye: into the sky behind them, or into a colour. It is off at first. */
public final class Fog {
    /** How much of a surface is left at a distance d. */
    public enum Falloff {
        /** All of it. */
        NONE,
        /** {@code exp(−density·d)}, as in even haze. */
        EXPONENTIAL,
        /** {@code 1/(1 + density·d²)}, which leaves near things clearer. */
        INVERSE_SQUARE
    }

    private final Rgb color = new Rgb(0, 0, 0);
    private Falloff falloff = Falloff.NONE;
    private double density;
    private boolean matchesSky = true;

    Fog() {}

    /**
     * Leaves {@code exp(−density·d)} of a surface at a distance d.
     *
     * @param density not negative
     * @return this fog
     */
    public Fog exponential(double density) {
        return set(Falloff.EXPONENTIAL, density);
    }

    /**
     * Leaves {@code 1/(1 + density·d²)} of a surface at a distance d.
     *
     * @param density not negative
     * @return this fog
     */
    public Fog inverseSquare(double density) {
        return set(Falloff.INVERSE_SQUARE, density);
    }

    /** Takes the fog away. */
    public void off() {
        set(Falloff.NONE, 0);
    }

    private Fog set(Falloff newFalloff, double newDensity) {
        density = Rgb.amount("density", newDensity);
        falloff = newFalloff;
        return this;
    }

    /**
     * Fades into one colour, such as that of a host's own fog.
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     * @param intensity multiplies it
     * @return this fog
     */
    public Fog color(int srgbHex, double intensity) {
        color.set(srgbHex, intensity);
        return matchesSky(false);
    }

    /** {@return the colour that it has when it does not match the sky, which may be changed} */
    public Rgb color() {
        return color;
    }

    /**
     * Chooses between the sky and the fog's own colour.
     *
     * @param matches at first true
     * @return this fog
     */
    public Fog matchesSky(boolean matches) {
        matchesSky = matches;
        return this;
    }

    /** {@return whether surfaces fade into the sky behind them} */
    public boolean matchesSky() {
        return matchesSky;
    }

    /** {@return how it grows with distance} */
    public Falloff falloff() {
        return falloff;
    }

    /** {@return the number in the falloff's formula} */
    public double density() {
        return density;
    }
}
