package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL30C.GL_RGBA8;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Vocabulary;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game collides with what it draws: a ray cast through each pixel finds the depth that the GPU wrote. */
class RayCastDepthTest {
    private static final int SIDE = 64;
    private static final double FIELD_OF_VIEW = 0.9;

    private final Camera camera =
            new Camera().fieldOfView(FIELD_OF_VIEW).clip(1, 40).lookAt(new Vector3d(5, 4, 7), new Vector3d(), 0);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void inRandomScenes(int seed) {
        Dice dice = new Dice(seed);
        Scene scene = Scene.of();
        for (int i = 0; i < 4; i++) {
            scene.add(RandomShapes.tree(dice, 2, Vocabulary.Trait.FRACTAL, Vocabulary.Trait.ENDLESS))
                    .pose(new Matrix4d()
                            .translation(dice.point(2))
                            .rotate(dice.between(0, 6), dice.direction())
                            .scale(dice.between(0.8, 1.3)));
        }
        dice.shuffle(scene);
        assertThat(shareThatAgrees(scene, 1e-4)).isGreaterThan(0.998);
    }

    @Test
    void onAFractalAtThePixelsLevelOfDetail() {
        // A pixel's width at the fractal is about 2e-3 in depth.
        assertThat(shareThatAgrees(
                        Scene.of(mandelbox(-1.5, 10), mandelbulb(8, 6).translate(3, 1, 3)), 2e-3))
                .isGreaterThan(0.98);
    }

    private double shareThatAgrees(Scene scene, double tolerance) {
        boolean fractal = ((Node) scene.objects().get(0).shape()).isFractal();
        TestGl.makeCurrent();
        Matrix4d view = camera.view(new Matrix4d());
        Matrix4d projection = camera.projection(1, new Matrix4d());
        float[] drawn;
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA8);
                Renderer renderer = Renderer.create(scene)) {
            target.bind();
            target.clear(0, 0, 0, 1, 1);
            renderer.drawDepth(view, projection);
            drawn = target.readDepth();
        }
        projection.mul(view);
        Field field = Field.of(scene);
        Hit hit = new Hit();
        Vector3d origin = new Vector3d();
        Vector3d direction = new Vector3d();
        int covered = 0;
        int agreeing = 0;
        for (int pixel = 0; pixel < drawn.length; pixel++) {
            int row = pixel / SIDE;
            camera.ray(pixel % SIDE + 0.5, SIDE - row - 0.5, SIDE, SIDE, origin, direction);
            double halfPixel = Math.tan(FIELD_OF_VIEW / 2) / SIDE * direction.dot(camera.forward());
            double depth = field.raycast(camera.eye(), direction, 100, halfPixel, hit)
                    ? Math.min(1, projection.transformProject(hit.position(origin)).z / 2 + 0.5)
                    : 1;
            // Where both see the background, there is nothing to agree about.
            if (depth < 1 || drawn[pixel] < 1) {
                covered++;
                Vector3d shown = projection.unproject(
                        pixel % SIDE + 0.5, row + 0.5, drawn[pixel], new int[] {0, 0, SIDE, SIDE}, new Vector3d());
                // A ray that touches the solid, to a hundredth of a pixel, may be drawn as a hit or as a miss.
                boolean touches = !fractal
                        && drawn[pixel] < depth - tolerance
                        && field.nearest(shown, 0.02 * halfPixel * shown.distance(camera.eye()), hit);
                agreeing += Math.abs(depth - drawn[pixel]) <= tolerance || touches ? 1 : 0;
            }
        }
        assertThat(covered).isGreaterThan(100);
        return (double) agreeing / covered;
    }
}
