package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Param;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.store.SceneFile;
import io.isomarch.store.SceneReceiver;
import io.isomarch.store.SceneSender;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each object is drawn with its own id, space, values and bones, as rays on the CPU find them. */
class ObjectPictureTest extends Stage {
    private static final Hook PROBE = Hook.of("""
            layout(location = 0) out vec4 color;
            layout(location = 1) out vec4 local;
            layout(location = 2) out vec4 idHalves;

            void writeFragment(Fragment f) {
                color = vec4(sqrt(f.color), 1.0);
                local = vec4(f.localPosition, 0.0);
                idHalves = vec4(f.objectId >> 16, f.objectId & 65535, 0.0, 0.0);
            }
            """);

    private void probe() {
        target.close();
        target = Target.of(WIDTH, HEIGHT, GL_RGBA32F, GL_RGBA32F, GL_RGBA32F);
        renderer.hook(PROBE).depthHook(PROBE);
    }

    private static int idAt(float[] halves, int pixel) {
        return (int) halves[4 * pixel] << 16 | (int) halves[4 * pixel + 1];
    }

    /** Of what has been drawn. The few pixels that may be wrong lie on outlines, and still name some object. */
    private void assertAsRaysFind(double tolerance, int mostWrong) {
        float[] local = target.readFloats(1);
        float[] halves = target.readFloats(2);
        Set<Integer> drawn = new HashSet<>();
        Set<Integer> found = new HashSet<>();
        int[] wrong = {0};
        castRays((hit, i) -> {
            int id = hit == null ? 0 : (int) hit.object().id();
            Vector3d expected = hit == null ? new Vector3d() : hit.localPosition(new Vector3d());
            double error = expected.distance(local[4 * i], local[4 * i + 1], local[4 * i + 2]);
            wrong[0] += idAt(halves, i) == id && error < tolerance ? 0 : 1;
            drawn.add(idAt(halves, i));
            found.add(id);
        });
        assertThat(drawn).isEqualTo(found).hasSizeGreaterThan(1);
        assertThat(wrong[0]).isLessThanOrEqualTo(mostWrong);
    }

    @ParameterizedTest
    @EnumSource
    void aHookIsToldTheObjectAndThePlaceOnIt(Route route) {
        double far = 3e6;
        Scene original = Scene.of();
        original.lighting().sky().visible(true);
        ((SceneState) original).reserveIdsBelow(0x7fedcba9);
        original.add(plane(0, 1, 0, 0).translate(1, -0.2, 2))
                .pose(new Matrix4d().translate(far, 0, 0).rotateY(1).scale(2));
        SceneReceiver receiver = new SceneReceiver();
        receiver.apply(SceneSender.of(original).changes());
        scene = receiver.scene();
        SceneObject row = scene.add(sphere(0.3).repeat(Axis.X, 1).translate(0, 0.5, -1));
        assertThat(row.id()).isNegative();
        row.position(far - 300.25, 0, 0);
        if (route != Route.LONE) {
            scene.add(box(0.4, 0.2, 0.3)
                            .translate(1, 0, 0)
                            .union(sphere(1).scale(0.4).translate(-0.5, 0.2, 0)))
                    .pose(new Matrix4d()
                            .translate(far, 0.4, 1)
                            .rotateXYZ(0.3, 0.5, 0.1)
                            .scale(0.8));
            // Endless and no repeat, so it is anchored.
            scene.add(plane(1, 0, 0, 0).noise(0.05, 1, 1)).position(far - 3, 0, 200);
        }
        view.translate(-far, 0, 0);
        projection.setPerspective(1.1, 4.0 / 3, 0.1, 12);
        take(route);
        color();
        probe();
        color();
        assertThat(HookTest.texel(target, 0, WIDTH * HEIGHT - 1))
                .as("the sky's material")
                .startsWith(0, 0, 0);
        assertThat(renderer.tookLonePath()).isEqualTo(route == Route.LONE);
        assertAsRaysFind(5e-3, 12);

        row.pose(new Matrix4d().translate(far + 100, 0.2, 0).rotateX(0.4).scale(1.2));
        target.clear(0, 0, 0, 0, 1);
        renderer.drawDepth(view, projection);
        assertAsRaysFind(5e-3, 12);

        renderer.resolutionScale(0.5);
        color();
        assertAsRaysFind(0.05, WIDTH * HEIGHT / 25);
    }

