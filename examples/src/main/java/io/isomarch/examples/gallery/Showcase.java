package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.examples.Exhibit;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.Random;
import org.joml.Vector3d;

/** A Mandelbox, a smooth CSG piece and a few hundred small objects. */
public final class Showcase {
    private Showcase() {}

    public static Example create() {
        Scene scene = Scene.of(
                floor(), fractal().translate(-1.45, 1.35, -0.3), sculpture().translate(1.75, 0, 0.5));
        scatter(scene);
        Lighting lighting = Lighting.daylight().reflections(true).occlusionReach(0.35);
        lighting.sun().direction(-0.75, 0.55, 0.55).color(0xffe2bd, 2.5);
        lighting.fog().inverseSquare(0.0012);
        scene.lighting(lighting);
        return Exhibit.of(scene, new Vector3d(2.4, 2.5, 8), new Vector3d(0, 1.1, 0), 30);
    }

    private static Shape floor() {
        return plane(0, 1, 0, 0)
                .material(
                        Material.color(palette(checker(1), 0xd9d4ca, 0xb9b5ad)).roughness(0.22));
    }

    private static Shape fractal() {
        return mandelbox(2.0, 10)
                .scale(1.35 / 6)
                .material(
                        Material.color(palette(traps().x().mul(0.8), 0x1d4e5f, 0x2a9d8f, 0xe9c46a, 0xf4e3c1, 0xe76f51))
                                .roughness(0.5));
    }

    private static Shape sculpture() {
        Shape bore = cylinder(0.42, 2);
        Shape cage = box(0.72, 0.72, 0.72)
                .intersect(sphere(0.98), Blend.smooth(0.08))
                .subtract(
                        bore.union(bore.rotate(Math.PI / 2, Axis.X)).union(bore.rotate(Math.PI / 2, Axis.Z)),
                        Blend.smooth(0.1))
                .material(Material.color(0xd8342a).roughness(0.15));
        return cage.union(sphere(0.36)
                        .material(Material.color(0xffc35a).metalness(1).roughness(0.1)))
                .rotate(0.5, Axis.Y)
                .translate(0, 0.72, 0);
    }

    private static void scatter(Scene scene) {
        int[] colors = {0x2a9d8f, 0xe9c46a, 0xf4a261, 0xe76f51, 0x264653, 0xf6f1e7};
        Random random = new Random(1);
        for (int i = 0; i < 320; i++) {
            double radius = Math.sqrt(11 + 0.16 * i);
            double size = 0.07 + 0.09 * random.nextDouble();
            Shape piece = switch (i % 3) {
                case 0 -> sphere(size);
                case 1 -> roundedBox(size, size, size, 0.3 * size);
                default -> torus(0.7 * size, 0.3 * size).rotate(Math.PI / 2, Axis.X);
            };
            scene.add(piece.rotate(6 * random.nextDouble(), Axis.Y)
                    .translate(radius * Math.cos(2.4 * i), size, radius * Math.sin(2.4 * i))
                    .material(Material.color(colors[random.nextInt(colors.length)])
                            .roughness(0.2)));
        }
    }
}
