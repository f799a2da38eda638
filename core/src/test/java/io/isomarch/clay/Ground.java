package io.isomarch.clay;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import org.joml.Vector3d;

/** The ground that the tests of clay sculpt, and what they measure on it. */
final class Ground {
    static final Material GRASS = Material.color(0x00ff00);
    static final Material SOIL = Material.color(0xff0000).roughness(0.1).metalness(1);
    static final Shape GROUND = plane(0, 1, 0, 0).material(GRASS);

    private Ground() {}

    static double height(Field field, double x, double z) {
        Hit hit = new Hit();
        assertThat(field.raycast(new Vector3d(x, 50, z), new Vector3d(0, -1, 0), 100, hit))
                .isTrue();
        return 50 - hit.distance();
    }

    static MaterialSample material(Shape shape, double x, double z) {
        Field field = Field.of(shape);
        MaterialSample sample = new MaterialSample();
        field.material(new Vector3d(x, height(field, x, z), z), sample);
        return sample;
    }

    static void assertColor(Clay clay, double x, double z, float red, float green, float blue) {
        assertColor(clay.shape(), x, z, red, green, blue);
    }

    static void assertColor(Shape shape, double x, double z, float red, float green, float blue) {
        assertThat(material(shape, x, z).color().distance(red, green, blue))
                .as("the colour's error at %s, %s", x, z)
                .isLessThan(0.02f);
    }
}
