package io.isomarch.examples;

import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.headless.Picture;
import java.util.function.DoubleConsumer;

/** Renders one example's pictures. */
final class Studio implements AutoCloseable {
    private final Example example;
    private final Headless headless;

    Studio(Example example, View view) {
        this.example = example;
        headless = Headless.of(example.scene()).background(example.background()).drawing(view.of(example));
    }

    Picture take(double seconds, Size size, int antialiasing, DoubleConsumer progress) {
        example.scene().time(seconds);
        example.animate();
        return headless.antialiasing(antialiasing)
                .onProgress(progress)
                .render(example.camera(), size.width(), size.height());
    }

    @Override
    public void close() {
        headless.close();
    }
}
