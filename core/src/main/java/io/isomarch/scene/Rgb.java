package io.isomarch.scene;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Srgb;

/**
 * A colour of light that belongs to a {@link Lighting} or a {@link Light}. It is linear, and may be brighter
 * than 1.
 */
public final class Rgb {
    private double red;
    private double green;
    private double blue;

    Rgb(double red, double green, double blue) {
        setLinear(red, green, blue);
    }

    /**
     * Sets the colour.
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     * @param intensity multiplies it; not negative
     */
    public void set(int srgbHex, double intensity) {
        Srgb.check("srgbHex", srgbHex);
        amount("intensity", intensity);
        setLinear(
                intensity * Srgb.decode(srgbHex >> 16),
                intensity * Srgb.decode(srgbHex >> 8),
                intensity * Srgb.decode(srgbHex));
    }

    /**
     * Sets the colour from linear numbers, none of them negative.
     *
     * @param red its red
     * @param green its green
     * @param blue its blue
     */
    public void setLinear(double red, double green, double blue) {
        amount("red", red);
        amount("green", green);
        this.blue = amount("blue", blue);
        this.red = red;
        this.green = green;
    }

    /** {@return linear red} */
    public double red() {
        return red;
    }

    /** {@return linear green} */
    public double green() {
        return green;
    }

    /** {@return linear blue} */
    public double blue() {
        return blue;
    }

    static double amount(String name, double value) {
        return Checks.within(name, value, 0, Checks.MAX_MAGNITUDE);
    }
}
