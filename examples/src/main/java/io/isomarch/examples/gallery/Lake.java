package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.Random;
import org.joml.Vector3d;

/** A landscape: cones roughened by noise, coloured by height and slope, with trees planted by ray casts. */
public final class Lake {
    private Lake() {}

    public static Example create() {
        Scene scene = Scene.of(
                peak(9, 6.2, -3, -20),
                peak(7.5, 4.2, 6.5, -17),
                peak(7, 3.2, -10.5, -14),
                peak(12, 6.5, 16, -36),
                peak(5, 0.8, -5.5, -6),
                peak(3.6, 0.6, 5.2, -4.5));
        plantTrees(scene);
        scene.add(plane(0, 1, 0, 0)
                .material(Material.color(0x2c6d7a).metalness(0.55).roughness(0.06)));
        Lighting lighting = Lighting.daylight().reflections(true).occlusionReach(0.3);
        lighting.sun().direction(0.9, 0.3, 0.15).color(0xffc78f, 3);
        lighting.sky().colors(0x4f86d6, 0xf6d7c0, 0x4a5248, 0.7);
        lighting.fog().inverseSquare(0.00045);
        scene.lighting(lighting);
        return Example.of(scene, new Vector3d(0, 0.9, 7), new Vector3d(0, 1.7, -15), 36);
    }

    private static Shape peak(double radius, double height, double x, double z) {
        Scalar grain = noise(position().mul(2.5), 4).sub(0.5);
        Scalar altitude = position().y().add(grain.mul(1.2));
        Scalar level = normal().y().add(grain.mul(0.3));
        Vec3 rock = palette(grain.mul(1.6).add(0.5), 0x4a423d, 0x968574);
        Vec3 meadow = palette(grain.mul(1.6).add(0.5), 0x2f4a22, 0x7c8c3a);
        Vec3 color = rock.mix(meadow, altitude.smoothstep(1.8, 1).mul(level.smoothstep(0.5, 0.7)))
                .mix(rgb(0xf4f6fa), altitude.smoothstep(2.7, 3.1).mul(level.smoothstep(0.5, 0.62)))
                .mix(rgb(0xb8a888), position().y().smoothstep(0.06, 0.02));
        return cone(radius, height / 2 + 0.3)
                .translate(x, height / 2 - 0.3, z)
                .noise(0.25 + 0.14 * height, 0.45, 6)
                .material(Material.color(color).roughness(0.95));
    }

    private static void plantTrees(Scene scene) {
        Field land = Field.of(
                Scene.of(scene.objects().stream().map(SceneObject::shape).toArray(Shape[]::new)));
        Hit ground = new Hit();
        Random random = new Random(2);
        for (int i = 0; i < 2500; i++) {
            Vector3d above = new Vector3d(24 * random.nextDouble() - 12, 2, -14 * random.nextDouble());
            double size = 0.1 + 0.12 * random.nextDouble();
            if (land.raycast(above, new Vector3d(0, -1, 0), 1.93, ground)
                    && ground.distance() > 0.9
                    && ground.normal().y() > 0.75) {
                scene.add(cone(0.36 * size, size)
                        .translate(0, 0.9 * size, 0)
                        .translate(ground.position())
                        .material(
                                Material.color(i % 5 == 0 ? 0x6f6a22 : 0x1f3d24).roughness(1)));
            }
        }
    }
}
