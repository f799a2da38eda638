package io.isomarch.shape;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.glsl.Export;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.shape.sampled.ImageData;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ImageTest {
    /** Red and green above blue and a grey of 128. */
    private static final int[] FOUR = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xff808080};

    private static final Image IMAGE = Image.of(2, 2, FOUR, ColorSpace.SRGB);
    private static final Vec3 P = Patterns.position();

    private static void assertColor(Field field, double x, double y, double z, double... expected) {
        MaterialSample sample = new MaterialSample();
        field.material(new Vector3d(x, y, z), sample);
        assertThat(new double[] {
                    sample.color().x(), sample.color().y(), sample.color().z()
                })
                .containsExactly(expected, within(2e-3));
    }

    private static Field painted(Vec3 color) {
        return Field.of(box(1, 1, 1).material(Material.color(color)));
    }

    @Test
    void itStandsUprightRepeatsAndMixesLinearLight() {
        Field field = painted(IMAGE.at(P.xy()).color());
        assertColor(field, 0.25, 0.75, 1, 1, 0, 0);
        assertColor(field, 0.75, 0.25, 1, 0.2159, 0.2159, 0.2159);
        assertColor(field, -0.75, -0.75, 1, 0, 0, 1);
        assertColor(field, 0.5, 0.75, 1, 0.5, 0.5, 0);
        assertColor(field, 0, 0.75, 1, 0.5, 0.5, 0);
        assertColor(
                painted(Image.of(2, 2, FOUR, ColorSpace.LINEAR).at(P.xy()).color()),
                0.75,
                0.25,
                1,
                0.502,
                0.502,
                0.502);
    }

    @Test
    void everyByteOfSrgbSurvives() {
        int[] ramp = IntStream.range(0, 256).map(i -> 0xff000000 | i << 16).toArray();
        Field field = painted(Image.of(256, 1, ramp, ColorSpace.SRGB).at(P.xy()).color());
        MaterialSample sample = new MaterialSample();
        for (int i = 0; i < 256; i++) {
            field.material(new Vector3d((i + 0.5) / 256, 0, 1), sample);
            assertThat(Srgb.encode(sample.color().x())).isEqualTo(i);
        }
    }

    @Test
    void triplanarReadsFromLeftToRightOnEverySide() {
        Field field = painted(IMAGE.triplanar(1, 4).color());
        assertColor(field, 0.25, 0.75, 1, 1, 0, 0);
        assertColor(field, -0.25, 0.75, -1, 1, 0, 0);
        assertColor(field, 1, 0.75, -0.25, 1, 0, 0);
        assertColor(field, 0.25, 1, -0.75, 1, 0, 0);
        Shape row = box(1, 1, 1)
                .repeat(Axis.X, 4)
                .material(Material.color(IMAGE.triplanar(1, 4).color()));
        assertColor(Field.of(row), 1e6 + 0.25, 0.75, 1, 1, 0, 0);
    }

    @Test
    void triplanarReadsFromLeftToRightOnACutFace() {
        Material tiles = Material.color(IMAGE.triplanar(1, 4).color());
        // The nearest face of the uncut block looks the other way.
        Shape cut = box(3, 3, 3).material(tiles).subtract(box(2, 4, 4).translate(0, 0, 2));
        Shape listed = cut;
        for (int i = 0; i < 8; i++) {
            listed = listed.subtract(sphere(0.1).translate(3, 0.3 * i, 0));
        }
        for (Shape block : List.of(cut, listed)) {
            assertColor(Field.of(block), 0.25, 0.75, -2, 1, 0, 0);
            Shape turned = block.rotate(Math.PI / 2, Axis.Y).translate(9, 0, 0);
            assertColor(Field.of(turned), 7, 0.75, -0.25, 1, 0, 0);
            assertColor(Field.of(turned.mirror(Axis.X)), -7, 0.75, -0.25, 1, 0, 0);
        }
    }

    @Test
    void aCuttersImageReadsFromLeftToRightInClay() {
        Material tiles = Material.color(IMAGE.triplanar(2, 4).color());
        Clay dug = Clay.of(plane(0, 1, 0, 0), 0.05).subtract(box(1.2, 2, 1).material(tiles));
        assertThat(colorOf(dug, 0.5, -0.5, -1).distance(1, 0, 0)).isLessThan(0.15f);
    }

    @Test
    void sharpnessWeighsTheAxesByAPowerOfTheNormal() {
        // On this plane the point reads red along Z and green along X, with normals of 0.8 and 0.6.
        Shape slope = plane(0.6, 0, 0.8, 0.35);
        for (double sharpness : new double[] {1, 4}) {
            double red = Math.pow(0.8, sharpness) / (Math.pow(0.8, sharpness) + Math.pow(0.6, sharpness));
            assertColor(
                    Field.of(slope.material(
                            Material.color(IMAGE.triplanar(1, sharpness).color()))),
                    0.25,
                    0.75,
                    0.25,
                    red,
                    1 - red,
                    0);
        }
    }

    private static Vector3f colorOf(Clay clay, double x, double y, double z) {
        MaterialSample sample = new MaterialSample();
        Field.of(clay.shape()).material(new Vector3d(x, y, z), sample);
        return new Vector3f(sample.color());
    }

    @Test
    void onClayItFollowsTheSurfaceAndNotTheBrush() {
        Material tiles = Material.color(IMAGE.triplanar(2, 4).color());
        Clay ground = Clay.of(plane(0, 1, 0, 0), 0.05);
        Vector3f red = new Vector3f(1, 0, 0);
        Clay painted = ground.paint(sphere(0.5).translate(0.2, 0, 0.4), tiles);
        assertThat(colorOf(painted, 0.5, 0, 0.5).distance(red)).isLessThan(0.15f);

        // The brush's Z points up, so the terrace reads the image along its Z.
        Shape brush = box(0.7, 0.7, 0.4).material(tiles).rotate(-Math.PI / 2, Axis.X);
        Clay terrace = ground.flatten(brush, new Vector3d(0, 0.3, 0), new Vector3d(0, 1, 0));
        assertThat(colorOf(terrace, 0.5, 0.3, 0.5).distance(red)).isLessThan(0.15f);
    }

    @Test
    void onAClaysBaseItStandsUprightOnTheWallsOfAPit() {
        Shape ground =
                plane(0, 1, 0, 0).material(Material.color(IMAGE.triplanar(2, 4).color()));
        Clay dug = Clay.of(ground, 0.1).subtract(box(1.2, 2, 1));
        Clay resumed = Clay.of(dug.shape(), 0.1);
        assertThat(resumed.bytes()).isPositive();
        for (Clay clay : List.of(dug, resumed.subtract(sphere(0.3).translate(3, 0, 0)))) {
            assertThat(colorOf(clay, 0.5, -0.5, -1).distance(1, 0, 0)).isLessThan(0.01f);
            assertThat(colorOf(clay, 0.5, -1.5, -1).distance(0, 0, 1)).isLessThan(0.01f);
        }
        assertThat(Clay.of(ground, 0.1).shape()).isEqualTo(ground);
    }

    @Test
    void aCutShowsItDeepInPaintedClay() {
        Image green = Image.of(1, 1, new int[] {0xff00ff00}, ColorSpace.SRGB);
        Clay clay = Clay.bake(box(1, 1, 1), 0.1)
                .paint(sphere(2), Material.color(green.triplanar(1, 4).color()))
                .subtract(box(0.5, 1, 0.5).translate(0, 1, 0));
        assertThat(colorOf(clay, 0, 0, 0).distance(0, 1, 0)).isLessThan(0.01f);
    }

    @Test
    void aStrokeFiltersItToTheCell() {
        // Stripes of very nearly a cell, which samples at points would turn into broad bands.
        Image stripes = Image.of(2, 2, new int[] {0xffffffff, 0xff000000, 0xffffffff, 0xff000000}, ColorSpace.SRGB);
        Material fine = Material.color(stripes.at(P.xz().div(0.095)).color());
        Shape large = box(4, 1, 2)
                .material(Material.color(stripes.at(P.xz().div(0.38)).color()))
                .scale(0.25);
        Clay ground = Clay.of(plane(0, 1, 0, 0), 0.1);
        for (double x = -0.6; x < 0.7; x += 0.3) {
            assertThat(colorOf(ground.paint(box(1, 0.3, 0.5), fine), x, 0, 0).x).isCloseTo(0.5f, within(0.02f));
            assertThat(colorOf(ground.union(large), x, 0.25, 0).x).isCloseTo(0.5f, within(0.02f));
        }
    }

    @Test
    void aDecalCoversItsRectangleToItsDepthWithNoFringe() {
        Image half = Image.of(2, 1, new int[] {0xffff0000, 0x0000ff00}, ColorSpace.SRGB);
        Field field = painted(half.planar(new Vector3d(0, 0, 1), new Vector3d(0.4, 0, 0), new Vector3d(0, 0.2, 0), 0.5)
                .over(Vec3.of(0, 0, 1)));
        assertColor(field, -0.39, 0.19, 1, 1, 0, 0);
        assertColor(field, 0, 0, 1, 0.5, 0, 0.5);
        assertColor(field, -0.41, 0, 1, 0, 0, 1);
        assertColor(field, -0.3, 0.21, 1, 0, 0, 1);
        assertColor(field, -0.3, 0, -1, 0, 0, 1);
    }

    @Test
    void theLastMipmapOfAnyShapeIsTheMean() {
        int[] pixels = new int[7 * 5];
        Arrays.fill(pixels, 0xff000000);
        Arrays.fill(pixels, 28, 35, 0xffffffff);
        double[] numbers = {0, 0.3, 0.6, 9, 9, 1};
        ImageData.READER.read(new ImageData(7, 5, pixels, ColorSpace.SRGB), numbers);
        assertThat(Arrays.copyOf(numbers, 4)).containsExactly(new double[] {0.2, 0.2, 0.2, 1}, within(2e-3));
    }

    @Test
    void otherImagesAreTheSameKindAndOneIsStoredOnce() {
        Scene scene = Scene.of();
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        Set<Integer> codes = new HashSet<>();
        Image large = Image.of(90, 90, new int[8_100], ColorSpace.SRGB);
        for (Image image : List.of(IMAGE, large, large, large)) {
            scene.add(sphere(1)
                    .material(Material.color(image.triplanar(scene.objects().size() + 1, 2)
                            .over(image.at(P.xy().mul(image.width())).color()))));
            plan.update();
            codes.add(plan.codeVersion());
        }
        assertThat(codes).hasSize(1);
        assertThat(plan.heap().usedTexels()).isBetween(3_600, 7_000);
    }

    @Test
    void badInputIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Image.of(3, 2, FOUR, ColorSpace.SRGB))
                .withMessageContaining("has 4");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Image.of(0, 2, FOUR, ColorSpace.SRGB))
                .withMessageContaining("width");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Image.of(1 << 16, 1 << 16, FOUR, ColorSpace.SRGB))
                .withMessageContaining("limit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IMAGE.triplanar(0, 4))
                .withMessageContaining("side");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IMAGE.planar(new Vector3d(), new Vector3d(1), new Vector3d(2), 1))
                .withMessageContaining("parallel");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Export.glsl(
                        Scene.of(sphere(1)
                                .material(Material.color(IMAGE.at(P.xy()).color()))),
                        "a"))
                .withMessageContaining("image");
    }
}
