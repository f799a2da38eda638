package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.HostInput;
import io.isomarch.shape.node.Paint;

/**
 * What a {@link Material} can read, and ready-made patterns. Import these statically.
 *
 * <p>A pattern turns a point into a number from 0 to 1, and a {@link #palette} turns that into a colour. Scale or bend
 * the point to change the pattern: {@code palette(noise(position().mul(4), 3), 0x554433, 0xccbbaa)}.
 */
public final class Patterns {
    /** How many textures a host can supply. */
    public static final int TEXTURE_SLOTS = 4;

    private static final int MAX_COLORS = 64;

    private Patterns() {}

    /** {@return the point, in the space of the shape that the material is put on} So a pattern moves with its shape. */
    public static Vec3 position() {
        return Paint.POSITION;
    }

    /** {@return the surface's unit normal, in the world} */
    public static Vec3 normal() {
        return Paint.NORMAL;
    }

    /** {@return the unit normal in the space of {@link #position()}} It costs four more evaluations of the shape. */
    public static Vec3 localNormal() {
        return Paint.LOCAL_NORMAL;
    }

    /**
     * {@return three numbers about the orbit of the point under a fractal, as that fractal describes them; zero on
     * other shapes}
     */
    public static Vec3 traps() {
        return Paint.TRAPS;
    }

    /**
     * {@return how wide a pixel is on the surface, in the units of {@link #position()}} A pattern can fade the
     * detail that is finer. In a mesh it is a cell's, and in a query 0.
     */
    public static Scalar pixelWidth() {
        return Paint.PIXEL_WIDTH;
    }

    /**
     * {@return a colour as linear red, green and blue}
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     */
    public static Vec3 rgb(int srgbHex) {
        Srgb.check("srgbHex", srgbHex);
        return Vec3.of(Srgb.decode(srgbHex >> 16), Srgb.decode(srgbHex >> 8), Srgb.decode(srgbHex));
    }

    /**
     * {@return 0 and 1 in alternate cubes, fading to a half where they are smaller than a pixel} The cube at the
     * origin is 0, and is centred there. A surface that lies between two cubes shows the one nearer to the
     * origin.
     *
     * @param side the cubes' side, above 0
     */
    public static Scalar checker(double side) {
        return checker(Terms.constant(side));
    }

    /**
     * {@return a checker, as {@link #checker(double)}}
     *
     * @param side the cubes' side, above 0
     */
    public static Scalar checker(Scalar side) {
        Checks.positive("side", side);
        // Along each axis: how far the point is inside an even cell.
        Vec3 inside = position().div(side).add(1).mod(2).sub(1).abs().negate().add(0.5);
        // The cubes lie a hair further out, so that a face on their boundary belongs to one of them.
        Scalar hair = pixelWidth().div(side).mul(0.02).add(1e-4);
        Vec3 outwards = position().div(side).abs().mod(2).sub(1).sign().negate();
        Vec3 span = Paint.PIXEL_SPAN.div(side).max(1e-6);
        // Squares that a pixel is as long as would beat against the pixels, so they have faded by then.
        Vec3 contrast = span.sub(0.4).div(0.6).clamp(0, 1).negate().add(1);
        Vec3 sign = inside.add(outwards.mul(hair)).mul(2).div(span).clamp(-1, 1).mul(contrast);
        return sign.x().mul(sign.y()).mul(sign.z()).mul(-0.5).add(0.5);
    }

    /**
     * {@return 0 at one coordinate of {@link #position()} and 1 at another, linear between and level beyond}
     *
     * @param axis the coordinate's axis
     * @param from where it is 0
     * @param to where it is 1, which must differ
     */
    public static Scalar gradient(Axis axis, double from, double to) {
        if (Checks.finite("from", from) == Checks.finite("to", to)) {
            throw new IllegalArgumentException("from and to must differ, but both are " + from);
        }
        return Axes.get(position(), Checks.given("axis", axis))
                .sub(from)
                .div(to - from)
                .clamp(0, 1);
    }

    /**
     * {@return smooth noise from 0 to 1, with features about one unit wide, the same on CPU and GPU}
     *
     * @param point where, such as {@code position().mul(4)}
     * @param octaves how many layers, each twice as fine and half as strong as the last; from 1 to 12
     */
    public static Scalar noise(Vec3 point, int octaves) {
        return Checks.given("point", point).noise(octaves).mul(0.5).add(0.5);
    }

    /**
     * {@return a linear colour that passes through the given ones at even steps}
     *
     * @param t 0 or less for the first colour, 1 or more for the last
     * @param srgbHexes from 2 to 64 colours, each as 0xRRGGBB in sRGB
     */
    public static Vec3 palette(Scalar t, int... srgbHexes) {
        int count = Checks.count("the number of srgbHexes", Checks.given("srgbHexes", srgbHexes).length, 2, MAX_COLORS);
        Scalar place = Checks.given("t", t).mul(count - 1);
        Vec3 color = rgb(srgbHexes[0]);
        for (int i = 1; i < count; i++) {
            color = color.mix(rgb(srgbHexes[i]), place.sub(i - 1).clamp(0, 1));
        }
        return color;
    }

    /**
     * {@return the linear colour of a host's texture, projected along the shape's three axes and mixed by its
     * normal} The renderer is told which texture is in the slot. An empty slot is white, as every slot is on the
     * CPU.
     *
     * @param slot from 0 to 3
     * @param side the length that one copy of the texture covers, above 0
     */
    public static Vec3 triplanar(int slot, double side) {
        HostInput texture = HostInput.texture(Checks.count("slot", slot, 0, TEXTURE_SLOTS - 1));
        Scalar size = Checks.positive("side", Terms.constant(side));
        return (Vec3)
                texture.call(position().div(size), localNormal(), pixelWidth().div(size));
    }
}
