package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;

class BudgetTest extends Rig {
    @Test
    void measuringCountsWhatADrawDoesAndDrawsNothing() {
        RayStatistics counts = renderer.measure(view, projection);
        assertThat(covered(target.readDepth())).isZero();
        assertThat(counts.pixels()).isEqualTo(SIZE * SIZE);
        assertThat(counts.hits()).isEqualTo(covered(depth()));
        assertThat(counts.rays()).isBetween(counts.hits(), 70L * 70);
        assertThat(counts.steps()).isBetween(counts.hits(), 30 * counts.rays());
        assertThat(counts.evaluations()).isGreaterThan(counts.steps());
        assertThat(counts.evaluationsPerPixel()).isEqualTo((double) counts.evaluations() / (SIZE * SIZE));
        assertThat(counts.raysOutOfSteps()).isZero();
        assertThat(renderer.measure(view, projection)).isEqualTo(counts);
        assertThat(renderer.measure(view.rotationY(Math.PI), projection).rays()).isZero();
    }

    @Test
    void theStepCapHolds() {
        RayStatistics counts = renderer.maxSteps(2).measure(view, projection);
        assertThat(counts.steps()).isLessThanOrEqualTo(2 * counts.rays());
        assertThat(counts.raysOutOfSteps()).isPositive();
    }

    @Test
    void theViewDistanceEndsRays() {
        show(plane(0, 0, 1, -4));
        renderer.viewDistance(5);
        // The wall is within 5 of the eye in a circle of radius 3.
        assertThat(Math.sqrt(covered(depth()) / Math.PI)).isCloseTo(127.5 * 3 / 4, within(0.3));
    }

    @Test
    void aScaledResolutionKeepsOutlinesSharpAndFlatFacesExact() {
        show(SPHERE, plane(0.3, 0.2, 1, -9));
        byte[] color = color();
        float[] depth = target.readDepth();
        long rays = renderer.measure(view, projection).rays();
        long bytes = renderer.statistics().gpuBytes();

        renderer.resolutionScale(0.5);
        assertThat(renderer.measure(view, projection).rays()).isCloseTo(rays / 4, withinPercentage(2));
        assertThat(differences(color(), color, 12)).isLessThan(3 * 200);
        float[] upsampled = target.readDepth();
        assertThat(differences(upsampled, depth, 1e-5)).isLessThan(28 * 28 * 22 / 7);
        assertThat(differences(upsampled, depth, 2e-3)).isLessThan(250);
        // The sphere ends at 0.82, and the wall behind it begins at 0.88.
        assertThat(IntStream.range(0, depth.length)
                        .filter(i -> Math.hypot(i % SIZE - 127, i / (double) SIZE - 127.5) < 32))
                .noneMatch(i -> upsampled[i] > 0.83 && upsampled[i] < 0.87);
        assertThat(renderer.statistics().gpuBytes()).isGreaterThanOrEqualTo(Math.max(bytes, 24 * 128 * 128));
    }

    @Test
    void raysStopAtTheHostsDepthAndThePictureStaysTheSame() {
        int texture = attachDepthTexture(SIZE, SIZE);
        Matrix4d screen = new Matrix4d().translation(-1, 0, -3.5).rotateY(0.5);
        for (int setup = 0; setup < 3; setup++) {
            renderer.resolutionScale(setup == 2 ? 0.5 : 1);
            glDepthFunc(setup == 1 ? GL_GREATER : GL_LESS);
            projection.setPerspective(Math.PI / 2, 1, setup == 1 ? 101 : 1, setup == 1 ? 1 : 101);
            List<byte[]> pictures = new ArrayList<>();
            List<Long> evaluations = new ArrayList<>();
            for (int depthTexture : new int[] {0, texture}) {
                clear();
                glViewport(20, 10, 200, 200);
                drawSquare(screen, 1, 0, 0);
                evaluations.add(renderer.hostDepth(depthTexture)
                        .measure(view, projection)
                        .evaluations());
                draw();
                pictures.add(target.readBytes(0));
            }
            assertThat(differences(pictures.get(1), pictures.get(0), 1)).isZero();
            assertThat(evaluations.get(1)).isBetween(1L, evaluations.get(0) * 3 / 4);
        }
        glDeleteTextures(texture);
    }

    @Test
    void onlyWhatChangedIsUploaded() {
        show(IntStream.range(0, 2000)
                .mapToObj(i -> sphere(0.1).translate(i, 0, 50))
                .toArray(Shape[]::new));
        draw();
        assertThat(renderer.statistics().uploadedBytes())
                .isBetween(2000L * 64, renderer.statistics().gpuBytes());
        draw();
        assertThat(renderer.statistics().uploadedBytes()).isZero();
        scene.objects().get(1000).pose(new Matrix4d().translation(0, 0.01, 0));
        draw();
        assertThat(renderer.statistics().uploadedBytes()).isBetween(16L, 20_000L);
    }

    @Test
    void aSceneTooLargeIsRefusedAndItsLastGoodStateStillDraws() {
        use(Target.of(SIZE, SIZE));
        try (Renderer limited = new Renderer(scene, 1000)) {
            limited.drawDepth(view, projection);
            show(IntStream.range(0, 500)
                    .mapToObj(i -> box(1, 1, 1).translate(3 * i, 0, -3))
                    .toArray(Shape[]::new));
            for (int frame = 0; frame < 2; frame++) {
                clear();
                assertThatIllegalStateException()
                        .isThrownBy(() -> limited.drawDepth(view, projection))
                        .withMessageContaining("GL_MAX_TEXTURE_BUFFER_SIZE of 1000");
                assertThat((double) target.readDepth()[CENTRE]).isCloseTo(0.7575, within(TOLERANCE));
            }
            show(sphere(2).translate(0, 0, -5));
            limited.drawDepth(view, projection);
            assertThat((double) target.readDepth()[CENTRE]).isCloseTo(0.67333, within(TOLERANCE));
        }
    }

    @Test
    void badBudgetsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.maxSteps(0))
                .withMessageContaining("steps");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.viewDistance(Double.NaN))
                .withMessageContaining("distance");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.resolutionScale(1.5))
                .withMessageContaining("scale");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.depthBias(1, Double.NaN))
                .withMessageContaining("slope");
    }
}
