package io.isomarch.gl;

import static org.assertj.core.api.Assertions.*;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CameraTest {
    private final Camera camera = new Camera();

    static void assertNear(Vector3dc actual, double x, double y, double z) {
        assertThat(new double[] {actual.x(), actual.y(), actual.z()})
                .containsExactly(new double[] {x, y, z}, within(1e-9));
    }

    private Vector3d project(double aspect, Vector3dc point) {
        return camera.projection(aspect, new Matrix4d())
                .mul(camera.view(new Matrix4d()))
                .transformProject(point, new Vector3d());
    }

    @Test
    void withoutRollItIsTheUsualLookAt() {
        Vector3f eye = new Vector3f(3, 2, 5);
        Vector3f target = new Vector3f(-1, 0.5f, 1);
        Matrix4f usual = new Matrix4f().lookAt(eye, target, new Vector3f(0, 1, 0));
        assertThat(camera.lookAt(eye, target, 0).view(new Matrix4f()).get(new float[16]))
                .containsExactly(usual.get(new float[16]), within(1e-5f));
    }

    @Test
    void lookAtWithNoRollLevelsACameraThatWasRolled() {
        camera.lookAt(new Vector3d(), new Vector3d(4, 0, 0), 0.5).lookAt(new Vector3d(1, 2, 3), new Vector3d(5, 2, 3));
        assertNear(camera.view(new Matrix4d()).transformPosition(new Vector3d(5, 3, 3)), 0, 1, -4);
        camera.lookAt(new Vector3d(), new Vector3d(4, 0, 0), 0.5).lookAt(new Vector3f(1, 2, 3), new Vector3f(1, 2, 9));
        assertNear(camera.view(new Matrix4d()).transformPosition(new Vector3d(1, 3, 9)), 0, 1, -6);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, -1})
    void straightUpOrDownGivesAValidBasis(double y) {
        Matrix4d view = camera.lookAt(new Vector3d(), new Vector3d(0, y, 0), 0).view(new Matrix4d());
        assertThat(view.determinant()).isCloseTo(1, within(1e-12));
        assertNear(view.transformPosition(new Vector3d(0, y, 0)), 0, 0, -1);
        assertNear(view.transformPosition(new Vector3d(1, 0, 0)), 1, 0, 0);
    }

    @Test
    void rollTurnsAboutTheLineOfSight() {
        Matrix4d view =
                camera.lookAt(new Vector3d(), new Vector3d(4, 0, 0), 0.5).view(new Matrix4d());
        assertNear(view.transformPosition(new Vector3d(4, 0, 0)), 0, 0, -4);
        // The camera leans right, so the world's vertical leans left.
        assertNear(view.transformPosition(new Vector3d(4, 1, 0)), -Math.sin(0.5), Math.cos(0.5), -4);
    }

    @Test
    void projectionsGiveTheKnownDepthsAndSizes() {
        Vector3d point = new Vector3d(2, 1, -4);
        camera.lookAt(new Vector3d(), new Vector3d(0, 0, -1), 0).clip(1, 101).fieldOfView(Math.PI / 2);
        assertNear(project(2, point), 0.25, 0.25, 2 * 0.7575 - 1);
        camera.orthographic(2);
        assertNear(project(2, point), 0.5, 0.5, 2 * 0.03 - 1);
        camera.focalLength(2);
        assertNear(project(2, point), 0.5, 0.5, 2 * 0.7575 - 1);
        camera.clip(1, Double.POSITIVE_INFINITY);
        assertThat(project(2, point).z).isCloseTo(2 * 0.75 - 1, within(1e-5));
    }

    @Test
    void keepsItsPrecisionFarFromTheOrigin() {
        double x = 1e7 + 0.25;
        Matrix4d view =
                camera.lookAt(new Vector3d(x, 0, 0), new Vector3d(x, 0, -1), 0).view(new Matrix4d());
        assertNear(view.transformPosition(new Vector3d(x + 0.125, 0, -5)), 0.125, 0, -5);
    }

    @Property(seed = "1", tries = 200)
    void aRayProjectsBackToItsPixel(
            @ForAll @DoubleRange(max = 320) double x,
            @ForAll @DoubleRange(max = 180) double y,
            @ForAll @DoubleRange(min = -4, max = 4) double roll,
            @ForAll boolean orthographic) {
        camera.lookAt(new Vector3d(3, 2, 5), new Vector3d(0, 1, -1), roll).fieldOfView(1);
        if (orthographic) {
            camera.orthographic(3);
        }
        Vector3f origin = new Vector3f();
        Vector3f direction = new Vector3f();
        camera.ray(x, y, 320, 180, origin, direction);
        assertThat(direction.length()).isCloseTo(1, within(1e-6f));
        Vector3d clip = project(320.0 / 180, new Vector3d(origin.fma(7, direction)));
        assertThat((1 + clip.x) * 160).isCloseTo(x, within(1e-3));
        assertThat((1 - clip.y) * 90).isCloseTo(y, within(1e-3));
    }

    @Test
    void badArgumentsAreNamedAndChangeNothing() {
        Vector3d one = new Vector3d(1);
        assertRefused(c -> c.lookAt(new Vector3d(0, Double.NaN, 0), one, 0), "eye", "NaN");
        assertRefused(c -> c.lookAt(one, one, 0), "target", "(1.0, 1.0, 1.0)");
        assertRefused(c -> c.lookAt(one, new Vector3d(), Double.NEGATIVE_INFINITY), "roll", "-Infinity");
        assertRefused(c -> c.fieldOfView(60), "field of view", "60.0");
        assertRefused(c -> c.focalLength(0), "focalLength", "0.0");
        assertRefused(c -> c.orthographic(-1), "halfHeight", "-1.0");
        assertRefused(c -> c.clip(0, 1), "near", "0.0");
        assertRefused(c -> c.clip(2, 1), "far", "1.0");
        assertRefused(c -> c.projection(Double.NaN, new Matrix4f()), "aspect", "NaN");
        assertRefused(c -> c.ray(0, 0, 4, 0, new Vector3f(), new Vector3f()), "height", "0");
        assertRefused(c -> new OrbitController(c).orbit(Double.NaN, 0), "yaw", "NaN");
        assertRefused(c -> new OrbitController(c).zoom(-2), "factor", "-2.0");
        assertRefused(c -> new OrbitController(c).distanceRange(3, 2), "farthest", "2.0");
        assertRefused(c -> new FlightController(c).move(1, 1, Double.NaN), "forward", "NaN");
        camera.clip(1, Double.POSITIVE_INFINITY);
        assertRefused(c -> c.orthographic(1), "far", "Infinity");
        camera.clip(1, 2).orthographic(1);
        assertRefused(c -> c.clip(1, Double.POSITIVE_INFINITY), "far", "Infinity");
    }

    private void assertRefused(Consumer<Camera> call, String name, String value) {
        Vector3d point = new Vector3d(1, 2, -3);
        Vector3d before = project(1, point);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> call.accept(camera))
                .withMessageContainingAll(name, value);
        assertThat(project(1, point)).isEqualTo(before);
    }

    @Test
    void aFrameMakesNoGarbage() {
        OrbitController orbit = new OrbitController(camera);
        FlightController flight = new FlightController(camera);
        Matrix4f matrix = new Matrix4f();
        Vector3f origin = new Vector3f();
        Vector3f direction = new Vector3f();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // The least of several frames, since the first loads classes. All run before the JIT could hide an allocation.
        long least = Long.MAX_VALUE;
        for (int frame = 0; frame < 10; frame++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            orbit.orbit(0.1, 0.01);
            orbit.zoom(1.01);
            orbit.pan(0.1, 0.1);
            flight.turn(0.1, 0.01);
            flight.move(1, 2, 3);
            camera.projection(1.5, camera.view(matrix));
            camera.ray(1, 2, 30, 20, origin, direction);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }
}
