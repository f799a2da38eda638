package io.isomarch.gl.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3dc;

/** Compares an export's picture with the renderer's. */
final class Pictures {
    /** Two drivers round differently, which moves a few edge pixels. */
    private static final double MOST_PIXELS_APART = 0.004;

    private static final int LEVELS_APART = 6;

    private Pictures() {}

    static Camera camera(Vector3dc eye, Vector3dc target) {
        return new Camera().lookAt(eye, target, 0).clip(eye.distance(target) / 2000, eye.distance(target) * 2000);
    }

    static Headless renderer(Scene scene) {
        TestGl.makeCurrent();
        return Headless.inCurrentContext(scene).antialiasing(1);
    }

    /** The share of the pixels that differ visibly. */
    static double apart(Picture a, Picture b) {
        byte[] first = a.rgba();
        byte[] second = b.rgba();
        assertThat(List.of(a.width(), a.height())).isEqualTo(List.of(b.width(), b.height()));
        return IntStream.range(0, first.length / 4)
                        .filter(pixel -> IntStream.range(4 * pixel, 4 * pixel + 3)
                                .anyMatch(i -> Math.abs((first[i] & 255) - (second[i] & 255)) > LEVELS_APART))
                        .count()
                * 4.0
                / first.length;
    }

    /** Both pictures are left in {@code target/exports}, to be looked at. */
    static Picture assertMatches(String name, Picture export, Headless renderer, Camera camera) throws IOException {
        Picture expected = renderer.render(camera, export.width(), export.height());
        keep(name, export);
        keep(name + "-renderer", expected);
        assertThat(apart(export, expected)).as(name).isLessThan(MOST_PIXELS_APART);
        return export;
    }

    static void keep(String name, Picture picture) throws IOException {
        picture.writePng(Files.createDirectories(Path.of("target", "exports")).resolve(name + ".png"));
    }
}