    @Test
    void aHundredObjectsOfOneShapeHaveTheirOwnValuesAndCompileNothing() {
        Param phase = Param.of("phase", 0, 0, 7);
        Param anger = Param.of("anger", 0, 0, 1);
        Shape slime = sphere(phase.sin().mul(0.06).add(0.13))
                .material(Material.color(Patterns.palette(anger, 0x00ff00, 0xff0000)));
        scene.add(slime).position(0, 1, 0);
        take(Route.SINGLE);
        probe();
        color();
        int linked = linked();
        for (int i = 0; i < 100; i++) {
            SceneObject object = scene.add(slime);
            object.position(i % 10 * 0.4 - 1.8, 0, (i - i % 10) * 0.04 - 1.8);
            object.set(phase, 0.07 * i);
            object.set(anger, i * 37 % 100 / 100.0);
        }
        color();
        keep("object-values");
        assertAsRaysFind(5e-3, 20);
        float[] colors = target.readFloats(0);
        float[] halves = target.readFloats(2);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            if (idAt(halves, i) != 0) {
                double red = colors[4 * i] * colors[4 * i];
                assertThat(red - scene.object(idAt(halves, i)).get(anger)).isBetween(-1e-4, 1e-4);
            }
        }
        assertThat(linked()).isEqualTo(linked);
    }

    @Test
    void aSkeletonIsDrawnWhereRaysHitItAsItMoves() {
        Bone shoulder = Bone.of("shoulder", 2);
        Bone elbow = Bone.of("elbow", 2);
        Shape limb = capsule(0, 0, 0, 1, 0, 0, 0.2);
        SceneObject figure = scene.add(sphere(0.5)
                .union(limb.follow(shoulder), Blend.smooth(0.2))
                .union(limb.follow(elbow), Blend.smooth(0.2)));
        take(Route.SINGLE);
        probe();
        byte[] before = color();
        int linked = linked();
        for (int frame = 1; frame < 4; frame++) {
            Matrix4d upper = new Matrix4d().rotateZ(0.8 * frame).translate(0.5, 0, 0);
            figure.set(shoulder, upper);
            figure.set(elbow, new Matrix4d(upper).translate(1, 0, 0).rotateZ(0.5 * frame));
            byte[] after = color();
            assertThat(Rig.differences(after, before, 8)).isGreaterThan(400);
            assertAsRaysFind(5e-3, 6);
            before = after;
        }
        keep("object-bones");
        assertThat(linked()).isEqualTo(linked);
    }

    private static Material checked(double side, int dark, int light) {
        return Material.color(Patterns.palette(Patterns.checker(side), dark, light));
    }

    @Test
    void theConstantsOfAPatternCompileNothing() {
        take(Route.SINGLE);
        probe();
        SceneObject ball = scene.add(sphere(1).material(checked(0.5, 0x102030, 0xf0e0d0)));
        color();
        int linked = linked();
        ball.shape(sphere(1).material(checked(0.21, 0xff0000, 0x0000ff)));
        scene.add(sphere(0.6).material(checked(1, 0x000000, 0x00ff00))).position(1.8, 0, 0);
        byte[] picture = color();
        keep("object-patterns");
        Set<Integer> colors = new HashSet<>();
        for (int i = 0; i < picture.length; i += 4) {
            colors.add((picture[i] & 255) << 16 | (picture[i + 1] & 255) << 8 | (picture[i + 2] & 255));
        }
        assertThat(colors).contains(0xff0000, 0x0000ff, 0x00ff00);
        assertThat(linked()).isEqualTo(linked);
    }

    @Test
    void aSavedSceneGivesTheVerySamePicture(@TempDir Path folder) throws IOException {
        Param melt = Param.of("melt", 0.1, 0.05, 0.5);
        scene.lighting().add(Light.point(-1, 2, 1.5).color(0xffddaa, 2));
        scene.lighting().sky().visible(true);
        scene.add(plane(0, 1, 0, 0).material(checked(0.5, 0x606060, 0xe0e0e0)));
        scene.add(Clay.of(box(0.5, 0.5, 0.5).material(Material.color(0x6aa050)), 0.08)
                        .subtract(sphere(0.45).translate(0.3, 0.4, 0.4).material(Material.color(0x9a6a40)))
                        .shape())
                .position(-1, 0.5, 0.5);
        SceneObject rock = scene.add(box(0.4, 0.4, 0.4).union(sphere(0.3).translate(0, 0.6, 0), Blend.smooth(melt)));
        rock.pose(new Matrix4d().translate(1, 0.4, 0).rotateY(0.5));
        rock.set(melt, 0.3);
        rock.castsShadows(false);
        scene.add(rock.shape()).visible(false);
        take(Route.SINGLE);
        byte[] original = color();
        float[] depth = target.readDepth();
        renderer.close();

        SceneFile.write(scene, folder.resolve("yard"));
        scene = SceneFile.read(folder.resolve("yard"));
        take(Route.SINGLE);
        assertThat(color()).isEqualTo(original);
        assertThat(target.readDepth()).isEqualTo(depth);
        keep("object-saved");
    }
}
