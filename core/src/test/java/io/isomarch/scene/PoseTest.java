package io.isomarch.scene;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class PoseTest {
    private final SceneObject object = Scene.of().add(sphere(1));

    @Test
    void aFloatMatrixMayBeTurnedEveryFrameForHours() {
        Matrix4f model = new Matrix4f().translation(1, 2, 3);
        for (int frame = 0; frame < 2 * 3600 * 60; frame++) {
            object.pose(model.rotateY(0.016f));
        }
        assertThat(object.getPose(new Matrix4d()).equals(new Matrix4d(model), 0.01))
                .isTrue();
        Scene.of().add(sphere(1)).pose(model);
    }

    @Test
    void aMatrixIsTakenOrRefusedWhateverPosesCameBefore() {
        for (int frame = 0; frame < 4000; frame++) {
            Matrix4f model = new Matrix4f().rotationZ(frame).scale(1, 1 + frame * 2e-5f, 1);
            boolean taken = catchThrowable(() -> object.pose(model)) == null;
            assertThat(catchThrowable(() -> Scene.of().add(sphere(1)).pose(model)) == null)
                    .isEqualTo(taken);
            if (Math.abs(frame - 1000) > 50) {
                assertThat(taken).as("a stretch of %s", frame * 2e-5).isEqualTo(frame < 1000);
            }
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> object.pose(new Matrix4f().scaling(1, 1.03f, 1)))
                .withMessageContainingAll("Shape.scale", "2%", "drifted");
    }
}
