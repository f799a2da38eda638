package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.isomarch.scene.Light;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Objects that are hidden, or that cast no shadows. */
class ObjectSwitchesTest extends Stage {
    /** A repeat, which brings in the cones and can be a lone part. */
    private static final Shape BALLS = sphere(0.3).repeat(Axis.X, 1).material(Material.color(0xcc4422));

    private final Matrix4d sunView = new Matrix4d().lookAt(3, 8, 4, 0, 0, 0, 0, 1, 0);
    private final Matrix4d sunProjection = new Matrix4d().ortho(-4, 4, -4, 4, 1, 20);

    private List<SceneObject> fill(Route route) {
        take(route);
        List<SceneObject> objects = new ArrayList<>();
        objects.add(scene.add(plane(0, 1, 0, 0)));
        objects.add(scene.add(BALLS.translate(0, 0.5, 0)));
        if (route != Route.LONE) {
            objects.add(scene.add(box(0.8, 0.05, 0.6)
                    .translate(0.3, 1.3, 0.4)
                    .union(sphere(0.3).translate(-1, 0.3, 1.5))));
        }
        return objects;
    }

    private float[] depth(DepthUse use, double bias, Matrix4d from, Matrix4d through) {
        target.clear(0, 0, 0, 0, 1);
        renderer.depthUse(use).depthBias(bias, 0).drawDepth(from, through);
        return target.readDepth();
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Pictures(byte[] color, byte[] coarse, float[] prePass, float[] cascade) {}

    private Pictures pictures() {
        renderer.resolutionScale(0.5);
        byte[] coarse = color();
        renderer.resolutionScale(1);
        return new Pictures(
                color(),
                coarse,
                depth(DepthUse.AUTOMATIC, 0, view, projection),
                depth(DepthUse.AUTOMATIC, 0.01, sunView, sunProjection));
    }

    /** Another order in the index may move the edge of a soft shadow. */
    private static void assertSame(Pictures a, Pictures b) {
        assertThat(Rig.differences(a.color, b.color, 1)).isLessThanOrEqualTo(6);
        assertThat(Rig.differences(a.coarse, b.coarse, 1)).isLessThanOrEqualTo(24);
        assertThat(Rig.differences(a.prePass, b.prePass, 1e-6)).isZero();
        assertThat(Rig.differences(a.cascade, b.cascade, 1e-6)).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aHiddenObjectLooksLikeNoneAndSwitchingCompilesNothing(Route route) {
        List<SceneObject> objects = fill(route);
        objects.forEach(object -> object.visible(false));
        assertThat(pictures().color).containsOnly(0);
        int linked = linked();
        objects.forEach(object -> object.visible(true));
        color();
        assertThat(renderer.tookLonePath()).isEqualTo(route == Route.LONE);
        assertThat(leastGarbage(objects)).isZero();
        Pictures all = pictures();
        for (SceneObject object : objects) {
            object.visible(false);
            Pictures hidden = pictures();
            assertThat(Rig.differences(hidden.color, all.color, 8)).isGreaterThan(1000);
            object.visible(true);
            assertSame(pictures(), all);
            scene.remove(object);
            assertSame(pictures(), hidden);
            scene.add(object.shape());
        }
        assertThat(linked()).isEqualTo(linked);
    }

    @ParameterizedTest
    @EnumSource
    void switchesActAtOnceWhileANewKindCompiles(Route route) {
        scene.lighting().occlusionReach(0);
        SceneObject balls = fill(route).get(1);
        byte[] shown = color();
        balls.castsShadows(false);
        byte[] passed = color();
        balls.visible(false);
        byte[] hidden = color();
        List<Runnable> tasks = new ArrayList<>();
        renderer.compileInBackground(tasks::add);
        SceneObject ring = scene.add(torus(0.6, 0.2).translate(1, 0.4, 2));
        assertThat(Rig.differences(color(), hidden, 2)).isZero();
        assertThat(renderer.isCompiling()).isTrue();
        balls.visible(true);
        assertThat(Rig.differences(color(), passed, 2)).isLessThanOrEqualTo(6);
        balls.castsShadows(true);
        ring.visible(false);
        assertThat(Rig.differences(color(), shown, 2)).isLessThanOrEqualTo(6);

        while (!tasks.isEmpty()) {
            tasks.remove(0).run();
            assertThat(Rig.differences(color(), shown, 2)).isLessThanOrEqualTo(6);
        }
        ring.visible(true);
        assertThat(Rig.differences(color(), shown, 8)).isGreaterThan(300);
        assertThat(renderer.isCompiling()).isFalse();
    }

    /** The least of several rounds, since the JVM itself allocates now and then. */
    private long leastGarbage(List<SceneObject> objects) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 20 && least > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 2 * objects.size(); i++) {
                objects.get(i / 2).visible(i % 2 == 1);
                objects.get((i / 2 + 1) % objects.size()).castsShadows(i % 2 == 1);
                renderer.draw(view, projection);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }

    @Test
    void aHiddenObjectHasNoGlowOrReflection() {
        take(Route.SINGLE);
        scene.lighting()
                .reflections(true)
                .shadowReach(0)
                .occlusionReach(0)
                .glow()
                .width(0.3);
        scene.add(
                plane(0, 1, 0, 0).material(Material.color(0xffffff).metalness(1).roughness(0)));
        SceneObject ball = scene.add(sphere(0.5).translate(0, 0.7, 0));
        byte[] shown = color();
        ball.visible(false);
        byte[] hidden = color();
        scene.remove(ball);
        assertThat(color()).isEqualTo(hidden).isNotEqualTo(shown);
    }

    @ParameterizedTest
    @EnumSource
    void lightPassesAnObjectThatCastsNoShadows(Route route) {
        scene.lighting().occlusionReach(0).add(Light.point(-1, 2.5, 1).color(0xffddaa, 3));
        List<SceneObject> objects = fill(route);
        Pictures all = pictures();
        int linked = linked();
        for (SceneObject object : objects) {
            object.visible(false);
            Pictures hidden = pictures();
            object.visible(true);
            object.castsShadows(false);
            byte[] passed = color();
            keep("no-shadow-" + route + "-" + object.id());
            assertThat(renderer.tookLonePath()).isEqualTo(route == Route.LONE);
            int lit = 0;
            int wrong = 0;
            for (int i = 0; i < passed.length; i++) {
                if (all.prePass[i / 4] == hidden.prePass[i / 4]) {
                    lit += Math.abs((passed[i] & 255) - (all.color[i] & 255)) > 8 ? 1 : 0;
                    wrong += Math.abs((passed[i] & 255) - (hidden.color[i] & 255)) > 2 ? 1 : 0;
                }
            }
            assertThat(wrong).as("the rest is lit as if it were not there").isLessThanOrEqualTo(6);
            if (object.id() == 1) {
                assertThat(passed).as("the floor still receives shadows").isEqualTo(all.color);
            } else {
                assertThat(lit).isGreaterThan(300);
            }

            assertThat(depth(DepthUse.AUTOMATIC, 0, view, projection)).isEqualTo(all.prePass);
            assertThat(depth(DepthUse.PRE_PASS, 0.01, sunView, sunProjection)).isEqualTo(all.cascade);
            float[] spotLight = depth(DepthUse.SHADOW_MAP, 0, view, projection);
            assertThat(Rig.differences(spotLight, hidden.prePass, 1e-4)).isLessThanOrEqualTo(2);
            float[] cascade = depth(DepthUse.AUTOMATIC, 0.01, sunView, sunProjection);
            assertThat(Rig.differences(cascade, hidden.cascade, 1e-4)).isLessThanOrEqualTo(2);
            object.castsShadows(true);
        }

        SceneObject ceiling = scene.add(plane(0, -1, 0, -20));
        assertThat(Rig.differences(color(), all.color, 8)).isGreaterThan(10_000);
        ceiling.castsShadows(false);
        assertThat(Rig.differences(color(), all.color, 2)).isLessThanOrEqualTo(6);
        assertThat(linked()).isEqualTo(linked);
    }

    @Test
    void switchesHoldInACrowdAsItsIndexIsRebuiltAndRefitted() {
        take(Route.SINGLE);
        scene.lighting().shadowReach(0).occlusionReach(0);
        List<SceneObject> balls = IntStream.range(0, 49)
                .mapToObj(i -> scene.add(sphere(0.2).translate(i % 7 * 0.7 - 2.1, 0, (i - i % 7) * 0.1 - 2.1)))
                .toList();
        for (int step : new int[] {1, 2, 3, 20, 7}) {
            balls.forEach(ball -> ball.castsShadows(ball.id() % step != 0));
            float[] passed = depth(DepthUse.SHADOW_MAP, 0, sunView, sunProjection);
            balls.forEach(ball -> ball.visible(ball.castsShadows()));
            assertThat(depth(DepthUse.PRE_PASS, 0, sunView, sunProjection)).isEqualTo(passed);
            assertThat(Rig.covered(passed) > 0).isEqualTo(step > 1);
            balls.forEach(ball -> ball.visible(true));
            depth(DepthUse.PRE_PASS, 0, sunView, sunProjection);
        }
    }
}
