package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** A hit that misses the surface by a few ten-thousandths can hide an edge from the normal's taps. */
class DugGroundDepthTest {
    private static final int SIZE = 40;
    private static final int VIEWS = 20;

    @Test
    void hitsAmongBlocksAndCratersLieOnTheSurface() {
        TestGl.makeCurrent();
        Scene scene = Scene.of(ground());
        Field field = Field.of(scene);
        Matrix4d projection = new Matrix4d().perspective(0.5, 1, 1, 40);
        int astray = 0;
        try (Target target = Target.of(SIZE, SIZE, GL_RGBA8);
                Renderer renderer = Renderer.create(scene)) {
            for (int turn = 0; turn < VIEWS; turn++) {
                Matrix4d view =
                        new Matrix4d().lookAt(0, 9, 11, 0, 0, 0, 0, 1, 0).rotateY(turn);
                Matrix4d toWorld = new Matrix4d(projection).mul(view).invert();
                target.clear(0, 0, 0, 0, 1);
                renderer.drawDepth(view, projection);
                float[] depth = target.readDepth();
                for (int y = 0; y < SIZE; y++) {
                    for (int x = 0; x < SIZE; x++) {
                        Vector3d hit = toWorld.transformProject(new Vector3d(
                                (2 * x + 1.0) / SIZE - 1, (2 * y + 1.0) / SIZE - 1, 2.0 * depth[y * SIZE + x] - 1));
                        astray += Math.abs(field.distance(hit)) > 6e-5 ? 1 : 0;
                    }
                }
            }
        }
        assertThat(astray).isLessThan(VIEWS * SIZE * SIZE / 2000);
    }

    private static Shape ground() {
        Dice dice = new Dice(1);
        Shape ground = box(14, 5, 14).translate(0, -5, 0);
        for (int i = 0; i < 100; i++) {
            Shape block = box(0.5, 0.25, 0.5)
                    .translate(0.5 * dice.count(-8, 8), 0.25 * dice.count(-1, 2), 0.5 * dice.count(-8, 8));
            ground = ground.union(block)
                    .subtract(sphere(0.5).translate(dice.point(4).mul(1, 0.1, 1)), Blend.smooth(0.15));
        }
        return ground;
    }
}
