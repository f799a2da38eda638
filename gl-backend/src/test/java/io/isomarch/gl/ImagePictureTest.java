package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.cylinder;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Image;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class ImagePictureTest extends Rig {
    private static final Vec3 P = Patterns.position();

    private byte[] unlit(Shape shape) {
        scene.lighting().model(ShadingModel.UNLIT);
        show(shape);
        return color();
    }

    @Test
    void whatIsDrawnIsWhatQueriesSee() {
        Image image = Image.of(5, 3, new Random(1).ints(15).toArray(), ColorSpace.SRGB);
        Vec3 wall = image.triplanar(3, 4).over(image.at(P.xy().mul(0.2)).color());
        Vec3 color = image.planar(new Vector3d(0, 0, 2), new Vector3d(1, 0.5, 0), new Vector3d(-0.5, 1, 0), 1)
                .over(wall);
        byte[] drawn = unlit(
                sphere(2).material(Material.color(color)).rotate(0.3, Axis.Y).translate(0, 0, -3.5));
        Field field = Field.of(scene);
        Hit hit = new Hit();
        MaterialSample sample = new MaterialSample();
        List<Integer> errors = new ArrayList<>();
        for (int y = 77; y < 177; y += 3) {
            for (int x = 77; x < 177; x += 3) {
                field.raycast(new Vector3d(), new Vector3d(x - 127, y - 127, -127.5), 9, hit);
                field.material(hit.position(new Vector3d()), sample);
                errors.add(Math.abs(Srgb.encode(sample.color().y()) - (drawn[4 * (x + SIZE * y) + 1] & 0xff)));
            }
        }
        // Only the decal's edge is filtered in the picture and not in a query.
        assertThat(errors.stream().filter(error -> error > 1).count()).isLessThan(errors.size() / 40);
    }

    @Test
    void aCutFaceLooksAsAnyOther() {
        Image image =
                Image.of(4, 4, new Random(1).ints(16).map(i -> i | 0xff000000).toArray(), ColorSpace.SRGB);
        Material tiles = Material.color(image.triplanar(2, 4).color());
        byte[] plain = unlit(box(9, 9, 1).translate(0, 0, -4).material(tiles));
        Shape cut = box(9, 9, 5).material(tiles).subtract(box(8, 8, 5).translate(0, 0, 2));
        assertThat(differences(unlit(cut), plain, 2)).isZero();
        for (int i = 0; i < 8; i++) {
            cut = cut.subtract(sphere(0.1).translate(9, 0.3 * i, 0));
        }
        assertThat(differences(unlit(cut), plain, 2)).isZero();
    }

    @Test
    void triplanarLooksTheSameFarAlongAnEndlessShape() {
        Image image =
                Image.of(4, 4, new Random(1).ints(16).map(i -> i | 0xff000000).toArray(), ColorSpace.SRGB);
        Material tiles = Material.color(image.triplanar(2, 4).color());
        byte[] near = unlit(sphere(0.9).repeat(Axis.X, 2).material(tiles).translate(0, 0, -2));
        for (double far : new double[] {1e4, 1e6}) {
            view.translation(-far, 0, 0);
            assertThat(differences(color(), near, 8)).isLessThan(SIZE * SIZE / 200);
        }
    }

    @Test
    void aFineImageIsFilteredToItsMeanAlsoAcrossASeam() {
        int[] checks = IntStream.range(0, 64 * 64)
                .map(i -> (i + i / 64) % 2 == 0 ? 0xffffffff : 0xff000000)
                .toArray();
        Image fine = Image.of(64, 64, checks, ColorSpace.SRGB);
        byte[] far = unlit(
                box(9, 9, 1).material(Material.color(fine.at(P.xy()).color())).translate(0, 0, -6));
        assertThat(IntStream.range(0, SIZE * SIZE)
                        .map(i -> far[4 * i] & 0xff)
                        .distinct()
                        .boxed())
                .allMatch(value -> Math.abs(value - 188) <= 1);

        Image halves = Image.of(1, 2, new int[] {0xffffffff, 0xff000000}, ColorSpace.SRGB);
        Vec2 around = Vec2.of(P.x().atan2(P.z().negate()).div(2 * Math.PI), Scalar.of(0.75));
        byte[] seam = unlit(cylinder(2, 9)
                .material(Material.color(halves.at(around.mul(Vec2.of(8, 1))).color()))
                .translate(0, 0, -4));
        assertThat(IntStream.range(117, 137)
                        .map(x -> seam[4 * (x + 127 * SIZE)] & 0xff)
                        .boxed())
                .containsOnly(255);
    }
}
