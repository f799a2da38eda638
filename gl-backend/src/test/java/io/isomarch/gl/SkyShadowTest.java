package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkyShadowTest {
    private final Scene scene = Scene.of();

    @BeforeEach
    void setUp() {
        TestGl.makeCurrent();
    }

    private static double brightest(LitView view) {
        return IntStream.range(0, LitView.SIDE * LitView.SIDE)
                .mapToDouble(i -> view.pixel(i % LitView.SIDE, i / LitView.SIDE).length())
                .max()
                .orElseThrow();
    }

    private static Shape brickRoom() {
        List<Shape> bricks = new ArrayList<>();
        for (int i = 0; i < 125; i++) {
            int[] place = {i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2};
            if (IntStream.of(place).anyMatch(side -> Math.abs(side) == 2)) {
                bricks.add(box(0.5, 0.5, 0.5).translate(place[0], place[1], place[2]));
            }
        }
        return Shapes.union(bricks);
    }

    @Test
    void aSealedCaveIsBlackButForItsLampsEvenInHaze() {
        SceneObject cave = scene.add(sphere(1));
        scene.lighting(Lighting.daylight());
        try (LitView view = new LitView(scene)) {
            for (Shape hollow : List.of(
                    box(90, 90, 90).subtract(sphere(60)),
                    box(3, 2, 3).subtract(box(2.8, 1.8, 2.8)),
                    box(3, 2, 3).shell(0.03),
                    brickRoom())) {
                cave.shape(hollow);
                for (int up = -1; up <= 1; up++) {
                    view.camera.fieldOfView(2).lookAt(new Vector3d(0.3, 0.2, 0.1), new Vector3d(1, up, 0.7), 0);
                    assertThat(brightest(view.draw()))
                            .as("%s, looking %d", hollow, up)
                            .isLessThan(1e-3);
                }
            }
            scene.lighting().add(Light.point(0, 0, 0));
            assertThat(brightest(view.draw())).isGreaterThan(0.1);
        }
    }

    @Test
    void raysThatSkimACeilingOrAWallLetNoSkyIntoASealedRoom() {
        scene.add(box(4, 3, 4).subtract(box(3.96, 2.96, 3.96)));
        try (LitView view = new LitView(scene)) {
            for (int turn = 0; turn < 24; turn++) {
                Vector3d ahead = new Vector3d(4.5, 2.96, 0).rotateY(turn * 0.26);
                view.camera.fieldOfView(0.4).lookAt(new Vector3d(0.3, 1.6, 0), ahead, 0);
                assertThat(brightest(view.draw())).as("turn %d", turn).isLessThan(1e-5);
            }
        }
    }

    @Test
    void itsFirstProgramCanComeLateButACaveThatWasDarkNeverBlinks() {
        scene.add(box(3, 2, 3).subtract(box(2.8, 1.8, 2.8)));
        scene.lighting().occlusionReach(0).shadowReach(100);
        Deque<Runnable> tasks = new ArrayDeque<>();
        try (LitView view = new LitView(Renderer.create(scene).compileInBackground(tasks::add))) {
            view.camera.lookAt(new Vector3d(0.3, 0.2, 0.1), new Vector3d(1, 0, 0.7), 0);
            view.draw();
            scene.lighting().shadowReach(Double.POSITIVE_INFINITY);
            for (int frame = 0; frame < 2; frame++) {
                assertThat(brightest(view.draw())).as("it does not wait").isGreaterThan(0.01);
            }
            while (!tasks.isEmpty()) {
                tasks.remove().run();
            }
            assertThat(brightest(view.draw())).isLessThan(1e-3);

            view.renderer.proxyBox(ProxyBox.of(4, 4, 4));
            assertThat(brightest(view.draw())).as("with other programs").isLessThan(1e-3);
        }
    }

    @Test
    void aTunnelDarkensInwards() {
        scene.add(plane(0, 1, 0, 0));
        scene.add(box(20, 3, 5).translate(20, 3, 0).subtract(box(19, 2, 1).translate(18, 0, 0)));
        scene.lighting().occlusionReach(0).sun().color(0, 0);
        try (LitView view = new LitView(scene)) {
            double[] light = DoubleStream.of(-20, 0.5, 1.5, 3, 12)
                    .map(x -> {
                        view.camera.orthographic(0.1).lookAt(new Vector3d(x, 1, 0.01), new Vector3d(x, 0, 0), 0);
                        return view.draw().pixel(50, 50).z;
                    })
                    .toArray();
            for (int i = 1; i < light.length; i++) {
                assertThat(light[i]).as(Arrays.toString(light)).isLessThan(light[i - 1]);
            }
            assertThat(light[1]).isGreaterThan(0.3 * light[0]);
            assertThat(light[4]).isLessThan(0.01 * light[0]);

            scene.lighting().shadowReach(100);
            assertThat(view.draw().pixel(50, 50).z).as("with a finite reach").isCloseTo(light[0], within(1e-4));
        }
    }

    @Test
    void openGroundAndTheUndersideOfWhatFloatsOverItAreLitAsWithoutIt() {
        scene.add(plane(0, 1, 0, -4).noise(0.6, 0.3, 2));
        scene.add(box(1, 0.2, 1));
        scene.lighting().sun().color(0, 0);
        try (LitView view = new LitView(scene)) {
            for (Vector3d eye : List.of(new Vector3d(9, 5, 7), new Vector3d(2, -2, 3))) {
                view.camera.lookAt(eye, new Vector3d(), 0);
                scene.lighting().shadowReach(Double.POSITIVE_INFINITY);
                view.draw();
                List<Vector3d> shadowed = IntStream.range(0, 400)
                        .mapToObj(i -> view.pixel(i % 20 * 5, i / 20 * 5))
                        .toList();
                scene.lighting().shadowReach(1e9);
                view.draw();
                for (int i = 0; i < shadowed.size(); i++) {
                    assertThat(shadowed.get(i).distance(view.pixel(i % 20 * 5, i / 20 * 5)))
                            .isLessThan(0.003);
                }
            }
        }
    }

    @Test
    void aSkylightThatIsCutFlushLetsInWhatAnyOtherDoes() {
        Shape room = box(3, 1, 3).subtract(box(2.5, 0.75, 2.5));
        SceneObject house = scene.add(room.subtract(box(0.75, 0.5, 0.75).translate(0, 1, 0)));
        scene.lighting().occlusionReach(0).sun().color(0, 0);
        try (LitView view = new LitView(scene).fromAbove(1).draw()) {
            double[] open = view.middleRow();
            assertThat(open[50]).isGreaterThan(0.05);
            house.shape(room.subtract(box(0.75, 0.125, 0.75).translate(0, 0.875, 0)));
            assertThat(view.draw().middleRow()).containsExactly(open, within(0.1 * open[50]));
        }
    }

    /** The form factor from a level point to a level rectangle above it, which has one corner straight up. */
    private static double formFactor(double x, double z, double height) {
        double a = Math.hypot(x, height);
        double b = Math.hypot(z, height);
        return (x / a * Math.atan(z / a) + z / b * Math.atan(x / b)) / (2 * Math.PI);
    }

    @ParameterizedTest
    @CsvSource({"0.15, 2, false", "0.5, 0.5, false", "0.5, 0.5, true"})
    void aNarrowSkylightLightsTheFloorByItsFormFactor(double halfWidth, double halfLength, boolean inGroups) {
        scene.add(box(4, 1.51, 4)
                .subtract(box(3.9, 1.5, 3.9))
                .subtract(box(halfWidth, 1, halfLength).translate(0, 1.5, 0))
                .translate(0, 1.5, 0));
        scene.lighting().model(ShadingModel.BLINN_PHONG).occlusionReach(0).sun().color(0, 0);
        try (LitView view = new LitView(new Renderer(scene, Integer.MAX_VALUE, inGroups ? 0 : Integer.MAX_VALUE))) {
            view.camera.orthographic(2.02).lookAt(new Vector3d(0, 1, 1e-4), new Vector3d(), 0);
            double[] row = view.draw().middleRow();
            scene.lighting().shadowReach(100);
            double open = view.draw().middleRow()[50];
            double[] ratios = new double[row.length];
            for (int column = 0; column < row.length; column++) {
                double x = 0.04 * (column - 50);
                double seen = 2 * (formFactor(halfWidth - x, halfLength, 3) + formFactor(halfWidth + x, halfLength, 3));
                ratios[column] = row[column] / open / (1 - Math.pow(1 - seen / 0.4, 2));
            }
            for (int column = 0; column < row.length; column++) {
                assertThat(ratios[column]).as("column %d", column).isCloseTo(1, within(0.12));
                assertThat(ratios[column])
                        .as("mottling at %d", column)
                        .isCloseTo(ratios[Math.max(column - 8, 0)], within(0.06));
            }
            assertThat(Arrays.stream(ratios).average().orElseThrow()).isCloseTo(1, within(0.08));
        }
    }

    private static double mean(LitView view) {
        return IntStream.range(0, LitView.SIDE * LitView.SIDE)
                .mapToDouble(i -> view.pixel(i % LitView.SIDE, i / LitView.SIDE).z)
                .average()
                .orElseThrow();
    }

    @Test
    void aMirrorShowsTheFloorUnderASkylightAsBrightAsItIs() {
        Shape room = box(4, 1.51, 4).subtract(box(3.9, 1.5, 3.9));
        SceneObject house = scene.add(room.subtract(box(0.5, 1, 0.5).translate(0, 1.5, 0)));
        house.position(0, 1.5, 0);
        scene.add(box(1, 1, 0.1)
                .translate(0, 1, -2.1)
                .material(Material.color(0xffffff).metalness(1).roughness(0)));
        scene.lighting().reflections(true).occlusionReach(0).sun().color(0, 0);
        try (LitView view = new LitView(scene)) {
            view.camera.orthographic(0.3).lookAt(new Vector3d(0, 0.9, -1.7), new Vector3d(0, 0, 1), 0);
            double direct = mean(view.draw());
            view.camera.lookAt(new Vector3d(0, 1.5, -0.5), new Vector3d(0, 1, -2), 0);
            assertThat(mean(view.draw())).isPositive().isCloseTo(direct, withinPercentage(10));

            house.shape(room);
            assertThat(brightest(view.draw())).as("with no skylight").isLessThan(1e-3);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, false", "0.25, false", "0.25, true"})
    void aMirrorInTheOpenShowsTheDarkOfATunnel(double roughness, boolean isGlazed) {
        if (isGlazed) {
            scene.add(box(2.1, 2.1, 0.05)
                    .translate(0, 2, -0.1)
                    .material(Material.color(0xffffff).glass(1.1)));
        }
        scene.add(plane(0, 1, 0, 0));
        scene.add(box(4, 4, 10).translate(0, 4, 10).subtract(box(2, 2, 10).translate(0, 2, 9)));
        scene.add(box(0.3, 0.3, 0.05)
                .translate(0, 2, -3)
                .material(Material.color(0xffffff).metalness(1).roughness(roughness)));
        scene.lighting().reflections(true).occlusionReach(0).sun().color(0, 0);
        try (LitView view = new LitView(scene)) {
            view.camera.orthographic(0.3).lookAt(new Vector3d(0, 2, -2), new Vector3d(0, 2, -3), 0);
            double shadowed = mean(view.draw());
            scene.lighting().shadowReach(100);
            assertThat(shadowed / mean(view.draw())).isBetween(1e-3, 0.2);
        }
    }

    @Test
    void roughMetalInADimRoomHasNoSpecksAndShowsWhatIsInTheOpen() {
        scene.add(plane(0, 1, 0, 0));
        scene.add(box(4, 4, 10).translate(0, 4, 10).subtract(box(2, 2, 10).translate(0, 2, 9)));
        scene.add(box(0.3, 0.3, 0.05)
                .translate(0, 2, 12)
                .material(Material.color(0xffffff).metalness(1).roughness(0.15)));
        scene.lighting().reflections(true).occlusionReach(0).sun().color(0, 0);
        try (LitView view = new LitView(scene)) {
            view.camera.orthographic(0.1).lookAt(new Vector3d(0, 3, 11), new Vector3d(0, 2, 12), 0);
            double floor = mean(view.draw());
            double grain = IntStream.range(0, LitView.SIDE * LitView.SIDE)
                    .mapToDouble(i -> Math.abs(view.pixel(i % LitView.SIDE, i / LitView.SIDE).z - floor))
                    .average()
                    .orElseThrow();
            assertThat(grain).isLessThan(0.2 * floor);

            scene.add(box(4, 4, 0.1).translate(0, 2, -12));
            view.camera.lookAt(new Vector3d(0, 2, 11), new Vector3d(0, 2, 12), 0);
            double wall = mean(view.draw());
            scene.lighting().shadowReach(100);
            assertThat(wall).isCloseTo(mean(view.draw()), withinPercentage(10));
        }
    }

    @Test
    void aTunnelsFloorHasNoPatches() {
        scene.add(plane(0, 1, 0, 0));
        scene.add(box(20, 3, 5).translate(20, 3, 0).subtract(box(19, 2, 1).translate(18, 0, 0)));
        scene.lighting().occlusionReach(0).sun().color(0, 0);
        try (LitView view = new LitView(scene)) {
            view.camera.orthographic(2).lookAt(new Vector3d(2.2, 1, 1e-4), new Vector3d(2.2, 0, 0), 0);
            double[] row = view.draw().middleRow();
            for (int column = 4; column < row.length; column++) {
                assertThat(row[column] / row[column - 4])
                        .as("column %d", column)
                        .isBetween(0.75, 1.001);
            }
        }
    }
}
