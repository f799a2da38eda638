package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.glsl.Export;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Cell;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each copy of a varied repeat is drawn with the size, turn and colour that the CPU gives it. */
class VariedPictureTest extends Stage {
    private static final Shape BEADS = union(
            IntStream.range(0, 8)
                    .mapToObj(i -> sphere(0.2).translate(0.1 * i - 0.35, 0.2 * (i % 2), 0))
                    .toList(),
            Blend.smooth(0.1));

    private static Shape painted(Cell cell, Shape shape) {
        Scalar sway = Scalar.time().add(cell.random(4).mul(6)).sin().mul(0.2);
        return shape.scale(cell.random(0).mul(0.8).add(0.5))
                .rotate(cell.random(1).mul(2 * Math.PI), Axis.Y)
                .translate(cell.random(2).mul(0.5), sway, Scalar.of(0))
                .material(Material.color(0)
                        .metalness(1)
                        .emission(
                                Vec3.of(cell.random(3).round(), cell.index().x().mod(2), Scalar.of(1))));
    }

    @ParameterizedTest
    @CsvSource({"LONE, 0, false", "LONE, 3e7, false", "SINGLE, 3e7, false", "SINGLE, 0, true"})
    void thePictureIsWhatRaysMeet(Route route, double away, boolean list) {
        scene = Scene.of(tile(1.1, 0, 1.1, cell -> painted(cell, list ? BEADS : box(0.45, 0.3, 0.2))));
        scene.lighting(new Lighting().shadowReach(0).occlusionReach(0));
        scene.time(1e6 + 0.3);
        view.translate(-away, 0, away);
        take(route);
        byte[] color = color();
        keep("varied-" + route + "-" + (long) away + "-" + list);

        Field field = Field.of(scene);
        MaterialSample material = new MaterialSample();
        int[] counts = new int[2];
        castRays((hit, pixel) -> {
            Vector3f wanted = new Vector3f();
            if (hit != null) {
                field.material(hit.position(new Vector3d()), material);
                wanted.set(material.emission());
                counts[0]++;
            }
            boolean same =
                    IntStream.range(0, 3).allMatch(i -> ((color[4 * pixel + i] & 0xff) > 160) == (wanted.get(i) > 0.5));
            counts[1] += same ? 0 : 1;
        });
        assertThat(counts[0]).as("hits").isGreaterThan(WIDTH * HEIGHT / 4);
        assertThat(counts[1]).as("pixels that differ").isLessThan(counts[0] / 100);
    }

    @Test
    void exportedCodeHasTheSameCopiesAndFormulas() {
        scene = Scene.of(
                tile(
                        1.1,
                        0,
                        1.1,
                        cell -> painted(
                                cell,
                                sphere(0.4)
                                        .displace(p -> p.y().mul(9)
                                                .sin()
                                                .mul(cell.random(5))
                                                .mul(0.1)))),
                Custom.shape(
                        p -> p.square().square().dot(Vec3.of(1, 1, 1)).sub(0.8), new Vector3d(-2), new Vector3d(2)),
                julia(-0.2, 0.6, 0.2, 0.2, 4).translate(0, 2, 0));
        take(Route.SINGLE);
        Dice dice = new Dice(1);
        Field field = Field.of(scene);
        List<Vector3d> points = Stream.generate(() -> dice.point(3))
                .filter(p -> Math.abs(field.distance(p)) > 1e-3)
                .limit(500)
                .toList();
        float[] found = FieldProbe.evaluate(Export.glsl(scene, "a"), "result = vec4(aDistance(p));", points);
        for (int i = 0; i < points.size(); i++) {
            assertThat((double) found[4 * i]).isCloseTo(field.distance(points.get(i)), within(1e-4));
        }
        assertThat(Export.webPage(scene) + Export.shadertoy(scene)).contains("ellHash");
    }
}
