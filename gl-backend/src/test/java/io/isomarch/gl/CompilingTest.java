package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import com.sun.management.ThreadMXBean;
import io.isomarch.expr.Param;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

/** When a renderer links, and what it shows meanwhile. Most draw depth alone, whose shader is the quickest to link. */
class CompilingTest extends Rig {
    private static final int RIGHT = CENTRE + 77;

    private float[] depthFrom(Renderer own) {
        clear();
        own.drawDepth(view, projection);
        return target.readDepth();
    }

    @Test
    void parametersPosesAndKnownKindsLinkNothing() {
        Param radius = Param.of("radius", 1, 1, 2);
        Scene own = Scene.of(sphere(radius).translate(0, 0, -5));
        use(Target.of(15, 15));
        try (Renderer counted = Renderer.create(own)) {
            for (int frame = 0; frame < 600; frame++) {
                own.set(radius, 1 + frame / 599.0);
                own.add(sphere(0.1 + frame).translate(0, 0, 1000)).pose(new Matrix4d().rotationZ(frame));
                counted.drawDepth(view, projection);
            }
            assertThat(counted.statistics().programsLinked()).isOne();
        }
        assertThat((double) target.readDepth()[7 * 15 + 7]).isCloseTo(0.67333, within(TOLERANCE));
    }

