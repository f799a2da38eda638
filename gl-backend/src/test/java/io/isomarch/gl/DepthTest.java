package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL45C.*;

import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DepthTest extends Rig {
    private static void assertDepth(float depth, double expected) {
        assertThat((double) depth).isCloseTo(expected, within(TOLERANCE));
    }

    private static double radius(float[] depth) {
        return Math.sqrt(covered(depth) / Math.PI);
    }

    @Test
    void aWallHasOneDepthEverywhere() {
        float[] expected = new float[SIZE * SIZE];
        Arrays.fill(expected, 0.7575f);
        for (Shape wall : List.of(plane(0, 0, 1, -4), box(9, 9, 1).translate(0, 0, -5))) {
            show(wall);
            assertThat(differences(depth(), expected, TOLERANCE)).isZero();
        }
    }

    @Test
    void theNearerOfSphereAndMeshShowsInEitherOrder() {
        assertThat(radius(depth())).isCloseTo(26, within(0.2));
        for (boolean meshFirst : new boolean[] {true, false}) {
            for (double z : new double[] {-3, -4.5}) {
                clear();
                Runnable mesh = () -> drawSquare(new Matrix4d().translation(0, 0, z), 1, 0, 0);
                (meshFirst ? List.of(mesh, this::draw) : List.of(this::draw, mesh)).forEach(Runnable::run);
                assertDepth(target.readDepth()[CENTRE], z == -3 ? 0.67333 : 0.7575);
                assertThat(target.readBytes(0)[4 * CENTRE + 1] == 0).isEqualTo(z == -3);
            }
        }
    }

    @Test
    void clipDepthFromZeroToOne() {
        zeroToOne();
        projection.setPerspective(Math.PI / 2, 1, 1, 101, true);
        assertDepth(depth()[CENTRE], 0.7575);
    }

    @Test
    void reversedDepth() {
        zeroToOne();
        glDepthFunc(GL_GREATER);
        projection.setPerspective(Math.PI / 2, 1, 101, 1, true);
        float[] depth = depth();
        assertDepth(depth[CENTRE], 0.2425);
        assertThat(depth[0]).isZero();
        assertThat(radius(depth)).isCloseTo(26, within(0.2));
    }

    @Test
    void farPlaneAtInfinity() {
        projection.m22(-1).m32(-2);
        assertDepth(depth()[CENTRE], 0.75);
        zeroToOne();
        glDepthFunc(GL_GREATER);
        projection.m22(0).m32(1);
        assertDepth(depth()[CENTRE], 0.25);
    }

    @Test
    void orthographic() {
        projection.setOrtho(-2, 2, -2, 2, 1, 101);
        for (double z : new double[] {-5, -50}) {
            show(sphere(1).translate(0, 0, z));
            float[] depth = depth();
            assertDepth(depth[CENTRE], z == -5 ? 0.03 : 0.48);
            assertThat(radius(depth)).isCloseTo(63.75, within(0.2));
        }
    }

    @Test
    void boundsThatHoldTheEyeAndTheHostsCullingChangeNothing() {
        scene.lighting(new Lighting());
        byte[] alone = color();
        show(SPHERE, sphere(1).translate(0, 0, 5));
        assertThat(differences(color(), alone, 1)).isZero();
        glEnable(GL_CULL_FACE);
        for (int side : new int[] {GL_BACK, GL_FRONT}) {
            glCullFace(side);
            assertThat(differences(color(), alone, 1)).isZero();
        }
    }

    @Test
    void anEyeInsideSeesTheInnerWall() {
        show(sphere(3));
        assertDepth(depth()[CENTRE], 0.67333);
    }

    @Test
    void depthOnlyFramebufferFromAbove() {
        use(Target.of(SIZE, SIZE));
        view.setLookAt(0, 5, -5, 0, 0, -5, 0, 0, -1);
        projection.setOrtho(-2, 2, -2, 2, 1, 101);
        assertDepth(depth()[CENTRE], 0.03);
        clear();
        renderer.drawDepth(view, projection);
        assertDepth(target.readDepth()[CENTRE], 0.03);
    }

    @Test
    void farFromTheOriginThePictureIsTheSame() {
        scene.lighting(new Lighting());
        show(SPHERE, plane(0, 1, 0, -1));
        view.rotationY(0.2);
        byte[] color = color();
        float[] depth = target.readDepth();
        double x = 1e7 + 0.25;
        scene.objects().forEach(object -> object.pose(new Matrix4d().translation(x, 0, 0)));
        view.translate(-x, 0, 0);
        assertThat(differences(color(), color, 1)).isZero();
        assertThat(differences(target.readDepth(), depth, 1e-6)).isZero();
    }

    @Test
    void anEndlessRepeatLooksTheSameFarAway() {
        try (Renderer own =
                Renderer.create(Scene.of(sphere(0.5).repeat(Axis.X, 2).translate(0, 0, -3)))) {
            own.drawDepth(view.translation(-0.25, 0, 0), projection);
            float[] near = target.readDepth();
            assertThat(covered(near)).isGreaterThan(3000);
            clear();
            own.drawDepth(view.translate(-1e7, 0, 0), projection);
            assertThat(differences(target.readDepth(), near, 1e-5)).isZero();
        }
    }

    @Test
    void aFloorReachesTheFarPlaneWithoutGaps() {
        for (Shape floor : List.of(plane(0, 1, 0, -1), box(200, 1, 200).translate(0, -2, 0))) {
            show(floor);
            float[] depth = depth();
            assertThat((double) depth[125 * SIZE + 127]).isCloseTo(0.9942, within(1e-3));
            assertThat(covered(Arrays.copyOf(depth, 126 * SIZE))).isEqualTo(126 * SIZE);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 1e-3, 1e3, 1e6})
    void geometryIsTheSameAtAnyUnitOfLength(double unit) {
        float[] expected = depthInUnits(1);
        assertThat(differences(depthInUnits(unit), expected, TOLERANCE)).isLessThan(3);
    }

    private float[] depthInUnits(double u) {
        show(
                sphere(u).translate(-u, 0, -5 * u),
                box(u, u, u).rotate(1, 1, 2, 3).translate(u, 0, -4 * u),
                plane(0, 1, 0, -u));
        projection.setPerspective(Math.PI / 2, 1, u, 101 * u);
        return depth();
    }

    /** The oracle is GL itself: a thin slab's faces, rasterised, with random matrices and conventions. */
    @Test
    void depthMatchesAMeshUnderAnyProjection() {
        Random random = new Random(4);
        SceneObject slab = scene.add(box(1, 1, 0.1));
        scene.remove(scene.objects().get(0));
        for (int round = 0; round < 96; round++) {
            chooseProjection(round, random);
            view.setLookAt(random.nextDouble(), random.nextDouble(), 1, 0, 0, -4, random.nextDouble(), 1, 0);
            Matrix4d pose = new Matrix4d()
                    .translation(0, 0, -4)
                    .rotateXYZ(random.nextDouble(-0.6, 0.6), random.nextDouble(-0.6, 0.6), random.nextDouble());
            slab.pose(pose);
            float[] marched = depth();
            clear();
            for (int face = 0; face < 6; face++) {
                Matrix4d side = new Matrix4d(pose).scale(1, 1, 0.1);
                drawSquare(
                        (face < 4 ? side.rotateY(face * Math.PI / 2) : side.rotateX((face - 4.5) * Math.PI))
                                .translate(0, 0, 1),
                        1,
                        1,
                        1);
            }
            float[] rasterised = target.readDepth();
            assertThat(covered(rasterised)).as("round %d", round).isGreaterThan(1000);
            // The rasteriser snaps vertices, which moves a few pixels across the outline.
            assertThat(differences(marched, rasterised, TOLERANCE))
                    .as("round %d", round)
                    .isLessThan(8);
        }
    }

    private void chooseProjection(int round, Random random) {
        double left = random.nextDouble(-1, -0.4);
        double top = random.nextDouble(0.4, 1);
        switch (round % 4) {
            case 0 -> projection.setFrustum(left, 0.6, -0.6, top, 1, 30);
            case 1 -> projection.setFrustum(left, 0.6, -0.6, top, 1, Double.POSITIVE_INFINITY);
            case 2 -> projection.setOrtho(3 * left, 2, -2, 3 * top, -3, 30).obliqueZ(0.1, -0.05);
            // An oblique near plane, as for a mirror.
            default ->
                projection.setFrustum(left, 0.6, -0.6, top, 1, 30).m02(0.1).m12(-0.05);
        }
        boolean reversed = random.nextBoolean();
        boolean zeroToOne = random.nextBoolean();
        boolean rangeReversed = random.nextBoolean();
        projection.scaleLocal(random.nextBoolean() ? 1 : -1, 1, reversed ? -1 : 1);
        if (zeroToOne) {
            projection.translateLocal(0, 0, 1).scaleLocal(1, 1, 0.5);
        }
        glClipControl(
                random.nextBoolean() ? GL_LOWER_LEFT : GL_UPPER_LEFT,
                zeroToOne ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        double low = random.nextBoolean() ? 0 : 0.2;
        glDepthRange(rangeReversed ? 1 - low : low, rangeReversed ? low : 1 - low);
        glDepthFunc(reversed != rangeReversed ? GL_GREATER : GL_LESS);
    }

    @Test
    void depthClampKeepsCastersBeforeTheNearPlane() {
        projection.setOrtho(-2, 2, -2, 2, 10, 20);
        assertThat(covered(depth())).isZero();
        glEnable(GL_DEPTH_CLAMP);
        clear();
        renderer.drawDepth(view, projection);
        assertThat(target.readDepth()[CENTRE]).isZero();
        assertThat(target.readDepth()[0]).isOne();
    }

    @Test
    void depthClampLosesNothingInADeepObliqueView() {
        show(IntStream.rangeClosed(-3, 3)
                .mapToObj(i -> box(0.3, 0.02 + 0.04 * (i + 3), 0.3).translate(i, 0, -0.3 * i))
                .toArray(Shape[]::new));
        view.setLookAt(3, 4, 5, 0, 0, 0, 0, 1, 0);
        projection.setOrtho(-4, 4, -4, 4, 0.1, 5000);
        float[] clipped = depth();
        glEnable(GL_DEPTH_CLAMP);
        assertThat(covered(clipped)).isGreaterThan(2000);
        assertThat(differences(depth(), clipped, 1e-6)).isZero();
    }

    @Test
    void anEyeInsideACutSolidSeesItsWalls() {
        Shape block = box(3, 3, 3).rotate(0.5, 1, 2, 3);
        view.identity();
        projection.setPerspective(1.5, 1, 0.1, 20);
        show(block);
        float[] whole = depth();
        show(block.subtract(sphere(0.5).translate(0, 0, 20)));
        assertThat(covered(whole)).isEqualTo(whole.length);
        assertThat(differences(depth(), whole, 1e-5)).isZero();
    }

    @Test
    void twoViewsAndTwoRenderersShareAFrame() {
        use(Target.of(2 * SIZE, SIZE, GL_RGBA8));
        try (Renderer other = Renderer.create(Scene.of(sphere(1).translate(0, 0, -4)))) {
            glViewport(0, 0, SIZE, SIZE);
            renderer.drawDepth(view, projection);
            glViewport(SIZE, 0, SIZE, SIZE);
            other.drawDepth(view.get(new float[16]), projection.get(new float[16]));
            renderer.drawDepth(new Matrix4f().translation(3, 0, 0), new Matrix4f(projection));
        }
        float[] depth = target.readDepth();
        int row = 127 * 2 * SIZE;
        assertDepth(depth[row + 127], 0.7575);
        assertDepth(depth[row + SIZE + 127], 0.67333);
        assertThat(depth[row + SIZE + 127 + 77]).isLessThan(1);
        assertThat(depth[row + 127 + 77]).isOne();
    }

    /** The pass shrinks to the bounds on screen; with a plane out of sight it cannot, and must show the same. */
    @Test
    void shrinkingThePassLosesNoPixel() {
        Random random = new Random(2);
        use(Target.of(64, 64, GL_RGBA8));
        for (int round = 0; round < 100; round++) {
            Shape bar = box(0.3, 0.4, random.nextDouble(0.2, 9))
                    .translate(random.nextDouble(-3, 3), random.nextDouble(-3, 3), random.nextDouble(-6, 2));
            view.rotationXYZ(random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(6));
            show(bar);
            float[] shrunk = depth();
            scene.add(plane(0, 1, 0, -1000));
            assertThat(shrunk).as("round %d", round).isEqualTo(depth());
        }
    }

    @Test
    void matricesThatCannotBeMeantAreRefused() {
        Matrix4d moved = new Matrix4d().translation(1, 2, 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.draw(new Matrix4d().scaling(1, 0, 1), projection))
                .withMessageContainingAll("view", "singular");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.draw(view, new Matrix4d().m00(Double.NaN)))
                .withMessageContainingAll("projection", "finite");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.draw(moved.transpose(), projection))
                .withMessageContaining("view looks transposed");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.draw(view, projection.transpose()))
                .withMessageContaining("projection looks transposed");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.draw(
                        view, projection.setOrtho(-2, 2, -2, 2, 1, 101).transpose()))
                .withMessageContaining("projection looks transposed");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> renderer.draw(new float[12], new float[16]))
                .withMessageContaining("view must have 16 numbers");
        assertThat(covered(target.readDepth())).isZero();
    }
}
