package io.isomarch.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A small picture of a scene from above and to the side, by a renderer that takes one of the routes to a pixel. */
abstract class Stage {
    static final int WIDTH = 128;
    static final int HEIGHT = 96;

    enum Route {
        SINGLE,
        GROUPS,
        LONE
    }

    final Matrix4d view = new Matrix4d().lookAt(2, 3, 5, 0, 0.3, 0, 0, 1, 0);
    final Matrix4d projection = new Matrix4d().perspective(0.8, 4.0 / 3, 0.1, 30);
    Scene scene = Scene.of();
    Target target;
    Renderer renderer;

    @BeforeEach
    void setUpStage() {
        TestGl.makeCurrent();
        target = Target.of(WIDTH, HEIGHT, GL_RGBA8);
    }

    @AfterEach
    void tearDownStage() {
        assertThat(glGetError()).as("the GL error").isZero();
        renderer.close();
        target.close();
        HostStates.reset();
    }

    void take(Route route) {
        renderer = new Renderer(scene, Integer.MAX_VALUE, route == Route.GROUPS ? 0 : Integer.MAX_VALUE);
        renderer.allowLonePath(route == Route.LONE);
    }

    byte[] color() {
        target.clear(0, 0, 0, 0, 1);
        Drawing.scene(renderer, view, projection);
        return target.readBytes(0);
    }

    int linked() {
        return renderer.statistics().programsLinked();
    }

    void keep(String name) {
        target.writePng(Path.of("target", "pictures", name + ".png"));
    }

    /** Casts each pixel's ray on the CPU. The hit is null for a miss. */
    void castRays(ObjIntConsumer<Hit> atPixel) {
        Field field = Field.of(scene);
        Matrix4d toEye = new Matrix4d(projection).invert();
        Matrix4d toWorld = new Matrix4d(view).invertAffine();
        Vector3d eye = toWorld.getTranslation(new Vector3d());
        Hit hit = new Hit();
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int row = i / WIDTH;
            Vector3d far = toEye.transformProject(
                    new Vector3d((2 * (i % WIDTH) + 1.0) / WIDTH - 1, (2 * row + 1.0) / HEIGHT - 1, 1));
            double reach = far.length();
            boolean hits = field.raycast(eye, toWorld.transformDirection(far).normalize(), reach, hit);
            atPixel.accept(hits ? hit : null, i);
        }
    }
}
