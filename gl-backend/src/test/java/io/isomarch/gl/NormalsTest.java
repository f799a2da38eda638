package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.shape.Shape;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NormalsTest extends Rig {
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
    void aDentFromAHugeCutterIsSmooth() {
        view.setLookAt(0, 3, 0, 0, 0, 0, 0, 0, -1);
        show(box(8, 1, 8));
        byte[] flat = color();
        show(box(8, 1.01, 8).subtract(sphere(1000).translate(0, 1001, 0)));
        assertThat(differences(color(), flat, 4)).isZero();
    }
}
