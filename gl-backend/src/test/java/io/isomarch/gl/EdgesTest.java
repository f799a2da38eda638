package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class EdgesTest extends Rig {
    @Test
    void boxesThatTouchShowNoSeam() {
        view.setLookAt(0.3, 3, 2, 0, 0, 0, 0, 1, 0);
        show(box(8, 0.5, 8));
        byte[] whole = color();
        show(IntStream.range(0, 256)
                .mapToObj(i -> box(0.5, 0.5, 0.5).translate(i % 16 - 7.5, 0, (i >> 4) - 7.5))
                .toArray(Shape[]::new));
        assertThat(differences(color(), whole, 20)).isLessThan(whole.length / 400);
    }

    @Test
    void aFlattenedShapeKeepsItsThinRimsAndItsWalls() {
        view.setLookAt(2, 2, 4, 0, 0, 0, 0, 1, 0);
        show(box(1, 1, 1)
                .union(sphere(0.3).translate(0, 0, 1.1), Blend.smooth(0.1))
                .scale(2, 0.01, 2));
        float[] depth = depth();
        Field field = Field.of(scene);
        Matrix4d fromClip = new Matrix4d(projection).mul(view).invert();
        Vector3d eye = new Vector3d(2, 2, 4);
        long wrong = IntStream.range(0, depth.length)
                .filter(i -> {
                    int row = i / SIZE;
                    Vector3d aim = fromClip.transformProject(
                                    new Vector3d((2.0 * (i % SIZE) + 1) / SIZE - 1, (2.0 * row + 1) / SIZE - 1, 0))
                            .sub(eye);
                    return field.raycast(eye, aim, 100, new Hit()) != (depth[i] < 1);
                })
                .count();
        assertThat(wrong).isLessThan(10);
    }

    @Test
    void aDentFromAHugeCutterIsSmooth() {
        view.setLookAt(0, 3, 0, 0, 0, 0, 0, 0, -1);
        show(box(8, 1, 8));
        byte[] flat = color();
        show(box(8, 1.01, 8).subtract(sphere(1000).translate(0, 1001, 0)));
        assertThat(differences(color(), flat, 4)).isZero();
    }
}
