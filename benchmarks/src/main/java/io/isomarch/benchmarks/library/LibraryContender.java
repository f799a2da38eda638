package io.isomarch.benchmarks.library;

import io.isomarch.benchmarks.Contender;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.gl.Camera;
import io.isomarch.gl.RayStatistics;
import io.isomarch.gl.Renderer;
import io.isomarch.scene.Scene;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.joml.Matrix4f;
import org.joml.Vector3d;

/** Draws a scene with the library's default settings. */
public final class LibraryContender implements Contender {
    private final Renderer renderer;
    private final Camera camera;
    private final IntConsumer change;
    private final Matrix4f view = new Matrix4f();
    private final Matrix4f projection = new Matrix4f();
    private int frames;

    /** Sees a scene with the setting's camera. The change runs before each frame, and is given its number. */
    public LibraryContender(Setting setting, Scene scene, IntConsumer change) {
        this.change = change;
        renderer = Renderer.create(scene);
        camera = camera(setting);
    }

    public LibraryContender(Setting setting, Scene scene) {
        this(setting, scene, frame -> {});
    }

    public static Camera camera(Setting setting) {
        return new Camera()
                .lookAt(vector(setting.eye()), vector(setting.target()), 0)
                .fieldOfView(Setting.FIELD_OF_VIEW)
                .clip(0.01, setting.viewDistance());
    }

    public Renderer renderer() {
        return renderer;
    }

    @Override
    public String work(int width, int height) {
        RayStatistics rays = measure(width, height);
        return String.format(
                Locale.ROOT,
                "%.1f steps and %.1f evaluations a pixel, %d rays out of steps",
                rays.stepsPerPixel(),
                rays.evaluationsPerPixel(),
                rays.raysOutOfSteps());
    }

    public RayStatistics measure(int width, int height) {
        return renderer.measure(camera.view(view), camera.projection((double) width / height, projection));
    }

    private static Vector3d vector(Point point) {
        return new Vector3d(point.x(), point.y(), point.z());
    }

    @Override
    public void draw(int width, int height) {
        change.accept(frames++);
        renderer.draw(camera.view(view), camera.projection((double) width / height, projection));
    }

    @Override
    public void close() {
        renderer.close();
    }
}
