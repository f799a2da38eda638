package io.isomarch.shape;

import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.Paint;

/** How a surface looks. Where materials nest, the innermost wins. */
public interface Material {
    /**
     * {@return a plain colour}
     *
     * @param srgbHex the colour as 0xRRGGBB, in sRGB
     */
    static Material color(int srgbHex) {
        return Paint.DEFAULT.withColor(Paint.linear("srgbHex", srgbHex));
    }

    /**
     * {@return a colour that may follow parameters and time}
     *
     * @param linearRgb red, green and blue, linear, from 0 to 1
     */
    static Material color(Vec3 linearRgb) {
        return Paint.DEFAULT.withColor(Checks.numbers("linearRgb", linearRgb));
    }
}
