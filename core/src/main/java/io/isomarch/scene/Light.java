package io.isomarch.scene;

import static io.isomarch.expr.graph.Checks.coordinate;

import io.isomarch.expr.graph.Checks;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A sun, a point light or a spot light. It is mutable: changing it compiles nothing and makes no garbage.
 *
 * <pre>{@code
 * Light torch = scene.lighting().add(Light.point(0, 2, 0).color(0xffb060, 3));
 * torch.position(x, y, z);   // every frame
 * }</pre>
 *
 * <p>Its colour is what a white, matte surface that faces it shows: anywhere for a sun, and one unit away for the
 * others, which fade with the square of the distance.
 */
public final class Light {
    private final boolean sun;
    private final Rgb color = new Rgb(1, 1, 1);
    private final Vector3d position = new Vector3d();
    private final Vector3d direction = new Vector3d(0, -1, 0);
    private double range = Double.POSITIVE_INFINITY;
    private double innerAngle = Math.PI;
    private double outerAngle = Math.PI;
    private double radius;
    private boolean castsShadows = true;

    private Light(boolean sun) {
        this.sun = sun;
        radius = sun ? 1.0 / 16 : 0;
    }

    /**
     * {@return a white light from infinitely far away}
     *
     * @param x x towards it
     * @param y y towards it
     * @param z z towards it
     */
    public static Light sun(double x, double y, double z) {
        return new Light(true).direction(x, y, z);
    }

    /**
     * {@return a white light that shines every way from a point}
     *
     * @param x x of its place
     * @param y y of its place
     * @param z z of its place
     */
    public static Light point(double x, double y, double z) {
        return new Light(false).position(x, y, z);
    }

    /**
     * {@return a white light that shines in a cone, which fades from 20 to 30 degrees off its axis}
     *
     * @param position its place
     * @param target a point on its axis
     */
    public static Light spot(Vector3dc position, Vector3dc target) {
        return point(position.x(), position.y(), position.z())
                .direction(target.x() - position.x(), target.y() - position.y(), target.z() - position.z())
                .cone(Math.toRadians(20), Math.toRadians(30));
    }

    /**
     * Sets its colour.
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     * @param intensity multiplies it; 0 puts the light out
     * @return this light
     */
    public Light color(int srgbHex, double intensity) {
        color.set(srgbHex, intensity);
        return this;
    }

    /** {@return its colour, which may be changed} */
    public Rgb color() {
        return color;
    }

    /**
     * Moves a point or spot light.
     *
     * @param x x of its place
     * @param y y of its place
     * @param z z of its place
     * @return this light
     */
    public Light position(double x, double y, double z) {
        requireLamp("position");
        position.set(coordinate("position x", x), coordinate("position y", y), coordinate("position z", z));
        return this;
    }

    /** {@return the place of a point or spot light, as a live view} */
    public Vector3dc position() {
        return position;
    }

    /**
     * Sets the direction towards a sun, or the one in which a spot light shines. Its length does not matter.
     *
     * @param x its x
     * @param y its y
     * @param z its z
     * @return this light
     */
    public Light direction(double x, double y, double z) {
        double length = Vector3d.length(
                coordinate("direction x", x), coordinate("direction y", y), coordinate("direction z", z));
        if (length == 0) {
            throw new IllegalArgumentException("direction must not be zero, but is (" + x + ", " + y + ", " + z + ")");
        }
        // One that is a unit already keeps its last bits, so that a saved light is the same when it is read.
        direction.set(x, y, z).div(Math.abs(length - 1) < 1e-15 ? 1 : length);
        return this;
    }

    /** {@return the unit direction towards a sun, or of a spot light's axis, as a live view} */
    public Vector3dc direction() {
        return direction;
    }

    /**
     * Narrows a point or spot light to a cone around its {@link #direction()}.
     *
     * @param innerAngle radians off the axis at which it starts to fade
     * @param outerAngle radians at which it is gone, up to pi
     * @return this light
     */
    public Light cone(double innerAngle, double outerAngle) {
        requireLamp("cone");
        this.innerAngle =
                Checks.within("innerAngle", innerAngle, 0, Checks.within("outerAngle", outerAngle, 0, Math.PI));
        this.outerAngle = outerAngle;
        return this;
    }

    /** {@return the radians off the axis at which it starts to fade; pi for a point light} */
    public double innerAngle() {
        return innerAngle;
    }

    /** {@return the radians off the axis at which it is gone} */
    public double outerAngle() {
        return outerAngle;
    }

    /**
     * Fades a point or spot light smoothly to nothing at a distance, beyond which it casts no shadow rays.
     *
     * @param range above 0; at first infinite
     * @return this light
     */
    public Light range(double range) {
        requireLamp("range");
        this.range = Checks.within("range", range, 1 / Checks.MAX_MAGNITUDE, Double.POSITIVE_INFINITY);
        return this;
    }

    /** {@return the distance at which it is gone} */
    public double range() {
        return range;
    }

    /**
     * Sets its size, and with that how soft its shadows are. Shapes within a point or spot light's radius, such as
     * its bulb, cast no shadow from it.
     *
     * @param radius for a sun the penumbra's width per unit of distance, up to 0.5 and at first 1/16; for the
     *     others a length, at first 0. Shadows are hard at 0.
     * @return this light
     */
    public Light radius(double radius) {
        this.radius = Checks.within("radius", radius, 0, sun ? 0.5 : Checks.MAX_MAGNITUDE);
        return this;
    }

    /** {@return its size, as {@link #radius(double)} takes it} */
    public double radius() {
        return radius;
    }

    /**
     * Chooses whether it casts shadows, which are most of a light's cost.
     *
     * @param casts at first true
     * @return this light
     */
    public Light castsShadows(boolean casts) {
        castsShadows = casts;
        return this;
    }

    /** {@return whether it casts shadows} */
    public boolean castsShadows() {
        return castsShadows;
    }

    /** {@return whether it is infinitely far away} */
    public boolean isSun() {
        return sun;
    }

    private void requireLamp(String what) {
        if (sun) {
            throw new IllegalStateException("a sun has no " + what);
        }
    }
}
