package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.clay.Clay;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Lumps;
import io.isomarch.testing.RandomShapes;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The game collides with what it draws. */
class DepthAgainstRayCastsTest {
    private static final int SIZE = 48;
    private static final double FIELD_OF_VIEW = 0.8;
    private static final double NEAR = 1;
    private static final double FAR = 40;

    private final Matrix4d projection = new Matrix4d().perspective(FIELD_OF_VIEW, 1, NEAR, FAR);

    private int hits;
    private int excused;

    @AfterEach
    void fewRaysAreExcused() {
        assertThat(excused).isLessThanOrEqualTo(2 + hits / 100);
    }

    @BeforeEach
    void makeCurrent() {
        TestGl.makeCurrent();
    }

    @Test
    void aComposedScene() {
        Shape rock = box(1, 1, 1)
                .union(sphere(0.8).translate(0, 1.2, 0), Blend.smooth(0.2))
                .subtract(cylinder(0.3, 3));
        Scene scene = Scene.of(
                plane(0, 1, 0, -1), rock, torus(1, 0.3).rotate(1, 1, 0, 1).translate(2, 0, 1));
        compare(scene, new Vector3d(3, 4, 6), "");
        assertThat(hits).isGreaterThan(SIZE * SIZE / 2);
    }

    @Test
    void clayThatIsPosedInstancedAndCut() {
        Dice dice = new Dice(1);
        Clay ground = Clay.of(plane(0, 1, 0, -1).noise(0.3, 0.5, 2), 0.1);
        Clay rock = Clay.bake(box(0.6, 0.6, 0.6), 0.05);
        for (int i = 0; i < 20; i++) {
            ground = Lumps.stroke(ground, dice, dice.point(2).mul(1, 0.1, 1).sub(0, 1, 0));
            rock = Lumps.stroke(rock, dice, dice.direction().mul(0.7));
        }
        Scene scene = Scene.of(
                ground.shape(), rock.shape().subtract(sphere(0.5).translate(0.5, 0.5, 0.5), Blend.smooth(0.1)));
        scene.add(rock.shape())
                .pose(new Matrix4d().translation(-2, 0, 0).rotate(1, 0, 1, 0).scale(1.3));
        compare(scene, new Vector3d(3, 4, 6), "");
        assertThat(hits).isGreaterThan(SIZE * SIZE / 2);
    }

    @Test
    void randomShapes() {
        compareRandomShapes(0, 4);
    }

    @Test
    @Tag("long")
    void manyRandomShapes() {
        compareRandomShapes(4, 100);
    }

    private void compareRandomShapes(int firstSeed, int end) {
        for (int seed = firstSeed; seed < end; seed++) {
            Shape shape = RandomShapes.boundedTreeWithoutFractals(seed, 3);
            compare(Scene.of(shape), new Vector3d(2, 3, 5), "seed " + seed + ": " + RandomShapes.describe(shape));
        }
        assertThat(hits).isGreaterThan(20 * (end - firstSeed));
    }

    /**
     * A ray may differ only where it grazes, so that the depths beside it differ too, or meets less than a pixel
     * of solid.
     */
    private void compare(Scene scene, Vector3d eye, String name) {
        Matrix4d view = new Matrix4d().lookAt(eye, new Vector3d(), new Vector3d(0, 1, 0));
        float[] drawn;
        try (Target target = Target.of(SIZE, SIZE);
                Renderer renderer = Renderer.create(scene)) {
            renderer.drawDepth(view, projection);
            drawn = target.readDepth();
        }
        Field field = Field.of(scene);
        Matrix4d toClip = new Matrix4d(projection).mul(view);
        for (int i = 0; i < drawn.length; i++) {
            int row = i / SIZE;
            double x = i % SIZE + 0.5;
            double y = row + 0.5;
            double cast = cast(field, toClip, x, y);
            hits += cast < 1 ? 1 : 0;
            if (Double.isNaN(cast) || Math.abs(drawn[i] - cast) <= 1e-4) {
                continue;
            }
            excused++;
            if (cast < drawn[i] && isSliver(field, toClip, eye, x, y, cast)) {
                continue;
            }
            DoubleSummaryStatistics beside = IntStream.range(0, 16)
                    .mapToDouble(k -> cast(
                            field, toClip, x + 0.25 * Math.cos(k * Math.PI / 8), y + 0.25 * Math.sin(k * Math.PI / 8)))
                    .summaryStatistics();
            assertThat(Math.max(beside.getMax() - cast, cast - beside.getMin()))
                    .as("%s at (%s, %s): drawn %s, cast %s", name, x, y, drawn[i], cast)
                    .isGreaterThan(1e-3);
        }
    }

    private static boolean isSliver(Field field, Matrix4dc toClip, Vector3dc eye, double x, double y, double depth) {
        Vector3d entry = unproject(toClip, x, y, depth);
        Vector3d beyond = entry.sub(eye, new Vector3d()).normalize(entry.distance(unproject(toClip, x + 1, y, depth)));
        return IntStream.rangeClosed(1, 64)
                .mapToObj(i -> entry.fma(i / 64.0, beyond, new Vector3d()))
                .anyMatch(p -> field.distance(p.x, p.y, p.z) >= 0);
    }

    private static Vector3d unproject(Matrix4dc toClip, double x, double y, double depth) {
        return toClip.invert(new Matrix4d())
                .transformProject(new Vector3d(2 * x / SIZE - 1, 2 * y / SIZE - 1, 2 * depth - 1));
    }

    /** Window depth; NaN from inside a solid, where a ray cast and a picture differ by design. */
    private static double cast(Field field, Matrix4dc toClip, double x, double y) {
        Vector3d eye = toClip.perspectiveOrigin(new Vector3d());
        Vector3d along = unproject(toClip, x, y, 1).sub(eye);
        // Folds that are finer than a pixel are drawn at its level of detail.
        double halfPixel = Math.tan(FIELD_OF_VIEW / 2) / SIZE * FAR / along.length();
        Hit hit = new Hit();
        if (!field.raycast(eye, along, along.length(), halfPixel, hit)) {
            return 1;
        }
        return hit.distance() == 0 ? Double.NaN : toClip.transformProject(hit.position(new Vector3d())).z / 2 + 0.5;
    }
}
