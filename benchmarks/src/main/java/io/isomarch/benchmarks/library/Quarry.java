package io.isomarch.benchmarks.library;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.gl.Camera;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.Random;
import org.joml.Vector3d;

/** Noisy ground that is dug a stroke at a time, each where a falling ray lands, so that the strokes pile up. */
public final class Quarry {
    /** In a longer run than this, every second stroke builds, or the ground would be dug through. */
    static final int MAX_DIGS_ALONE = 2000;

    private static final Blend BLEND = Blend.smooth(0.15);

    private final Scene scene = LibraryScenes.withoutSkyShadows(Scene.of());
    private final SceneObject ground =
            scene.add(box(14, 5, 14).translate(0, -5, 0).noise(1, 0.15, 3));
    private final Field field = Field.of(scene);
    private final Random random = new Random(1);
    private final Hit hit = new Hit();
    private final boolean builds;
    private int strokes;

    /** For a run of so many strokes. */
    public Quarry(int length) {
        builds = length > MAX_DIGS_ALONE;
    }

    public static Camera camera() {
        return new Camera()
                .lookAt(new Vector3d(0, 4, 9), new Vector3d(0, -1, 0), 0)
                .fieldOfView(1);
    }

    public Scene scene() {
        return scene;
    }

    /** A ray that falls through a hole in the ground is cast again. */
    public void stroke() {
        Vector3d above = new Vector3d();
        do {
            above.set(12 * random.nextDouble() - 6, 1000, 12 * random.nextDouble() - 6);
        } while (!field.raycast(above, new Vector3d(0, -1, 0), 2000, hit));
        Shape brush = sphere(0.5).translate(hit.localPosition());
        Shape shape = ground.shape();
        ground.shape(builds && strokes % 2 == 1 ? shape.union(brush, BLEND) : shape.subtract(brush, BLEND));
        strokes++;
    }
}
