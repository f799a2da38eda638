package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lwjgl.opengl.GL45C;

/** A scene that is split among groups of kinds gives the picture of one program, and a new kind compiles little. */
class SplitTest {
    private static final int WIDTH = 160;
    private static final int HEIGHT = 120;

    private final Matrix4d view = new Matrix4d().lookAt(2, 3, 5, 0, 0.3, 0, 0, 1, 0);
    private final Matrix4d projection = new Matrix4d().perspective(1, 4.0 / 3, 0.1, 60);
    private final Scene scene = Scene.of();
    private Target target;
    private Renderer split;
    private Renderer whole;

    @BeforeEach
    void setUp() {
        TestGl.makeCurrent();
        target = Target.of(WIDTH, HEIGHT, GL_RGBA8);
        split = new Renderer(scene, Integer.MAX_VALUE, 0);
        whole = new Renderer(scene, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    @AfterEach
    void tearDown() {
        assertThat(glGetError()).as("the GL error").isZero();
        split.close();
        whole.close();
        target.close();
        HostStates.reset();
    }

    /** A ball of its own kind for each number under 128, and too heavy to share a group with another. */
    private static Shape heavy(int kind) {
        Shape shape = sphere(0.4);
        for (int i = 0; i < 30; i++) {
            shape = (i < 7 && (kind >> i & 1) != 0 ? shape.translate(1e-4, 0, 0) : shape.offset(1e-4)).offset(1e-4);
        }
        return shape;
    }

    private SceneObject fillYard() {
        SceneObject ground = scene.add(plane(0, 1, 0, 0));
        scene.add(box(0.5, 0.6, 0.5).subtract(sphere(0.65)).translate(0, 0.6, 0));
        scene.add(torus(0.5, 0.15)
                .material(Material.color(0xcc4422).roughness(0.3))
                .translate(1.2, 1.3, 0.5));
        scene.add(heavy(0).translate(-0.9, 0.4, 0.3));
        // These two pass behind the eye.
        scene.add(box(0.1, 0.1, 9).translate(2.6, 1.5, 0));
        scene.add(sphere(0.3).union(box(0.1, 0.5, 0.1), Blend.smooth(0.1)).translate(3, 3.5, 6));
        for (int i = 0; i < 12; i++) {
            scene.add(sphere(0.25).translate(-2.5 + 0.4 * i, 0.2, 1.5 - 0.05 * i * i));
        }
        return ground;
    }

    private void frame(Renderer renderer, boolean depthOnly) {
        target.clear(0, 0, 0, 0, glGetInteger(GL_DEPTH_FUNC) == GL_GREATER ? 0 : 1);
        glViewport(3, 2, WIDTH - 5, HEIGHT - 3);
        if (depthOnly) {
            renderer.drawDepth(view, projection);
        } else {
            renderer.draw(view, projection);
        }
    }

    private float[] depth(Renderer renderer, boolean depthOnly) {
        frame(renderer, depthOnly);
        return target.readDepth();
    }

    private void assertSamePicture(String name) {
        float[] depth = depth(whole, false);
        byte[] color = target.readBytes(0);
        assertThat(Rig.covered(depth)).as(name).isGreaterThan(800);
        float[] splitDepth = depth(split, false);
        target.writePng(Path.of("target", "pictures", "split-" + name.replace(' ', '-') + ".png"));
        // A near miss is measured or skipped by what other parts have left of the light, so a few pixels differ.
        assertThat(Rig.differences(target.readBytes(0), color, 3)).as(name).isLessThanOrEqualTo(12);
        assertThat(Rig.differences(splitDepth, depth, 1e-5)).as(name).isLessThanOrEqualTo(2);
    }

    private void setBoth(Consumer<Renderer> setting) {
        setting.accept(split);
        setting.accept(whole);
    }

    @Test
    void thePathsAgreeUnderEveryViewAndLight() {
        SceneObject ground = fillYard();
        Light lamp = scene.lighting().add(Light.point(-1, 1.6, 1.5).color(0xffddaa, 2));
        scene.lighting().add(Light.point(0, 0.6, 0).color(0x88aaff, 1).range(2.5));
        assertSamePicture("lamps");
        scene.lighting().remove(lamp);
        scene.lighting().sun().direction(1, 0.08, 0.6);
        assertSamePicture("a low sun");
        scene.lighting().shadowReach(1.5).sun().direction(-0.4, 0.7, 0.3);
        assertSamePicture("short shadows");
        scene.remove(ground);
        assertSamePicture("no ground");
        scene.add(plane(0.2, 1, 0, 0));
        projection.setOrtho(-3, 3, -2, 2, 20, 6, true);
        GL45C.glClipControl(GL_UPPER_LEFT, GL45C.GL_ZERO_TO_ONE);
        glDepthFunc(GL_GREATER);
        glDepthRange(0.1, 0.8);
        assertSamePicture("parallel rays");
        glEnable(GL_DEPTH_CLAMP);
        assertSamePicture("depth clamp");
        for (int i = 0; i < 8; i++) {
            scene.add(plane(1, 0, 0, i - 9));
        }
        assertSamePicture("a ninth plane");
    }

    @Test
    void thePathsAgreeInEveryJob() {
        fillYard();
        assertSamePicture("plain");
        float[] drawn = target.readDepth();
        byte[] color = target.readBytes(0);
        assertThat(Rig.differences(depth(split, true), drawn, 0))
                .as("a depth pre-pass")
                .isZero();

        target.clear(0, 0, 0, 0, 1);
        glViewport(3, 2, WIDTH - 5, HEIGHT - 3);
        split.drawInTiles(view, projection, 50, done -> {});
        assertThat(Rig.differences(target.readBytes(0), color, 1)).as("tiles").isZero();

        RayStatistics ours = split.measure(view, projection);
        RayStatistics theirs = whole.measure(view, projection);
        assertThat(ours.hits()).isEqualTo(theirs.hits());
        assertThat(ours.evaluationsPerPixel() / theirs.evaluationsPerPixel()).isBetween(0.99, 2.0);

        setBoth(renderer -> renderer.resolutionScale(0.6).hook(Hook.of("""
                        out vec4 pixel;
                        void writeFragment(Fragment f) { pixel = vec4(f.light.r, f.color.g, f.normal.y, f.roughness); }
                        """)));
        assertSamePicture("a hook at low resolution");
    }

    @Test
    void changesFarFromTheOriginCompileNothingAndMakeNoGarbage() {
        List<SceneObject> balls = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            balls.add(scene.add(sphere(0.4)));
            balls.get(i).position(i % 8 - 4, 0, i / 8.0 - 3);
        }
        assertSamePicture("balls");
        int linked = split.statistics().programsLinked();
        balls.subList(3, 20).forEach(scene::remove);
        assertSamePicture("fewer balls");
        for (int i = 20; i < 40; i++) {
            balls.get(i).position(3e6 + 0.5 * (i % 5), 0.3 * (i % 3), i / 5.0 - 6);
        }
        balls.subList(0, 3).forEach(scene::remove);
        view.translate(-3e6, 0, 0);
        assertSamePicture("far balls");
        assertThat(split.statistics().programsLinked()).isEqualTo(linked);

        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        glViewport(0, 0, 8, 8);
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 20; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            balls.get(20).position(3e6, 0.01 * i, 0);
            split.draw(view, projection);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    @Test
    void aNewKindCompilesOnlyItsGroupAndKindsHaveNoLimit() {
        scene.lighting().shadowReach(0).occlusionReach(0);
        for (int i = 0; i < 66; i++) {
            scene.add(heavy(i).translate(i % 6 - 3, 0, i / 10.0 - 5));
        }
        assertThatIllegalStateException().isThrownBy(() -> frame(whole, false)).withMessageContaining("too many kinds");
        int covered = Rig.covered(depth(split, false));
        assertThat(covered).isGreaterThan(1000);
        int linked = split.statistics().programsLinked();
        scene.add(box(0.5, 0.5, 0.5).translate(0, 2, 0));
        assertThat(Rig.covered(depth(split, false))).isGreaterThan(covered + 300);
        assertThat(split.statistics().programsLinked()).isEqualTo(linked + 1);

        split.prepare(torus(1, 0.2));
        linked = split.statistics().programsLinked();
        scene.add(torus(1, 0.2));
        frame(split, false);
        assertThat(split.statistics().programsLinked()).isEqualTo(linked);
    }

    @Test
    void aSceneThatLosesItsKindsOrGainsACrowdGoesBackToOneProgram() {
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.groupFrom(100);
        List<SceneObject> balls =
                IntStream.range(0, 3).mapToObj(i -> scene.add(heavy(i))).toList();
        plan.update();
        assertThat(plan.groupsPay()).isTrue();
        balls.forEach(scene::remove);
        plan.update();
        assertThat(plan.groupsPay()).as("until the code changes").isTrue();
        scene.add(sphere(1));
        plan.update();
        assertThat(plan.groupsPay()).isFalse();

        IntStream.range(0, 3).forEach(i -> scene.add(heavy(i)));
        plan.update();
        assertThat(plan.groupsPay()).isTrue();
        IntStream.range(0, 9000).forEach(i -> scene.add(box(1, 1, 1)).position(i, 0, 0));
        plan.update();
        assertThat(plan.groupsPay()).isFalse();
    }

    @Test
    void manyPartsOfFewKindsAndKindsThatAreOnlyPreparedStayInOneProgram() {
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.groupFrom(100);
        plan.prepare(IntStream.range(0, 6).mapToObj(SplitTest::heavy).toArray(Shape[]::new));
        scene.add(sphere(1));
        plan.update();
        assertThat(plan.groupsPay()).isFalse();
        IntStream.range(0, 64).forEach(i -> scene.add(heavy(i % 7)).position(i, 0, 0));
        plan.update();
        assertThat(plan.groupsPay()).isFalse();
    }

    @Test
    void anOrthographicPrePassWithNoColourGivesTheDepthsOfTheDraw() {
        fillYard();
        projection.setOrtho(-3, 3, -2, 2, 1, 20);
        float[] drawn = depth(whole, false);
        target.clear(0, 0, 0, 0, 1);
        glViewport(3, 2, WIDTH - 5, HEIGHT - 3);
        glDrawBuffer(GL_NONE);
        whole.drawDepth(view, projection);
        glDrawBuffer(GL_COLOR_ATTACHMENT0);
        assertThat(Rig.differences(target.readDepth(), drawn, 0)).isZero();
    }

    @Test
    void nothingBlinksOrStallsWhileProgramsCompileInTheBackground() {
        List<Runnable> tasks = new ArrayList<>();
        split.close();
        split = new Renderer(scene, Integer.MAX_VALUE, 50).compileInBackground(tasks::add);
        scene.lighting().occlusionReach(0);
        SceneObject first = scene.add(heavy(0).translate(-1, 0, 0));
        frame(split, false);
        List<Runnable> changes = List.of(
                // The first takes the scene over to groups, and the last three from them, back, and away again.
                () -> scene.add(heavy(1).translate(1, 0, 0)),
                () -> scene.add(heavy(2).translate(0, 1, 0)),
                () -> first.shape(heavy(3).scale(1.5).translate(-1, 0, 0)),
                () -> scene.lighting().occlusionReach(0.3),
                () -> scene.lighting().reflections(true),
                () -> scene.lighting().reflections(false).occlusionReach(0),
                // A crowd of a new kind, out of view.
                () -> IntStream.range(0, 9000)
                        .forEach(i -> scene.add(box(1, 1, 1)).position(i, 0, 99)));
        for (Runnable change : changes) {
            int before = Rig.covered(depth(split, false));
            int linked = split.statistics().programsLinked();
            change.run();
            assertThat(Rig.covered(depth(split, false))).isEqualTo(before);
            assertThat(split.statistics().programsLinked())
                    .as("links on this thread")
                    .isEqualTo(linked);
            while (!tasks.isEmpty()) {
                tasks.remove(0).run();
                assertThat(Rig.covered(depth(split, false))).isGreaterThanOrEqualTo(before);
            }
            assertThat(split.isCompiling()).isFalse();
            assertThat(Rig.differences(depth(split, false), depth(whole, true), 1e-5))
                    .isZero();
        }
    }
}
