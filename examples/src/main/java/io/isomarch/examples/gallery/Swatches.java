package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ToneMapping;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.List;
import org.joml.Vector3d;

/** Balls in a range of materials, under each kind of light. */
public final class Swatches {
    private Swatches() {}

    public static Example create() {
        Scene scene =
                Scene.of(plane(0, 1, 0, 0).material(Material.color(0x6a6e78).roughness(0.35)));
        List<Material> patterns = List.of(
                Material.color(palette(checker(0.25), 0xf0ece0, 0x202428)),
                Material.color(palette(gradient(Axis.Y, -0.45, 0.45), 0x3a1c71, 0xd76d77, 0xffd27b)),
                Material.color(0x000000).emission(0xff7a2a, 3),
                Material.color(palette(noise(position().mul(5), 4).smoothstep(0.3, 0.7), 0x0f3f52, 0x1f8f8a, 0xf6ecd8)),
                Material.color(normal().mul(0.5).add(0.5).square()));
        for (int i = 0; i < patterns.size(); i++) {
            double roughness = 0.08 + 0.18 * i;
            scene.add(ball(i, -1.7, Material.color(0xffcf70).metalness(1).roughness(roughness)));
            scene.add(ball(i, 0, Material.color(0xc81e1e).roughness(roughness)));
            scene.add(ball(i, 1.7, patterns.get(i)));
        }
        Lighting lighting = scene.lighting().reflections(true).toneMapping(ToneMapping.FILMIC);
        lighting.sun().direction(-0.5, 0.7, 0.5).color(0xfff0da, 1.2);
        lighting.sky().colors(0xb8c4d8, 0x3a4458, 0x202228, 0.6);
        lighting.glow().width(0.4).emissionShare(0.15);
        lighting.add(Light.point(0, 0.45, 1.7).color(0xff7a2a, 1.2).radius(0.45));
        lighting.add(Light.spot(new Vector3d(4, 4, -1), new Vector3d(2, 0, -0.5))
                .color(0x8fc4ff, 25)
                .radius(0.2));
        return Example.of(scene, new Vector3d(0, 5.2, 7.5), new Vector3d(0, 0.4, 0.25), 29);
    }

    private static Shape ball(int column, double z, Material material) {
        return sphere(0.45).material(material).translate(1.25 * (column - 2), 0.45, z);
    }
}
