package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.query.Field;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.Random;
import org.joml.Vector3d;

/** A Mandelbox, a smooth CSG piece and a few hundred small objects, on a polished floor. */
public final class Showcase {
    private static final int SMALL_OBJECTS = 360;

    private Showcase() {}

    public static Example create() {
        Scene scene = Scene.of(
                plane(0, 1, 0, 0)
                        .material(Material.color(palette(checker(1.2), 0x3c6482, 0x325672))
                                .metalness(0.4)
                                .roughness(0.12)),
                fractal().rotate(-0.42, Axis.Y).translate(-1.35, 1.3, -0.6),
                sculpture().translate(1.95, 0, 0.7));
        scatter(scene);
        Lighting lighting = Lighting.daylight().reflections(true).occlusionReach(0.25);
        lighting.sun().direction(-0.9, 0.55, 0.2).color(0xffdcae, 3).radius(0.04);
        lighting.sky().colors(0xd8d4d0, 0x274c6c, 0x56565e, 0.75);
        lighting.add(Light.sun(0.9, 0.25, -0.1).color(0x8fc4ff, 0.3).castsShadows(false));
        lighting.fog().inverseSquare(0.0016);
        scene.lighting(lighting);
        return Example.of(scene, new Vector3d(0.2, 3.3, 9), new Vector3d(0, 0.98, 0), 26);
    }

    /** The orbit's least radius picks the colour, and the deepest seams burn. */
    private static Shape fractal() {
        double scale = 2.55;
        Scalar orbit = traps().x();
        Material stone = Material.color(palette(orbit.mul(0.8), 0x0f3f52, 0x1f8f8a, 0xd9a648, 0xe6dac2, 0x8a2a12))
                .emission(rgb(0xff6a1a).mul(orbit.smoothstep(1.15, 1.5).mul(3.5)))
                .roughness(0.5);
        double halfSide = 2 * (scale + 1) / (scale - 1);
        return mandelbox(scale, 6).material(stone).scale(1.3 / halfSide);
    }

    private static Shape sculpture() {
        Material gold = Material.color(0xffcf70).metalness(1).roughness(0.24);
        Shape bore = cylinder(0.42, 2);
        Shape cage = box(0.7, 0.7, 0.7)
                .intersect(sphere(0.96), Blend.smooth(0.08))
                .subtract(bore, Blend.smooth(0.1))
                .subtract(bore.rotate(Math.PI / 2, Axis.X), Blend.smooth(0.1))
                .subtract(bore.rotate(Math.PI / 2, Axis.Z), Blend.smooth(0.1))
                .material(Material.color(0xc81e1e).roughness(0.14));
        Scalar rise = Scalar.time().sin().mul(0.12).add(1.02);
        Shape drop = sphere(0.36)
                .union(sphere(0.17).translate(0, 0.58, 0), Blend.smooth(0.3))
                .union(sphere(0.27).translate(Scalar.of(0), rise, Scalar.of(0)), Blend.smooth(0.22))
                .material(gold);
        return cage.union(drop).rotate(-0.55, Axis.Y).translate(0, 0.7, 0);
    }

    /** Three kinds of shape, so three functions in the shader, however many there are. */
    private static void scatter(Scene scene) {
        int[] colors = {0x12857f, 0xf0b429, 0xf07f2e, 0xc81e1e, 0x1d4e89, 0xf6f1e7};
        Field large = Field.of(
                Scene.of(scene.objects().get(1).shape(), scene.objects().get(2).shape()));
        Random random = new Random(1);
        for (int i = 0; i < SMALL_OBJECTS; i++) {
            // A sunflower's spiral keeps them evenly apart.
            double radius = 0.36 * Math.sqrt(i + 20);
            double x = radius * Math.cos(2.39996 * i);
            double z = radius * Math.sin(2.39996 * i) - 1.5;
            double size = 0.05 + 0.1 * Math.pow(random.nextDouble(), 2);
            Shape piece = switch (i % 3) {
                case 0 -> sphere(size);
                case 1 -> roundedBox(size, size, size, 0.3 * size);
                default -> torus(0.7 * size, 0.3 * size).rotate(Math.PI / 2, Axis.X);
            };
            if (large.distance(x, 0.3, z) > 0.25) {
                scene.add(piece.rotate(6 * random.nextDouble(), Axis.Y)
                        .translate(x, size, z)
                        .material(Material.color(colors[random.nextInt(colors.length)])
                                .roughness(0.2)));
            }
        }
    }
}
