package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.scene.Lighting;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class ProxyBoxTest extends Rig {
    private final Matrix4d model =
            new Matrix4d().translation(0.5, 0, -5).rotateXYZ(0.4, 2, 0.3).scale(1.5);

    @Test
    void aSceneInABoxLooksLikeTheSameObjectsPosed() {
        scene.lighting(new Lighting());
        show(box(0.5, 0.3, 0.6), sphere(0.4).translate(0, 0.5, 0));
        for (double eyeZ : new double[] {0, -3.4}) {
            projection.setPerspective(Math.PI / 2, 1, 0.1, 20);
            // The second eye is inside the box.
            view.translation(-0.5, 0, -eyeZ);
            scene.objects().forEach(object -> object.pose(model));
            renderer.proxyBox(null);
            scene.lighting().occlusionReach(0.3);
            byte[] posed = color();
            float[] depth = target.readDepth();
            assertThat(covered(depth)).isGreaterThan(1000);

            scene.objects().forEach(object -> object.pose(new Matrix4d()));
            // The reach is a length in the scene, which the model scales.
            scene.lighting().occlusionReach(0.2);
            renderer.proxyBox(ProxyBox.of(1.2, 1.2, 1.2).model(model));
            // Shadow rays start at bounds that turn with the model, so 2% of the pixels may differ, in 3 channels each.
            assertThat(differences(color(), posed, 6)).isLessThan(3 * covered(depth) / 50);
            float[] boxed = target.readDepth();
            assertThat(covered(boxed)).isCloseTo(covered(depth), withinPercentage(2));
            assertThat(IntStream.range(0, depth.length)
                            .filter(i -> depth[i] < 1 && boxed[i] < 1 && Math.abs(depth[i] - boxed[i]) > TOLERANCE))
                    .hasSizeLessThan(5);
        }
    }

    @Test
    void onlyThePixelsOfTheBoxAreTouched() {
        show(box(1, 1, 1));
        scene.objects().get(0).pose(model);
        float[] cube = depth();
        show(plane(0, 1, 0, 0));
        renderer.proxyBox(ProxyBox.of(1, 1, 1).model(new Matrix4f(model)));
        for (double scale : new double[] {1, 0.5}) {
            renderer.resolutionScale(scale);
            float[] cut = depth();
            assertThat(covered(cut)).isGreaterThan(500);
            assertThat(IntStream.range(0, cut.length).filter(i -> cut[i] < cube[i] - TOLERANCE))
                    .hasSizeLessThan(3);
        }
    }

    @Test
    void aStretchedModelIsRefusedAndTheBoxStaysPut() {
        show(sphere(1));
        ProxyBox box =
                ProxyBox.of(1, 1, 1).model(new Matrix4d().translation(0, 0, -5).get(new float[16]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> box.model(new Matrix4d().scaling(1, 2, 1)))
                .withMessageContainingAll("model", "Shape.scale");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ProxyBox.of(1, -1, 1))
                .withMessageContaining("hy");
        renderer.proxyBox(box);
        assertThat((double) depth()[CENTRE]).isCloseTo(0.7575, within(TOLERANCE));
    }
}
