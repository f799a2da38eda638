package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ToneMapping;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import org.joml.Vector3d;

/** A Mandelbulb at night, coloured by its orbit traps, with embers in its folds and a halo around it. */
public final class Bulb {
    private Bulb() {}

    public static Example create() {
        Scalar depth = traps().x();
        Material skin = Material.color(
                        palette(depth.smoothstep(0.55, 1.25), 0x2a0a12, 0x8c2318, 0xe08a2c, 0xf5e6c4, 0x3f8f9a))
                .emission(rgb(0xff5a14).mul(depth.smoothstep(0.76, 0.6).mul(2)))
                .roughness(0.4);
        Scene scene =
                Scene.of(mandelbulb(8, 7).material(skin).rotate(Scalar.time().mul(0.05), Axis.Y));
        Lighting lighting = scene.lighting().toneMapping(ToneMapping.FILMIC).occlusionReach(0.08);
        lighting.sun().direction(-0.55, 0.6, 0.75).color(0xffe6c8, 2.2).radius(0.02);
        lighting.add(Light.sun(0.9, 0.1, -0.5).color(0x5aa0ff, 2.5));
        lighting.sky().colors(0x5a74a8, 0x303a5c, 0x4a2c34, 0.7);
        lighting.sky().visible(true);
        lighting.glow().width(0.35).color(0x3c6cff, 0.07).emissionShare(0);
        return Example.of(scene, new Vector3d(1.2, 1.9, 2.9), new Vector3d(0, 0, 0), 38);
    }
}
