package io.isomarch.gl;

import static io.isomarch.shape.Shapes.plane;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.testing.Csg;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomCsg;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Depth, shadows and occlusion against an oracle that knows only inside and outside, on solids whose faces coincide. */
class OraclePictureTest {
    private static final int SIDE = LitView.SIDE;
    private static final double FLOOR = -RandomCsg.REACH - 0.5;
    private static final Material CHALK = Material.color(0xffffff).roughness(1);
    private static final Vector3dc SUN = new Vector3d(-0.31, 1, 0.23).normalize();

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    static Stream<Csg> solids() {
        Csg cube = Csg.box(1, 1, 1);
        Csg block = Csg.box(0.5, 0.5, 0.5).translate(0, 1, 0);
        return Stream.concat(
                Stream.of(
                        cube.subtract(Csg.cylinder(0.6, 1)),
                        cube.translate(0, -0.5, 0).union(block).subtract(block),
                        cube.subtract(Csg.box(0.998, 0.998, 1).quarterTurn(Axis.X))),
                random(0, 4));
    }

    static Stream<Csg> manySolids() {
        return random(4, 150);
    }

    private static Stream<Csg> random(int from, int to) {
        return IntStream.range(from, to).mapToObj(seed -> new RandomCsg(seed).solid());
    }

    @ParameterizedTest
    @MethodSource("solids")
    void whatIsDrawnAndLitIsTheSolid(Csg solid) {
        Scene scene =
                Scene.of(solid.shape().material(CHALK), plane(0, 1, 0, FLOOR).material(CHALK));
        Lighting lighting = LitView.sunOnly(scene, SUN.x(), SUN.y(), SUN.z()).model(ShadingModel.BLINN_PHONG);
        lighting.occlusionReach(0.26);
        try (LitView view = new LitView(scene)) {
            view.camera
                    .lookAt(new Vector3d(3.1, 8.3, 5.2), new Vector3d(0.3, -1, 0), 0)
                    .fieldOfView(0.7)
                    .clip(1, 30);
            List<Sight> sights = sights(solid, view);
            assertThat(sights).hasSizeGreaterThan(SIDE * SIDE / 8);
            for (double softness : new double[] {0, 1.0 / 16}) {
                lighting.sun().radius(softness);
                view.draw();
                assertThat(wrongShadows(solid, sights, view, softness)).hasSizeLessThanOrEqualTo(sights.size() / 1000);
            }
            // Occlusion alone: the oracle does not know what hides the sky from further off.
            lighting.shadowReach(100).sun().color(0, 0);
            lighting.sky().colors(0xffffff, 0xffffff, 0xffffff, 1);
            view.draw();
            assertThat(sights.stream().filter(sight -> sight.light(view) < 0.97 && isInTheOpen(solid, sight)))
                    .hasSizeLessThanOrEqualTo(sights.size() / 1000);
            assertThat(sights.stream().filter(sight -> sight.light(view) > 0.9 && isCovered(solid, sight)))
                    .hasSizeLessThanOrEqualTo(sights.size() / 1000);
        }
    }

    @Tag("long")
    @ParameterizedTest
    @MethodSource("manySolids")
    void soItIsForManyMore(Csg solid) {
        whatIsDrawnAndLitIsTheSolid(solid);
    }

    /** What the oracle says that a pixel shows. */
    private record Sight(int column, int row, Vector3d point, Vector3d normal) {
        double light(LitView view) {
            return view.pixel(column, row).x;
        }
    }

    /** Checks each pixel's depth, and returns the pixels that lie within one face. */
    private static List<Sight> sights(Csg solid, LitView view) {
        view.draw();
        List<Sight> sights = new ArrayList<>();
        List<String> wrong = new ArrayList<>();
        for (int pixel = 0; pixel < SIDE * SIDE; pixel += 3) {
            int column = pixel % SIDE;
            int row = pixel / SIDE;
            Vector3d point = seen(solid, view.camera, column, row);
            Vector3d right = seen(solid, view.camera, column + 0.3, row).sub(point);
            Vector3d left = seen(solid, view.camera, column - 0.3, row).sub(point);
            Vector3d up = seen(solid, view.camera, column, row + 0.3).sub(point);
            Vector3d down = seen(solid, view.camera, column, row - 0.3).sub(point);
            Vector3d normal = right.sub(left, new Vector3d())
                    .cross(up.sub(down, new Vector3d()))
                    .normalize();
            // At an edge a ray may stop or pass, also where a bore all but touches a face: under a thousandth of the
            // size.
            boolean cusp = point.y > FLOOR + 1e-6 && !solid.contains(point.fma(-1.5e-3, normal, new Vector3d()));
            if (left.add(right).length() + down.add(up).length() < 0.004 && !cusp) {
                sights.add(new Sight(column, row, point, normal));
                if (view.position(column, row).distance(point) > 0.003) {
                    wrong.add(point + " is drawn at " + view.position(column, row));
                }
            }
        }
        assertThat(wrong).as("%s", solid).isEmpty();
        return sights;
    }

    private static Vector3d seen(Csg solid, Camera camera, double column, double row) {
        Vector3d direction = new Vector3d();
        camera.ray(column + 0.5, SIDE - row - 0.5, SIDE, SIDE, new Vector3d(), direction);
        Vector3d eye = new Vector3d(camera.eye());
        return eye.fma(Math.min(solid.firstEntry(eye, direction), (FLOOR - eye.y) / direction.y), direction);
    }

    /** A point is dark if the rays from all around it are stopped, and fully lit if no ray in a wider cone is. */
    private static List<Sight> wrongShadows(Csg solid, List<Sight> sights, LitView view, double softness) {
        Vector3d across = SUN.cross(1, 0, 0, new Vector3d()).normalize();
        return sights.stream()
                .filter(sight -> {
                    double facing = sight.normal.dot(SUN);
                    double share = sight.light(view) / facing;
                    Vector3d start = sight.point.fma(0.02, sight.normal, new Vector3d());
                    boolean blocked = solid.firstEntry(start, SUN) < Double.POSITIVE_INFINITY;
                    if (facing < 0.3 || (blocked ? share < 0.01 : share > 0.97)) {
                        return false;
                    }
                    return IntStream.range(0, 400).allMatch(i -> {
                        Vector3d aside = new Vector3d(across)
                                .rotateAxis(2.4 * i, SUN.x(), SUN.y(), SUN.z())
                                .mul(Math.sqrt(i / 400.0));
                        Vector3d from = start.fma(0.015, aside, new Vector3d());
                        Vector3d way =
                                aside.mul(blocked ? 0 : 1.5 * softness).add(SUN).normalize();
                        return solid.firstEntry(from, way) < Double.POSITIVE_INFINITY == blocked;
                    });
                })
                .toList();
    }

    /** Whether no solid lies above the surface within the reach of occlusion's top point. */
    private static boolean isInTheOpen(Csg solid, Sight sight) {
        Dice dice = new Dice(1);
        Vector3d top = sight.point.fma(0.26, sight.normal, new Vector3d());
        return top.y > FLOOR + 0.25
                && IntStream.range(0, 1000).allMatch(i -> solid.firstEntry(top, dice.direction()) > 0.25);
    }

    /** Whether a good deal of solid lies close to that point. */
    private static boolean isCovered(Csg solid, Sight sight) {
        Dice dice = new Dice(1);
        Vector3d top = sight.point.fma(0.26, sight.normal, new Vector3d());
        return IntStream.range(0, 50)
                        .filter(i -> solid.contains(top.fma(0.1, dice.direction(), new Vector3d())))
                        .count()
                > 10;
    }
}
