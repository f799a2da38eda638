package io.isomarch.scene;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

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
    }

    @Test
    void aStretchIsRefusedEvenIfItIsAnimated() {
        object.pose(new Matrix4f().scaling(1, 1.0005f, 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> object.pose(new Matrix4f().scaling(1, 1.001f, 1)))
                .withMessageContaining("Shape.scale");
    }
}
