package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.lwjgl.opengl.GL45C;

/** A sun's shadow map gets its planes from the rasteriser, and rays only where there are shapes. */
class CascadeTest extends Rig {
    /** With a hook, every pixel of a scene that has a plane is marched. */
    private static final Hook MARCHES_ALL =
            Hook.of("out vec4 pixel; void writeFragment(Fragment f) { pixel = vec4(f.depth); }");

    private float[] shadowMap() {
        clear();
        glViewport(3, 5, SIZE - 4, SIZE - 9);
        renderer.drawDepth(view, projection);
        return target.readDepth();
    }

    private void showYard() {
        show(
                plane(0, 1, 0, 0),
                plane(1, 0.2, 0, -7),
                sphere(1).translate(0, 1, 0),
                box(0.5, 2, 0.5).translate(-5, 0, 4),
                sphere(0.2).translate(5, 1, -3));
        view.setLookAt(4, 8, 3, 0, 0, 0, 0, 1, 0);
        projection.setOrtho(-9, 9, -8, 8, 6, 13);
        renderer.depthBias(0.02, 1.5);
    }

    @Test
    void itHasTheDepthsOfMarchingEveryPixel() {
        showYard();
        // Where a plane ends, the rasteriser goes by its biased depth, and a ray by its true one.
        assertThat(differencesFromMarching()).as("along three edges").isLessThan(4 * SIZE);
        glEnable(GL_DEPTH_CLAMP);
        assertThat(differencesFromMarching()).as("along the creases").isLessThan(SIZE / 2);
        renderer.depthBias(0.02, 0);
        assertThat(differencesFromMarching()).isZero();
        glDepthRange(0.2, 0.9);
        GL45C.glClipControl(GL_UPPER_LEFT, GL45C.GL_ZERO_TO_ONE);
        glDepthFunc(GL_GREATER);
        projection.setOrtho(-9, 9, -8, 8, 13, 6, true);
        assertThat(differencesFromMarching()).isZero();
    }

    private int differencesFromMarching() {
        renderer.depthHook(MARCHES_ALL);
        float[] marched = shadowMap();
        renderer.depthHook(null);
        assertThat(covered(marched)).isGreaterThan(SIZE * SIZE / 3);
        return differences(shadowMap(), marched, 2e-4);
    }

    @Test
    void raysAreSpentOnlyNearTheShapes() {
        showYard();
        scene.remove(List.copyOf(scene.objects()).get(1));
        glEnable(GL_DEPTH_CLAMP);
        glDepthFunc(GL_ALWAYS);
        int query = glGenQueries();
        glBeginQuery(GL_SAMPLES_PASSED, query);
        shadowMap();
        glEndQuery(GL_SAMPLES_PASSED);
        int pixels = (SIZE - 4) * (SIZE - 9);
        assertThat(glGetQueryObjecti(query, GL_QUERY_RESULT) - pixels).isBetween(500, pixels / 8);
        glDeleteQueries(query);
    }
}
