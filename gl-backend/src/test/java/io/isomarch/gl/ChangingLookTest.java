package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Environment;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Image;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A game makes one edit a frame, with glass, images, an environment, lamps and smooth edges. */
class ChangingLookTest {
    private static final int SIDE = 16;
    private static final int EDITS = 8;

    private final Random random = new Random(1);
    private final Scene scene = Scene.of(plane(0, 1, 0, 0));
    private final Lighting lighting = Lighting.daylight();
    private final Deque<SceneObject> crates = new ArrayDeque<>();
    private final Deque<Light> lamps = new ArrayDeque<>();
    private final SceneObject ball = scene.add(glassBall());
    private final SceneObject roof = scene.add(box(2, 0.1, 2).translate(0, 2.2, 0));
    private final Matrix4d view = new Matrix4d();
    private final Matrix4d projection = new Matrix4d().perspective(1, 1, 0.1, 50);

    private Image image() {
        return Image.of(8, 8, random.ints(64).map(i -> i | 0xff000000).toArray(), ColorSpace.SRGB);
    }

    private Shape glassBall() {
        return sphere(random.nextDouble(0.5, 0.9))
                .material(Material.color(0x808080 | random.nextInt(1 << 24)).glass(random.nextDouble(1.1, 2)));
    }

    private double place() {
        return random.nextDouble(-1.5, 1.5);
    }

    private void edit(int number) {
        switch (number % EDITS) {
            case 0 -> {
                Material paint = Material.color(
                        image().triplanar(random.nextDouble(0.5, 2), 4).color());
                crates.add(scene.add(box(0.3, 0.4, 0.3).material(paint).translate(place(), 0.4, place())));
                if (crates.size() > 4) {
                    scene.remove(crates.remove());
                }
            }
            case 1 -> {
                lamps.add(lighting.add(Light.point(place(), 1.8, place()).range(3)));
                if (lamps.size() > 3) {
                    lighting.remove(lamps.remove());
                }
            }
            case 2 -> ball.shape(glassBall());
            case 3 -> ball.position(place(), 0.9, place());
            case 4 -> {
                if (number % 100 == 4) {
                    lighting.sky().environment(Environment.of(image()));
                }
                lighting.sky().environmentRotation(place());
            }
            case 5 -> roof.visible(random.nextInt(4) > 0);
            case 6 -> lighting.sun().direction(place(), 1, place());
            // From far off a frame is quick.
            default ->
                view.setLookAt(place(), 1.5, number % (5 * EDITS) == 5 * EDITS - 1 ? 3.5 : 20, 0, 0.5, 0, 0, 1, 0);
        }
    }

    private byte[] frame(Renderer renderer, Target target) {
        target.clear(0, 0, 0, 0, 1);
        Drawing.scene(renderer, view, projection);
        return target.readBytes(0);
    }

    private void play(int frames) {
        TestGl.makeCurrent();
        scene.lighting(lighting);
        for (int number = 0; number < 5 * EDITS; number++) {
            edit(number);
        }
        try (Target target = Target.of(SIDE, SIDE, GL_RGBA8);
                Renderer live = Renderer.create(scene).antialiasing(true)) {
            frame(live, target);
            int linked = live.statistics().programsLinked();
            long early = 0;
            for (int number = 0; number < frames; number++) {
                edit(number);
                frame(live, target);
                early = number < 5 * EDITS ? live.statistics().gpuBytes() : early;
            }
            assertThat(live.statistics().programsLinked()).isEqualTo(linked);
            assertThat(live.statistics().gpuBytes()).isEqualTo(early);
            try (Renderer fresh = Renderer.create(scene).antialiasing(true)) {
                assertThat(Rig.differences(frame(live, target), frame(fresh, target), 1))
                        .isZero();
            }
            assertThat(glGetError()).isZero();
        }
    }

    @Test
    void nothingCompilesOrGrowsOrDiffersFromANewRenderer() {
        play(200);
    }

    @Test
    @Tag("long")
    void norAfterThousandsOfFrames() {
        play(3000);
    }
}
