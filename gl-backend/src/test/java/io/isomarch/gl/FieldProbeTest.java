package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class FieldProbeTest {
    @Test
    void readsTheSceneOrOneObject() {
        TestGl.makeCurrent();
        Scene scene = Scene.of(plane(0, 1, 0, -1));
        SceneObject ball = scene.add(sphere(1).translate(0, 5, 0));
        List<Vector3d> points = List.of(new Vector3d(0, 0, 0), new Vector3d(0, 5.25, 0));
        try (FieldProbe probe = new FieldProbe(scene)) {
            assertThat(probe.read(points).get(0).distance()).isCloseTo(1, within(1e-6));
            assertThat(probe.read(points).get(1).field()).isCloseTo(-0.75, within(1e-6));
            assertThat(probe.read(ball, points).get(0).distance()).isCloseTo(4, within(1e-6));
        }
    }
}
