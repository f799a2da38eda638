package io.isomarch.scene;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.scene.state.EnvironmentMap;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Image;

/**
 * A panorama of all that lies far away, for {@link Sky#environment}. It is an immutable value.
 *
 * <p>Its pixels are equirectangular: the top row is straight up, the middle of the picture lies towards −Z, and a quarter
 * further right is +X. It has up to 16,777,216 of them, and each takes about 5 bytes of a scene's data.
 */
public sealed interface Environment permits EnvironmentMap {
    /**
     * {@return an environment of high dynamic range, such as an HDR or EXR file holds}
     *
     * @param width its columns
     * @param height its rows
     * @param rgb linear red, green and blue of each pixel, by rows from the top; they are copied, at the precision of an HDR file
     */
    static Environment of(int width, int height, float[] rgb) {
        return EnvironmentMap.of(width, height, rgb);
    }

    /**
     * {@return an environment of an image's colours}
     *
     * @param panorama the image, whose alpha is ignored
     */
    static Environment of(Image panorama) {
        int[] argb = Checks.given("panorama", panorama).argb();
        float[] linear = new float[256];
        for (int code = 0; code < linear.length; code++) {
            linear[code] = (float) (panorama.space() == ColorSpace.SRGB ? Srgb.decode(code) : code / 255.0);
        }
        float[] rgb = new float[3 * argb.length];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = linear[argb[i / 3] >> (16 - 8 * (i % 3)) & 0xff];
        }
        return of(panorama.width(), panorama.height(), rgb);
    }

    /** {@return its columns} */
    int width();

    /** {@return its rows} */
    int height();
}
