package io.isomarch.clay;

import static io.isomarch.clay.Ground.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Vec3;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Which material shows after a stroke. */
class ClayMaterialTest {
    @Test
    void anOffsetLiftsThePaintWithTheSurface() {
        Shape shape = Clay.of(GROUND, 0.1)
                .subtract(sphere(2.5).material(SOIL))
                .paint(sphere(1).translate(6, 0, 0), SOIL)
                .shape();
        for (double distance : new double[] {0.2, 1.5}) {
            assertColor(shape.offset(distance), 0, 0, 1, 0, 0);
            assertColor(shape.offset(distance), 0.4, 0.3, 1, 0, 0);
            assertColor(shape.offset(distance), 4.2, 0, 0, 1, 0);
            assertColor(shape.offset(distance), 6, 0, 1, 0, 0);
        }
    }

    @Test
    void aCutShowsItsBrushesMaterialAndWhatIsAddedKeepsItsOwn() {
        Clay dug = Clay.of(GROUND, 0.1).subtract(sphere(1).material(SOIL));
        assertColor(dug, 0, 0, 1, 0, 0);
        assertColor(dug, 0.85, 0, 1, 0, 0);
        assertColor(dug, 1.3, 0, 0, 1, 0);
        assertThat(material(dug.shape(), 0, 0).metalness()).isCloseTo(1, within(0.02));
        assertColor(dug.subtract(sphere(1).material(GRASS)), 0, 0, 0, 1, 0);
        Shape crate = box(0.5, 0.5, 0.5).translate(0, 0.5, 0);
        assertColor(Clay.of(GROUND, 0.1).union(crate.material(SOIL)).subtract(crate), 0, 0, 0, 1, 0);
        Clay block = Clay.of(GROUND, 0.1)
                .union(box(2, 2, 2).material(SOIL))
                .subtract(cylinder(0.5, 2).translate(0, 2.5, 0));
        assertColor(block, 0, 0, 1, 0, 0);
        assertColor(block, 2.5, 0, 0, 1, 0);
    }

    @Test
    void newSolidWithNoMaterialTakesThatOfTheClayBesideIt() {
        Clay pit = Clay.of(GROUND, 0.1).subtract(sphere(2).material(SOIL));
        assertColor(pit.union(sphere(0.8).translate(0, -1.8, 0)), 0, 0, 1, 0, 0);
        assertColor(pit.union(sphere(0.8).translate(4, 0, 0)), 4, 0, 0, 1, 0);
        assertColor(
                pit.flatten(sphere(1.5).translate(0, -2, 0), new Vector3d(0, -1.5, 0), new Vector3d(0, 1, 0)),
                0,
                0,
                1,
                0,
                0);
        Shape ball = sphere(0.6).translate(0, 3, 0).material(SOIL);
        assertColor(
                pit.union(ball.translate(-0.6, 0, 0)).union(ball.translate(0.6, 0, 0), Blend.smooth(0.5)),
                0,
                0,
                1,
                0,
                0);
        assertColor(pit.union(ball).smooth(sphere(1).translate(0, 3.5, 0), 0.3), 0, 0, 1, 0, 0);
    }

    @Test
    void paintFillsItsBrushAndLeavesTheBaseExact() {
        Shape ridge = box(1, 1, 1).rotate(Math.PI / 4, Axis.Z).material(GRASS);
        Material halves =
                Material.color(Patterns.position().z().greaterThan(0).select(Vec3.of(0, 0, 1), Vec3.of(1, 1, 0)));
        Clay clay = Clay.of(ridge, 0.05).paint(sphere(0.6).translate(0, 1.3, 0), halves);
        assertThat(height(Field.of(clay.shape()), 0, 0)).isCloseTo(Math.sqrt(2), within(1e-5));
        assertColor(clay, 0, 0.3, 0, 0, 1);
        assertColor(clay, 0, -0.3, 1, 1, 0);
        assertColor(clay, 0, 0.8, 0, 1, 0);
        assertColor(clay.subtract(sphere(0.4).translate(0, 1.4, 0.15)), 0, 0.15, 0, 0, 1);
        assertColor(Clay.of(GROUND, 0.1).paint(sphere(1), SOIL, Blend.smooth(0.5)), 1, 0, 0.5f, 0.5f, 0);
        Shape repainted = clay.shape().repaint(SOIL);
        MaterialSample sample = new MaterialSample();
        Field.of(repainted).material(new Vector3d(0, 1.42, 0.3), sample);
        assertThat(sample.color()).isEqualTo(new Vector3f(1, 0, 0));
    }

    @Test
    void aBakedShapeKeepsItsMaterials() {
        Clay two = Clay.bake(
                sphere(0.5).material(GRASS).union(sphere(0.5).material(SOIL).translate(0.8, 0, 0)), 0.05);
        assertColor(two, -0.1, 0, 0, 1, 0);
        assertColor(two, 0.9, 0, 1, 0, 0);
        assertColor(two.subtract(sphere(0.5).translate(0.8, 0.5, 0)), 0.8, 0, 1, 0, 0);
        assertColor(two.offset(0.1), -0.1, 0, 0, 1, 0);
    }
}