    @Test
    void aFrameMakesNoGarbage() {
        Param radius = Param.of("radius", 1, 1, 2);
        show(sphere(radius).translate(0, 0, -5), box(1, 1, 1).translate(2, 0, -6), plane(0, 1, 0, -1));
        SceneObject moving = scene.objects().get(1);
        use(Target.of(8, 8, GL_RGBA8));
        int texture = attachDepthTexture(8, 8);
        Matrix4f pose = new Matrix4f();
        float[] viewNumbers = view.get(new float[16]);
        float[] projectionNumbers = projection.get(new float[16]);
        IntConsumer frame = i -> {
            scene.set(radius, 1 + i % 10 / 10.0);
            moving.pose(pose.rotationY(i % 10 / 100f));
            renderer.hook(null).hostDepth(0).resolutionScale(1).draw(viewNumbers, projectionNumbers);
            renderer.drawDepth(view, projection);
            renderer.hostDepth(texture).resolutionScale(0.5).draw(view, projection);
            renderer.hostDepth(0).resolutionScale(1).hook(HookTest.G_BUFFER).draw(view, projection);
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // The least of several runs, since the JVM itself allocates now and then, as when it loads or recompiles.
        long least = Long.MAX_VALUE;
        for (int run = 0; run < 5; run++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 20; i++) {
                frame.accept(i);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        glDeleteTextures(texture);
        assertThat(least).isZero();
    }

    @Test
    void kindsThatWerePreparedLinkNothingLater() {
        Scene own = Scene.of();
        own.lighting(scene.lighting());
        try (Renderer prepared = Renderer.create(own)) {
            prepared.prepare(SPHERE, capsule(0, 0, 0, 0, 1, 0, 1));
            assertThat(own.objects()).isEmpty();
            assertThat(covered(target.readDepth())).isZero();
            own.add(capsule(0, -1, -5, 0, 2, -5, 1));
            prepared.draw(view, projection);
            assertThat((double) target.readDepth()[CENTRE]).isCloseTo(0.7575, within(TOLERANCE));
            assertThat(prepared.statistics().programsLinked()).isOne();
        }
    }

    @Test
    void whileANewKindCompilesTheRestIsDrawnAsItIsNow() {
        Deque<Runnable> tasks = new ArrayDeque<>();
        try (Renderer own = Renderer.create(scene).compileInBackground(tasks::add)) {
            assertThat(depthFrom(own)[CENTRE]).as("the first frame waits").isLessThan(1);
            scene.objects().get(0).pose(new Matrix4d().translation(0, 0, 1));
            scene.add(cylinder(1, 1).translate(3, 0, -5));
            float[] meanwhile = depthFrom(own);
            assertThat(own.isCompiling()).isTrue();
            assertThat((double) meanwhile[CENTRE]).isCloseTo(0.67333, within(TOLERANCE));
            assertThat(meanwhile[RIGHT]).isOne();

            tasks.remove().run();
            assertThat(depthFrom(own)[RIGHT]).isLessThan(1);
            assertThat(own.isCompiling()).isFalse();
        }
    }

    @Test
    void anEditedObjectKeepsItsLookUntilItsShaderIsReady() {
        Deque<Runnable> tasks = new ArrayDeque<>();
        try (Renderer own = Renderer.create(scene).compileInBackground(tasks::add)) {
            float[] before = depthFrom(own);
            scene.objects().get(0).shape(SPHERE.subtract(sphere(0.5).translate(0, 0, -4)));
            assertThat(depthFrom(own)).isEqualTo(before);
            assertThat(depthFrom(own)).isEqualTo(before);
            tasks.remove().run();
            assertThat((double) depthFrom(own)[CENTRE]).isCloseTo(1.01 * (1 - 1 / 4.5), within(TOLERANCE));
        }
    }

    @Test
    void anObjectThatIsGivenAnyOtherShapeKeepsItsLookEvenIfThatShaderWasAlreadyCompiling() {
        Deque<Runnable> tasks = new ArrayDeque<>();
        Shape cylinder = cylinder(1, 1).translate(0, 0, -4);
        for (boolean alreadyCompiling : List.of(false, true)) {
            show(SPHERE);
            try (Renderer own = Renderer.create(scene).compileInBackground(tasks::add)) {
                depthFrom(own);
                if (alreadyCompiling) {
                    scene.add(cylinder.translate(3, 0, 0));
                }
                float[] before = depthFrom(own);
                scene.objects().get(0).shape(cylinder);
                assertThat(depthFrom(own)).isEqualTo(before);
                assertThat(depthFrom(own)).isEqualTo(before);
                tasks.remove().run();
                assertThat((double) depthFrom(own)[CENTRE]).isCloseTo(0.67333, within(TOLERANCE));
            }
        }
    }

    @Test
    void whileANewKindCompilesAnObjectTakesShapesOfKnownKindsAtOnce() {
        try (Renderer own = Renderer.create(scene).compileInBackground(task -> {})) {
            depthFrom(own);
            scene.add(cylinder(1, 1).translate(3, 0, -5));
            scene.objects().get(0).shape(sphere(2).translate(0, 0, -5));
            assertThat((double) depthFrom(own)[CENTRE]).isCloseTo(0.67333, within(TOLERANCE));
        }
    }

    @Test
    void aPreparedFirstDigAndATurnedBrushLinkNothing() {
        Shape brush = box(0.5, 0.5, 0.5);
        try (Renderer own = Renderer.create(scene)) {
            own.prepare(SPHERE.subtract(brush));
            own.prepare(cylinder(1, 1));
            int linked = own.statistics().programsLinked();
            scene.objects().get(0).shape(SPHERE.subtract(brush.rotate(1, Axis.Z).translate(0, 0, -4)));
            clear();
            own.draw(view, projection);
            assertThat((double) target.readDepth()[CENTRE]).isCloseTo(1.01 * (1 - 1 / 4.5), within(TOLERANCE));
            assertThat(own.statistics().programsLinked()).isEqualTo(linked);
        }
    }

    @Test
    void theDriverCompilesInTheBackground() {
        try (Renderer own = Renderer.create(scene).compileInBackground(true)) {
            depthFrom(own);
            scene.add(cylinder(1, 1).translate(3, 0, -5));
            assertThat(depthFrom(own)[RIGHT]).isOne();
            while (own.isCompiling()) {
                assertThat(depthFrom(own)[CENTRE]).isLessThan(1);
            }
            assertThat(target.readDepth()[RIGHT]).isLessThan(1);
        }
    }

    @Test
    void aFailedCompileIsThrownOnceAndTheLastGoodProgramDraws() {
        Deque<Runnable> tasks = new ArrayDeque<>();
        try (Renderer own = Renderer.create(scene).compileInBackground(tasks::add)) {
            depthFrom(own);
            scene.add(cylinder(1, 1).translate(3, 0, -5));
            depthFrom(own);
            // The task fails on a thread that has no context.
            CompletableFuture.runAsync(tasks.remove(), task -> new Thread(task).start())
                    .join();
            assertThatIllegalStateException()
                    .isThrownBy(() -> depthFrom(own))
                    .withMessageContaining("no OpenGL context");
            assertThat(target.readDepth()[CENTRE]).isLessThan(1);
            assertThat(depthFrom(own)[CENTRE]).isLessThan(1);
        }
    }

    @Test
    void aProgramThatTheDriverRefusesComesWithItsLogAndNumberedSource() {
        // Alone this hook has as many samplers as the driver allows, so with the scene's it has one too many.
        int limit = glGetInteger(GL_MAX_TEXTURE_IMAGE_UNITS);
        renderer.depthHook(Hook.of(
                "uniform sampler2D images[" + limit + "]; out vec4 color; void writeFragment(Fragment f) { color = "
                        + IntStream.range(0, limit)
                                .mapToObj(i -> "textureLod(images[" + i + "], f.normal.xy, 0.0)")
                                .collect(Collectors.joining(" + "))
                        + "; }"));
        Map<String, String> before = HostStates.snapshot();
        assertThatThrownBy(() -> renderer.drawDepth(view, projection))
                .isInstanceOf(ShaderException.class)
                .hasMessageContainingAll("samplers", "   1  #version 330 core", "Hit trace(Ray ray)");
        assertThat(HostStates.snapshot()).isEqualTo(before);
        int linked = renderer.depthHook(null).statistics().programsLinked();
        assertThat(depth()[CENTRE]).isLessThan(1);
        assertThat(renderer.statistics().programsLinked()).isEqualTo(linked);
    }

    @Test
    void aStillInTilesIsThePictureOfOneDraw() {
        use(Target.of(300, 280, GL_RGBA8));
        view.setLookAt(4.4, 3.2, 5.6, 0, -0.2, 0, 0, 1, 0);
        projection.setPerspective(1, 300.0 / 280, 0.1, 20);
        try (Renderer own = Renderer.create(Scene.of(mandelbox(-1.5, 12)))) {
            own.draw(view, projection);
            byte[] whole = target.readBytes(0);
            float[] depth = target.readDepth();
            assertThat(covered(depth)).isGreaterThan(10_000);
            clear();
            List<Double> progress = new ArrayList<>();
            own.drawInTiles(view, projection, 256, progress::add);
            assertThat(target.readBytes(0)).isEqualTo(whole);
            assertThat(target.readDepth()).isEqualTo(depth);
            assertThat(progress).hasSize(4).isSorted().endsWith(1.0);
        }
    }
}
