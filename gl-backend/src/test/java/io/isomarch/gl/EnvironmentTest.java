package io.isomarch.gl;

import static io.isomarch.gl.LitView.assertColor;
import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Param;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Environment;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentTest {
    private static final int WIDTH = 64;
    private static final int HEIGHT = 32;

    private final Scene scene = Scene.of();

    @BeforeEach
    void setUp() {
        TestGl.makeCurrent();
        scene.lighting().sun().color(0, 0);
    }

    /** Equirectangular, as documented. */
    private static Environment environment(UnaryOperator<Vector3d> light) {
        float[] rgb = new float[3 * WIDTH * HEIGHT];
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            double east = 2 * Math.PI * ((i % WIDTH + 0.5) / WIDTH - 0.5);
            double down = Math.PI * (Math.floorDiv(i, WIDTH) + 0.5) / HEIGHT;
            Vector3d color = light.apply(
                    new Vector3d(Math.sin(east) * Math.sin(down), Math.cos(down), -Math.cos(east) * Math.sin(down)));
            for (int channel = 0; channel < 3; channel++) {
                rgb[3 * i + channel] = (float) color.get(channel);
            }
        }
        return Environment.of(WIDTH, HEIGHT, rgb);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWhiteBallVanishesInAWhiteFurnace(boolean reflections) {
        SceneObject ball = scene.add(sphere(1));
        scene.lighting()
                .reflections(reflections)
                .sky()
                .environment(environment(way -> new Vector3d(4)))
                .environmentIntensity(0.25)
                .visible(true);
        try (LitView view = new LitView(scene).from(3, 2, 9, 1.2)) {
            for (int i = 0; i < 8; i++) {
                ball.shape(sphere(1)
                        .material(Material.color(0xffffff).metalness(i % 2).roughness(Math.floorDiv(i, 2) / 3.0)));
                view.draw();
                for (int pixel = 0; pixel < LitView.SIDE * LitView.SIDE; pixel += 7) {
                    assertColor(view.pixel(pixel % LitView.SIDE, pixel / LitView.SIDE), 1, 1, 1, 0.01);
                }
            }
        }
    }

    @Test
    void itIsShownMirroredAndGatheredFromTheRightDirections() {
        SceneObject ball = scene.add(
                sphere(1).material(Material.color(0xffffff).metalness(1).roughness(0)));
        scene.lighting().sky().environment(environment(way -> way.add(1, 1, 1))).visible(true);
        try (LitView view = new LitView(scene).from(6, 0, 8, 2).draw()) {
            assertColor(view.pixel(0, 0), 0.4, 1, 0.2, 0.02);
            assertColor(view.pixel(50, 50), 1.6, 1, 1.8, 0.02);

            scene.lighting().sky().environmentRotation(Math.PI / 2);
            assertColor(view.draw().pixel(50, 50), 0.2, 1, 1.6, 0.02);

            // The cosine-weighted mean of a direction's component is two thirds of the normal's.
            scene.lighting().model(ShadingModel.BLINN_PHONG).sky().environmentRotation(0);
            ball.shape(sphere(1).material(Material.color(0xffffff)));
            assertColor(view.draw().pixel(50, 50), 1.4, 1, 1 + 0.8 * 2 / 3, 0.02);

            scene.lighting().sky().environment(environment(way -> new Vector3d(0.5)));
            assertColor(view.draw().pixel(50, 50), 0.5, 0.5, 0.5, 0.01);
        }
    }

    @Test
    void roughnessBlursIt() {
        Param roughness = Param.of("roughness", 0, 0, 1);
        scene.add(
                plane(0, 0, 1, 0).material(Material.color(0xffffff).metalness(1).roughness(roughness)));
        scene.lighting().sky().environment(environment(way -> new Vector3d(way.x > 0 ? 1 : 0)));
        try (LitView view = new LitView(scene).from(2, 0, 10, 1)) {
            // The mirror direction lies 11 degrees into the dark half.
            double[] light = DoubleStream.of(0, 0.25, 0.5, 1)
                    .map(value -> {
                        scene.set(roughness, value);
                        return view.draw().pixel(50, 50).x;
                    })
                    .toArray();
            assertThat(light).isSorted();
            assertThat(light[0]).isZero();
            assertThat(light[1]).isBetween(0.03, 0.25);
            assertThat(light[3]).isCloseTo(0.5, within(0.03));
        }
    }

    @Test
    void aRoughReflectionOfTheSceneSpreadsAndKeepsItsLight() {
        Param roughness = Param.of("roughness", 0, 0, 1);
        scene.add(
                plane(0, 1, 0, 0).material(Material.color(0xffffff).metalness(1).roughness(roughness)));
        // A lit ceiling over the half of the floor where x is positive, above the eye.
        scene.add(box(5000, 1, 5000)
                .translate(5000, 12, 0)
                .material(Material.color(0).roughness(1).emission(0xffffff, 1)));
        LitView.sunOnly(scene, 0, 1, 0).reflections(true).shadowReach(0).sun().color(0, 0);
        try (LitView view = new LitView(scene).fromAbove(5)) {
            for (double value : new double[] {0, 0.3, 0.6}) {
                scene.set(roughness, value);
                view.draw();
                double[] columns = IntStream.range(0, LitView.SIDE)
                        .mapToDouble(x -> IntStream.range(0, LitView.SIDE)
                                .mapToDouble(y -> view.pixel(x, y).x)
                                .average()
                                .orElseThrow())
                        .toArray();
                assertThat(DoubleStream.of(columns).average().orElseThrow())
                        .as("at %s", value)
                        .isCloseTo(0.5, within(0.03));
                assertThat(columns[40])
                        .as("a unit into the dark half, at %s", value)
                        .isBetween(value / 2, value + 1e-3);
            }
        }
    }

    @Test
    void oneThatIsTooLargeForTheDriverCanBeTakenAway() {
        scene.add(sphere(1).translate(0, 0, -5));
        Matrix4d projection = new Matrix4d().perspective(1, 1, 1, 9);
        try (Target target = Target.of(8, 8, GL_RGBA8);
                Renderer renderer = new Renderer(scene, 8192)) {
            scene.lighting().sky().environment(Environment.of(512, 256, new float[3 * 512 * 256]));
            assertThatThrownBy(() -> renderer.draw(new Matrix4d(), projection))
                    .hasMessageContaining("GL_MAX_TEXTURE_BUFFER_SIZE");
            scene.lighting().sky().environment(null);
            renderer.draw(new Matrix4d(), projection);
            assertThat(Rig.covered(target.readDepth())).isPositive();
        }
    }

    @Test
    void oneThatIsTakenAwayServesUntilTheNextShaderIsReady() {
        scene.add(sphere(1));
        scene.lighting().sky().environment(environment(way -> new Vector3d(1)));
        try (LitView view = new LitView(scene).fromAbove(2)) {
            view.renderer.compileInBackground(task -> {});
            double[] before = view.draw().middleRow();
            scene.lighting().sky().environment(null);
            assertThat(view.draw().middleRow()).containsExactly(before, within(1e-4));
        }
    }
}
