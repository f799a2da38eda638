package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import org.joml.Vector3d;

/** A sea cave: daylight fades from its mouth, lamps light the rest, and water and glass show both. */
public final class Grotto {
    private Grotto() {}

    public static Example create() {
        Scalar grain = noise(position().mul(3), 4);
        Material rock = Material.color(palette(noise(position().mul(Vec3.of(0.6, 3, 0.6)), 3), 0x66625f, 0xc2bbb0))
                .roughness(0.8)
                .bump(grain.mul(0.12));
        Shape hollow = capsule(0, 0.6, 2, -0.4, 0.7, -3, 2.7)
                .union(capsule(-0.5, 0.5, -3, -1.8, 0.7, -9, 1.7), Blend.smooth(1));
        Shape ledge = cylinder(1.5, 0.7).translate(1.9, -0.45, 0.2);
        Scene scene = Scene.of(
                box(7, 4, 6.5)
                        .translate(0, 1, -0.5)
                        .subtract(hollow)
                        .union(ledge, Blend.smooth(0.4))
                        .noise(0.3, 0.7, 2)
                        .material(rock),
                plane(0, 1, 0, -0.7)
                        .material(Material.color(palette(grain, 0xb8a070, 0xe8dcb0))
                                .roughness(0.9)),
                plane(0, 1, 0, 0)
                        .material(Material.color(0xa8e4dc)
                                .glass(1.33)
                                .bump(noise(
                                                position()
                                                        .mul(1.8)
                                                        .add(Scalar.time().mul(0.3)),
                                                2)
                                        .mul(0.03))),
                sphere(0.38)
                        .translate(1.15, 0.62, 0.6)
                        .material(Material.color(0xffffff).glass(1.5)));
        for (int i = 0; i < 4; i++) {
            scene.add(prism(6, 0.11, 0.6 - 0.08 * i)
                    .intersect(cone(0.75, 0.6 - 0.08 * i))
                    .translate(0, 0.3, 0)
                    .rotate(0.12 + 0.16 * i, Axis.Z)
                    .rotate(2.4 * i, Axis.Y)
                    .translate(1.05, 0.3, -0.6)
                    .material(Material.color(0xd8a0ff).glass(1.55).emission(0x9040ff, 0.05)));
        }
        Lighting lighting = Lighting.daylight().reflections(true).exposure(1.2);
        lighting.sun().direction(-0.5, 0.55, -0.7);
        hangLamp(scene, lighting, new Vector3d(1.5, 1.7, -0.9), 0xffcf98, 2);
        hangLamp(scene, lighting, new Vector3d(-1.7, 1.4, 0), 0xffd8a8, 0.8);
        lighting.add(Light.point(-0.3, -0.15, 0.8).color(0x70f0ff, 0.5).range(4).castsShadows(false));
        scene.lighting(lighting);
        return Example.of(scene, new Vector3d(-0.2, 1.1, 3.9), new Vector3d(0, 0.55, -2), 50);
    }

    private static void hangLamp(Scene scene, Lighting lighting, Vector3d place, int color, double intensity) {
        scene.add(sphere(0.09)
                        .material(Material.color(0).emission(color, 14))
                        .union(cone(0.15, 0.05)
                                .translate(0, 0.13, 0)
                                .union(capsule(0, 0.15, 0, 0, 2, 0, 0.008))
                                .material(Material.color(0x302820)))
                        .translate(place))
                .castsShadows(false);
        lighting.add(Light.point(place.x, place.y, place.z)
                .color(color, intensity)
                .radius(0.1)
                .range(8));
    }
}
