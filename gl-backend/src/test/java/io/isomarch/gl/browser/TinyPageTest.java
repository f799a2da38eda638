package io.isomarch.gl.browser;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Scalar;
import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Picture;
import io.isomarch.glsl.Export;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import java.io.IOException;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class TinyPageTest {
    private static Picture show(String name, String page) throws IOException {
        Chromium browser = Chromium.shared();
        browser.open(page);
        Picture picture = browser.screenshot();
        Pictures.keep(name, picture);
        assertThat(browser.complaints()).isEmpty();
        return picture;
    }

    @Test
    void theLatticeFadesWithEachRaysLength() throws IOException {
        Shape lattice = sphere(0.5).repeat(2, 2, 2);
        Vector3d eye = new Vector3d(1, 0.75, 3);
        Picture picture = show("tiny-lattice", Export.tiny(lattice, eye, new Vector3d()));
        Camera camera = Pictures.camera(eye, new Vector3d());
        Field field = Field.of(Scene.of(lattice));
        Vector3d origin = new Vector3d();
        Vector3d direction = new Vector3d();
        Hit hit = new Hit();
        int agreeing = 0;
        for (int i = 0; i < picture.width() * picture.height(); i++) {
            int x = i % picture.width();
            int y = i / picture.width();
            camera.ray(x + 0.5, y + 0.5, picture.width(), picture.height(), origin, direction);
            double expected = field.raycast(eye, direction, 16, hit) ? 255 * (1 - hit.distance() / 16) : 0;
            agreeing += Math.abs((picture.argb(x, y) & 255) - expected) < 3 ? 1 : 0;
        }
        assertThat(agreeing).isGreaterThan((int) (0.97 * picture.width() * picture.height()));
    }

    @Test
    void aFlushBoreIsOpen() throws IOException {
        Shape pipe = box(1, 1, 1).subtract(box(0.5, 0.5, 1));
        Picture picture = show("tiny-bore", Export.tiny(pipe, new Vector3d(0, 0, 5), new Vector3d()));
        assertThat(picture.argb(picture.width() / 2, picture.height() / 2) & 255)
                .isZero();
        assertThat(picture.argb(picture.width() / 2, picture.height() * 66 / 100) & 255)
                .isGreaterThan(100);
    }

    @Test
    void aFractalIsFramedAgainstBlack() throws IOException {
        Picture picture = show("tiny-sponge", Export.tiny(menger(2).scale(1000)));
        assertThat(picture.argb(2, 2) & 255).isZero();
        assertThat(picture.argb(92, 56) & 255).isGreaterThan(100);
    }

    @Test
    void aShapeThatFollowsTheTimeMoves() throws IOException {
        Picture first = show(
                "tiny-moving",
                Export.tiny(sphere(Scalar.time().mul(3).sin().mul(0.4).add(1))));
        double most = 0;
        for (int i = 0; i < 50 && most < 0.02; i++) {
            most = Pictures.apart(first, Chromium.shared().screenshot());
        }
        assertThat(most).isGreaterThanOrEqualTo(0.02);
    }
}
