package io.isomarch.examples.hosts.lwjgl;

import static io.isomarch.examples.hosts.Stage.HEIGHT;
import static io.isomarch.examples.hosts.Stage.WIDTH;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.gl.headless.Picture;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The terrace's left half is meshes and its right half shapes, so the frame must be its own mirror image. */
class LightingGameTest {
    private static final Matrix4f TO_CLIP = new Matrix4f()
            .perspective((float) Math.toRadians(40), (float) WIDTH / HEIGHT, 0.5f, 300)
            .lookAt(0, 1.7f, 7.5f, 0, 1.4f, 0, 0, 1, 0);

    private static Picture frame;

    @BeforeAll
    static void draw(@TempDir Path folder) throws IOException {
        frame = Frames.inAWindow(LightingGame.class, folder);
    }

    /** Some pixels must differ, at outlines and at the edges of shadows, since a mesh ball has facets. */
    @Test
    void eachShapeLooksLikeItsMesh() {
        assertThat(shareAlike(new Vector3f(-1), new Vector3f(1))).isGreaterThan(0.99);
        for (Prop prop : Terrace.props()) {
            assertThat(prop.centre().x()).isNotPositive();
            Vector3f low = new Vector3f(1);
            Vector3f high = new Vector3f(-1);
            for (int i = 0; i < 8; i++) {
                Vector3f corner = new Vector3f(i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, i < 4 ? -1 : 1)
                        .mul(prop.halfSize())
                        .add(prop.centre());
                corner.z = Math.min(corner.z, 7); // before the eye
                TO_CLIP.transformProject(corner);
                low.min(corner);
                high.max(corner);
            }
            assertThat(shareAlike(low, high)).as("%s", prop).isGreaterThan(0.95);
        }
    }

    /** Of the pixels in a rectangle of clip space, the share that are within 1/255 of their mirror images. */
    private static double shareAlike(Vector3f low, Vector3f high) {
        int all = 0;
        int alike = 0;
        for (int y = pixel(-high.y, HEIGHT); y <= pixel(-low.y, HEIGHT); y++) {
            for (int x = pixel(low.x, WIDTH); x <= pixel(high.x, WIDTH); x++) {
                all++;
                alike += Frames.difference(frame.argb(x, y), frame.argb(WIDTH - 1 - x, y)) <= 1 ? 1 : 0;
            }
        }
        return (double) alike / all;
    }

    private static int pixel(float clip, int size) {
        return Math.max(0, Math.min(size - 1, (int) ((1 + clip) / 2 * size)));
    }

    @Test
    void theShapesHaveTheirMaterialsAndShadows() {
        Color glaze = at(0.9f, 0.4f, 1.8f);
        assertThat(glaze.getBlue()).as("the glazed ball").isGreaterThan(glaze.getRed() + 10);
        Color gold = at(1.9f, 1.05f, 0.15f);
        assertThat(gold.getRed()).as("the gold ball").isGreaterThan(gold.getBlue() + 30);
        // The sun is straight ahead, so the glazed ball's shadow runs towards the eye, from x = 0.5 to 1.3.
        assertThat(at(0.9f, 0, 2.5f).getRed()).isLessThan(at(0.42f, 0, 2.5f).getRed() - 30);
    }

    private static Color at(float x, float y, float z) {
        return new Color(Frames.at(frame, TO_CLIP, new Vector3f(x, y, z)));
    }
}
