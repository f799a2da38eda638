package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The programs for a lone part give the picture of the general ones, and either takes over with no compile. */
class LoneTest {
    private static final int WIDTH = 160;
    private static final int HEIGHT = 120;

    private final Matrix4d view = new Matrix4d().lookAt(0.9, 1.1, 0.7, 2.4, 1.7, 4, 0, 1, 0);
    private final Matrix4d projection = new Matrix4d().perspective(0.7, 4.0 / 3, 0.05, 20);
    private final Scene scene = Scene.of();
    private Target target;
    private Renderer renderer;

    @BeforeEach
    void setUp() {
        TestGl.makeCurrent();
        target = Target.of(WIDTH, HEIGHT, GL_RGBA8);
        renderer = Renderer.create(scene);
    }

    @AfterEach
    void tearDown() {
        assertThat(glGetError()).as("the GL error").isZero();
        renderer.close();
        target.close();
        HostStates.reset();
    }

    private static Shape lattice(Scalar ball, double rod) {
        Shape rods = union(List.of(
                capsule(-1, 0, 0, 1, 0, 0, rod), capsule(0, -1, 0, 0, 1, 0, rod), capsule(0, 0, -1, 0, 0, 1, rod)));
        return sphere(ball).union(rods, Blend.smooth(0.1)).repeat(2, 2, 2);
    }

    private float[] depth() {
        target.clear(0, 0, 0, 0, 1);
        renderer.draw(view, projection);
        return target.readDepth();
    }

    private void assertSamePicture(String name, int channels, int depths) {
        renderer.allowLonePath(false);
        float[] depth = depth();
        byte[] color = target.readBytes(0);
        assertThat(Rig.covered(depth)).as(name).isGreaterThan(3000);
        renderer.allowLonePath(true);
        float[] loneDepth = depth();
        target.writePng(Path.of("target", "pictures", "lone-" + name.replace(' ', '-') + ".png"));
        assertThat(renderer.tookLonePath()).as(name).isTrue();
        assertThat(Rig.differences(target.readBytes(0), color, 3)).as(name).isLessThanOrEqualTo(channels);
        assertThat(Rig.differences(loneDepth, depth, 1e-5)).as(name).isLessThanOrEqualTo(depths);
    }

    /** The paths take other samples, so a ray that grazes an outline may fall on either side of it. */
    private void assertSamePicture(String name) {
        assertSamePicture(name, 12, 2);
    }

    @Test
    void aLatticeKeepsItsProgramWhileItsParametersAndPoseChange() {
        scene.lighting().shadowReach(4);
        Param ball = Param.of("ball", 0.35, 0.2, 0.6);
        SceneObject lattice =
                scene.add(lattice(ball, 0.08).material(Material.color(0xcc4422).roughness(ball)));
        assertSamePicture("lattice");
        int linked = renderer.statistics().programsLinked();
        scene.set(ball, 0.55);
        lattice.pose(
                new Matrix4d().translate(0.1, 0, 0.2).rotateXYZ(0.2, 0.1, 0.3).scale(1.1));
        assertSamePicture("changed lattice");
        lattice.position(0, 0, 0);
        view.translate(-2e6, 0, 0);
        assertSamePicture("far lattice");
        view.setLookAt(0.1, 0, 0, 2.4, 1.7, 4, 0, 1, 0);
        assertSamePicture("inside a lattice");
        assertThat(renderer.statistics().programsLinked()).isEqualTo(linked);
    }

    @Test
    void aPenumbraWiderThanTheRods() {
        scene.lighting().shadowReach(4).sun().radius(0.25).direction(-0.2, 0.5, -0.8);
        scene.add(lattice(Scalar.of(0.5), 0.04));
        // A few penumbrae fall between the paths' samples.
        assertSamePicture("wide penumbra", 36, 2);
    }

    @Test
    void neitherPathStepsThroughASheetThatFacesTheEyeBehindSomethingElse() {
        scene.lighting().shadowReach(0).occlusionReach(0);
        scene.add(box(1, 1, 1e-5)
                .union(sphere(0.15).translate(0, 0, 2).mirror(Axis.Z), Blend.smooth(0.01))
                .repeat(2, 2, 40));
        view.setLookAt(0.1, 0.1, 10, 0.1, 0.1, 0, 0, 1, 0);
        projection.setPerspective(0.2, 4.0 / 3, 0.05, 20);
        for (boolean isLone : new boolean[] {false, true}) {
            renderer.allowLonePath(isLone);
            assertThat(Rig.covered(depth())).isEqualTo(WIDTH * HEIGHT);
            assertThat(renderer.tookLonePath()).isEqualTo(isLone);
        }
    }

