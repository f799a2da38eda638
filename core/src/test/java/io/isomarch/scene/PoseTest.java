package io.isomarch.scene;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.query.Field;
import io.isomarch.shape.Shapes;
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

    @Test
    void aPositionKeepsTheRotationAndTheScale() {
        Scene scene = Scene.of();
        SceneObject bar = scene.add(Shapes.box(3, 1, 1));
        Field field = Field.of(scene);
        bar.pose(new Matrix4d().translation(1, 2, 3).rotateZ(Math.PI / 2).scale(2));
        assertThat(field.distance(20, 7, 0)).isGreaterThan(10);
        bar.position(20, 0, 0);
        assertThat(field.distance(20, 7, 0)).isCloseTo(1, within(1e-9));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bar.position(5, Double.NaN, 0))
                .withMessageContaining("position y");
        assertThat(bar.getPose(new Matrix4d()).m30()).isEqualTo(20);
        scene.remove(bar);
        assertThatIllegalStateException().isThrownBy(() -> bar.position(0, 0, 0));
    }
}
