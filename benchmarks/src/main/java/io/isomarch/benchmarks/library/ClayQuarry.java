package io.isomarch.benchmarks.library;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.clay.Clay;
import io.isomarch.mesh.Mesh;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.query.Walker;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The {@link Quarry} as clay, in grass, with soil on each face that is dug. */
public final class ClayQuarry {
    public static final double CELL = 0.1;

    private static final Blend BLEND = Blend.smooth(0.15);
    private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

    private final Scene scene = Scene.of();
    private final SceneObject ground;
    private final Field field = Field.of(scene);
    private final Random random = new Random(1);
    private final Hit hit = new Hit();
    private final boolean builds;
    private final double scale;
    private final @Nullable Material soil;
    private Clay clay;
    private int strokes;

    /** For a run of so many strokes, over a ground that is so many times as wide as the quarry's. */
    public ClayQuarry(int length, double scale, boolean painted) {
        this.scale = scale;
        builds = length > Quarry.MAX_DIGS_ALONE;
        soil = painted ? Material.color(0x8a6040) : null;
        clay = Clay.of(base(scale), CELL);
        ground = scene.add(clay.shape());
    }

    public static Shape base(double scale) {
        return box(14 * scale, 5, 14 * scale)
                .translate(0, -5, 0)
                .noise(1, 0.15, 3)
                .material(Material.color(0x5a9a40));
    }

    public Scene scene() {
        return scene;
    }

    public Clay clay() {
        return clay;
    }

    public void stroke() {
        Vector3d above = new Vector3d();
        do {
            above.set(scale * (12 * random.nextDouble() - 6), 1000, scale * (12 * random.nextDouble() - 6));
        } while (!field.raycast(above, DOWN, 2000, hit));
        Shape brush = sphere(0.5).translate(hit.localPosition());
        clay = builds && strokes++ % 2 == 1
                ? clay.union(brush, BLEND)
                : clay.subtract(soil == null ? brush : brush.material(soil), BLEND);
        ground.shape(clay.shape());
    }

    /** The surface that strokes can reach, in cells. */
    public double touchedCells() {
        double half = 6 * scale + 0.65;
        Mesh mesh = Mesh.of(scene, CELL, new Vector3d(-half - 1, -11, -half - 1), new Vector3d(half + 1, 30, half + 1));
        FloatBuffer positions = mesh.positions();
        IntBuffer indices = mesh.indices();
        double area = 0;
        for (int i = 0; i < indices.limit(); i += 3) {
            Vector3f a = new Vector3f(3 * indices.get(i), positions);
            Vector3f b = new Vector3f(3 * indices.get(i + 1), positions).sub(a);
            Vector3f c = new Vector3f(3 * indices.get(i + 2), positions).sub(a);
            // The ground's underside lies at −10.
            area += Math.abs(a.x) < half && Math.abs(a.z) < half && a.y > -8.5
                    ? b.cross(c).length() / 2
                    : 0;
        }
        return area / (CELL * CELL);
    }

    /** Walks a capsule across the ground in lanes, and returns the number of ticks. */
    public static int walk(Field field) {
        Walker walker = Walker.of(field, 0.3, 1.8);
        Hit hit = new Hit();
        Vector3d start = new Vector3d();
        Vector3d tick = new Vector3d(0.04, -0.03, 0);
        int ticks = 0;
        for (int lane = 0; lane < 25; lane++) {
            field.sweep(start.set(2 * (lane % 5) - 5.5, 30, 0.4 * lane - 5), DOWN, 0.3, 99, hit);
            walker.position(start.sub(0, hit.distance() + 0.3, 0));
            for (int i = 0; i < 40; i++, ticks++) {
                walker.move(tick);
            }
        }
        return ticks;
    }
}