    @Test
    void aRowOfCutShapesOnAFloorUnderALamp() {
        scene.add(plane(0, 1, 0, 0).material(Material.color(0x4466aa)));
        scene.add(box(0.4, 0.5, 0.4)
                .subtract(sphere(0.52))
                .subtract(box(0.2, 0.5, 0.2))
                .repeat(Axis.X, 1.2, 6)
                .material(Material.color(Patterns.palette(Patterns.checker(0.3), 0xddaa66, 0x66aadd)))
                .translate(2, 0.5, 4));
        scene.lighting().add(Light.point(1.5, 2, 2.5).color(0xffddaa, 2));
        view.setLookAt(0, 2, 1, 2, 0.3, 4, 0, 1, 0);
        // Through narrow windows, a penumbra is as rough as its samples are far apart.
        assertSamePicture("cuts", 90, 2);
    }

    @Test
    void aFloorHidesTheLatticeBelowItAlsoUnderDepthClamp() {
        scene.lighting().shadowReach(0).occlusionReach(0);
        scene.add(plane(0, 1, 0, 0.5));
        scene.add(lattice(Scalar.of(0.35), 0.08));
        view.setLookAt(0.9, 1.1, 0.7, 2.4, 0.2, 4, 0, 1, 0);
        projection.setPerspective(0.7, 4.0 / 3, 1.5, 20);
        assertSamePicture("floor");
        float[] cut = depth();
        glEnable(GL_DEPTH_CLAMP);
        assertSamePicture("clamped floor");
        assertThat(Rig.differences(depth(), cut, 1e-4)).isGreaterThan(100);
    }

    @Test
    void aFractal() {
        scene.add(mandelbox(-1.5, 8)
                .material(Material.color(Patterns.palette(Patterns.traps().x(), 0xcc4422, 0x88aaff)))
                .rotate(0.3, Axis.Y));
        view.setLookAt(3.5, 3, 4.5, 0, 0, 0, 0, 1, 0);
        // Rounding is enough to move a few of its hits.
        assertSamePicture("fractal", 24, 8);
    }

    @Test
    void whatTheTwinsCannotDrawCompilesNothingAndAPrePassAgrees() {
        scene.lighting().shadowReach(0).occlusionReach(0);
        SceneObject first = scene.add(lattice(Scalar.of(0.35), 0.08));
        float[] drawn = depth();
        target.clear(0, 0, 0, 0, 1);
        renderer.drawDepth(view, projection);
        assertThat(renderer.tookLonePath()).isTrue();
        assertThat(Rig.differences(target.readDepth(), drawn, 0)).isZero();

        int linked = renderer.statistics().programsLinked();
        SceneObject second = scene.add(lattice(Scalar.of(0.2), 0.05).translate(0.5, 0.5, 0.5));
        assertThat(Rig.differences(depth(), drawn, 1e-4)).isGreaterThan(2000);
        renderer.drawDepth(view, projection);
        scene.remove(second);
        assertThat(Rig.differences(depth(), drawn, 0)).isZero();
        first.shape(lattice(Scalar.of(0.35), 0.12));
        assertThat(Rig.differences(depth(), drawn, 1e-4)).isGreaterThan(2000);
        first.shape(lattice(Scalar.of(0.35), 0.08));
        projection.setOrtho(-3, 3, -2, 2, 1, 20);
        assertThat(Rig.covered(depth())).isGreaterThan(2000);
        assertThat(renderer.tookLonePath()).isFalse();
        assertThat(renderer.statistics().programsLinked()).isEqualTo(linked);

        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        projection.setPerspective(1, 1, 0.1, 20);
        glViewport(0, 0, 8, 8);
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 20; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            first.position(0, 0.01 * i, 0);
            renderer.draw(view, projection);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(renderer.tookLonePath()).isTrue();
        assertThat(least).as("garbage").isZero();
    }

    @Test
    void theGeneralProgramDrawsWhileItsTwinCompilesInTheBackground() {
        List<Runnable> tasks = new ArrayList<>();
        renderer.compileInBackground(tasks::add);
        scene.lighting().shadowReach(0).occlusionReach(0);
        scene.add(lattice(Scalar.of(0.35), 0.08));
        float[] first = depth();
        assertThat(Rig.covered(first)).isGreaterThan(3000);
        assertThat(renderer.statistics().programsLinked()).isEqualTo(1);
        while (!tasks.isEmpty()) {
            assertThat(Rig.differences(depth(), first, 1e-5)).isLessThanOrEqualTo(20);
            assertThat(renderer.tookLonePath()).isFalse();
            tasks.remove(0).run();
            depth();
        }
        assertThat(Rig.differences(depth(), first, 1e-5)).isLessThanOrEqualTo(20);
        assertThat(renderer.tookLonePath()).isTrue();
    }
}
