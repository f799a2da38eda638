package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Paint;

/**
 * How a surface looks. It is an immutable value. Where materials nest, the innermost wins, and they mix across a blend.
 *
 * <pre>{@code
 * Material gold = Material.color(0xffc35a).metalness(1).roughness(0.25);
 * Material tiles = Material.color(palette(checker(0.5), 0xeeeeee, 0x333333));
 * }</pre>
 *
 * <p>Each property is a constant, or an expression of parameters, time and the inputs in {@link Patterns}. It is worked
 * out once, where a ray hits. Materials that differ only in their constants, such as colours and sizes, share one piece of code. An expression that
 * varies over the surface is held to its property's range; any other that leaves it is refused.
 */
public sealed interface Material permits Paint {
    /**
     * {@return a plain colour, with a roughness of 0.6}
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     */
    static Material color(int srgbHex) {
        return color(Patterns.rgb(srgbHex));
    }

    /**
     * {@return a colour from an expression, with a roughness of 0.6}
     *
     * @param linearRgb red, green and blue, linear, from 0 to 1
     */
    static Material color(Vec3 linearRgb) {
        return Paint.DEFAULT.withColor(linearRgb);
    }

    /**
     * {@return this with another roughness}
     *
     * @param roughness from 0, a mirror, to 1, chalk
     */
    default Material roughness(double roughness) {
        return roughness(Terms.constant(roughness));
    }

    /**
     * {@return this with another roughness}
     *
     * @param roughness from 0, a mirror, to 1, chalk
     */
    Material roughness(Scalar roughness);

    /**
     * {@return this with another metalness}
     *
     * @param metalness from 0, as at first, to 1, which mirrors in its own colour
     */
    default Material metalness(double metalness) {
        return metalness(Terms.constant(metalness));
    }

    /**
     * {@return this with another metalness}
     *
     * @param metalness from 0, as at first, to 1, which mirrors in its own colour
     */
    Material metalness(Scalar metalness);

    /**
     * {@return this, giving off light} It lights no other surface; add a light for that.
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     * @param intensity multiplies it
     */
    default Material emission(int srgbHex, double intensity) {
        return emission(Patterns.rgb(srgbHex).mul(Checks.within("intensity", intensity, 0, Checks.MAX_MAGNITUDE)));
    }

    /**
     * {@return this, giving off light} It lights no other surface; add a light for that.
     *
     * @param linearRgb red, green and blue, linear and not negative
     */
    Material emission(Vec3 linearRgb);

    /**
     * {@return this, with what lies behind showing through} A renderer shows it in {@code drawTransparent}. It casts a lighter
     * shadow, and stays solid to queries.
     *
     * @param share from 0, which cannot be seen, to 1, as at first
     */
    default Material opacity(double share) {
        return opacity(Terms.constant(share));
    }

    /**
     * {@return this, with what lies behind showing through} Wherever the share is 1, the surface is drawn as an opaque one.
     *
     * @param share from 0, which cannot be seen, to 1, as at first
     */
    Material opacity(Scalar share);

    /**
     * {@return this as glass, which refracts, reflects and absorbs} Its colour is what is left of white light after one unit
     * within it. It is polished, unless it is given a roughness. A renderer shows it in {@code drawTransparent}.
     *
     * @param refractiveIndex from 1 to 4: 1.33 for water, 1.5 for glass and 2.42 for diamond
     */
    default Material glass(double refractiveIndex) {
        return glass(Terms.constant(refractiveIndex));
    }

    /**
     * {@return this as glass, as {@link #glass(double)} makes it}
     *
     * @param refractiveIndex from 1 to 4
     */
    Material glass(Scalar refractiveIndex);

    /**
     * {@return this, shaded as if its surface were raised by a formula} The solid stays as it is. What is finer than a pixel fades.
     *
     * @param height a length, from {@link Patterns#position()}
     */
    default Material bump(Scalar height) {
        Term given = (Term) Checks.given("height", height);
        Scalar step = Paint.PIXEL_WIDTH.max(1e-9);
        return slope(Axes.each(
                axis -> ((Scalar) Paint.shifted(given, axis, step)).sub(height).div(step)));
    }

    /**
     * {@return this, shaded by a normal map}
     *
     * @param normals a projection of an image in which red is to the right, green up and blue out, as in OpenGL and glTF
     */
    default Material normalMap(ImageSample normals) {
        return slope(Checks.given("normals", normals).slope());
    }

    /**
     * {@return this, shaded as if its surface were raised by a height with a given gradient} It takes the place of any {@link #bump} or
     * {@link #normalMap}, and serves to scale and add the {@link ImageSample#slope()} of maps.
     *
     * @param gradient in the space of {@link Patterns#position()}; its part along the normal is ignored
     */
    Material slope(Vec3 gradient);
}
