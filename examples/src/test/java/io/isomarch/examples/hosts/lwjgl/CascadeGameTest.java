package io.isomarch.examples.hosts.lwjgl;

import static io.isomarch.examples.hosts.Stage.HEIGHT;
import static io.isomarch.examples.hosts.Stage.WIDTH;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the game's frame against the same frame with one cascade emptied, or all of them. */
class CascadeGameTest {
    private record Shadow(String name, int cascade, Vector3f place) {}

    /** The sun's rays run along (1, −1, −1.5), so a point's shadow falls at (x + d, y − d, z − 1.5d). */
    private static final List<Shadow> SHADOWS = List.of(
            // From (−3.6, 2, −2), with d = 2.
            new Shadow("a tree's, on the mesh ground", 0, new Vector3f(-1.6f, 0, -5)),
            // From (2.4, 1.6, −1), with d = 1.
            new Shadow("a mesh post's, on the hedge", 0, new Vector3f(3.4f, 0.6f, -2.5f)),
            // From (−30, 30, 29), with d = 30. The balloon is far before this cascade's near plane.
            new Shadow("the unseen balloon's, on the mesh ground", 1, new Vector3f(0, 0, -16)),
            // From (3, 13, −49.5), with d = 7.
            new Shadow("the far balloon's, on the mesh wall", 2, new Vector3f(10, 6, -60)),
            // From (−15, 12.66, −44.5), with d = 7. The dome's radius is 9, and 5.66² + 7² = 9².
            new Shadow("the mesh tower's, on the dome", 2, new Vector3f(-8, 5.66f, -55)));

    private static final List<Picture> WITHOUT_CASCADE = new ArrayList<>();
    private static CascadeGame game;
    private static Picture frame;
    private static Picture unshadowed;

    @BeforeAll
    static void draw() {
        // Only to skip the test on a machine with no driver. A game leaves its state behind, so it gets a context.
        TestGl.makeCurrent();
        HeadlessContext context = HeadlessContext.create();
        try (context;
                Target target = Target.of(WIDTH, HEIGHT, GL_RGBA8)) {
            game = new CascadeGame();
            game.beginFrame(WIDTH, HEIGHT);
            frame = without(target);
            for (int cascade = 0; cascade < 3; cascade++) {
                WITHOUT_CASCADE.add(without(target, cascade));
            }
            unshadowed = without(target, 0, 1, 2);
            assertThat(glGetError()).isEqualTo(GL_NO_ERROR);
        }
    }

    private static Picture without(Target target, int... cascades) {
        game.drawFrame();
        for (int cascade : cascades) {
            game.cascades.bindAndClear(cascade);
            game.drawView();
        }
        return target.picture(0);
    }

    private static int green(Picture picture, Shadow shadow) {
        return Frames.at(picture, game.projection.mul(game.view, new Matrix4f()), shadow.place()) >> 8 & 0xff;
    }

    @Test
    void shadowsFallBothWaysAndEachComesFromItsOwnCascade() {
        for (Shadow shadow : SHADOWS) {
            assertThat(green(frame, shadow)).as(shadow.name()).isLessThan(green(unshadowed, shadow) - 40);
            for (int cascade = 0; cascade < 3; cascade++) {
                assertThat(green(WITHOUT_CASCADE.get(cascade), shadow))
                        .as("%s, without cascade %d", shadow.name(), cascade)
                        .isEqualTo(green(cascade == shadow.cascade() ? unshadowed : frame, shadow));
            }
        }
    }

    @Test
    void theWindowShowsThemToo(@TempDir Path folder) throws IOException {
        Picture window = Frames.inAWindow(CascadeGame.class, folder);
        for (Shadow shadow : SHADOWS) {
            assertThat(green(window, shadow)).as(shadow.name()).isCloseTo(green(frame, shadow), within(3));
        }
    }

    /** Every object is convex, so queries on the others tell whether the sun reaches a point, with room to spare. */
    @Test
    void noSunlitPixelHasAcne() {
        Scene all = Avenue.scene();
        Avenue.props().forEach(prop -> all.add(prop.shape()).layers(2));
        Field field = Field.of(all);
        Vector3f eye = new Vector3f();
        Vector3f way = new Vector3f();
        Hit hit = new Hit();
        Hit other = new Hit();
        Map<String, Integer> checked = new TreeMap<>();
        List<String> darkened = new ArrayList<>();
        for (int y = 0; y < HEIGHT; y += 2) {
            for (int x = y % 3; x < WIDTH; x += 3) {
                game.camera.ray(x + 0.5, y + 0.5, WIDTH, HEIGHT, eye, way);
                if (!field.raycast(eye, way, 100, hit) || hit.normal().dot(Avenue.TO_SUN) < 0.05) {
                    continue;
                }
                Field others = field.without(hit.object());
                double distance = hit.distance();
                // The first margin is a pixel at outlines, and the second the five texels that the lookup can reach.
                if (hit.normal().dot(way) < -0.02
                        && !others.sweep(eye, way, 0.002 * distance, distance, other)
                        && !others.sweep(hit.position(), Avenue.TO_SUN, 0.02 * distance, 100, other)) {
                    String range = distance < 12 ? "near" : distance < 45 ? "middle" : "far";
                    checked.merge(range + (hit.object().layers() == 2 ? " mesh" : " shape"), 1, Integer::sum);
                    if (Frames.difference(frame.argb(x, y), unshadowed.argb(x, y)) > 1) {
                        darkened.add(x + ", " + y);
                    }
                }
            }
        }
        assertThat(checked)
                .hasSize(6)
                .allSatisfy((sort, count) -> assertThat(count).as(sort).isGreaterThan(300));
        assertThat(darkened).isEmpty();
    }
}
