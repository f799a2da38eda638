package io.isomarch.benchmarks.library;

import io.isomarch.benchmarks.Contender;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.gl.Camera;
import io.isomarch.gl.Renderer;
import org.joml.Matrix4f;
import org.joml.Vector3d;

/** Draws a scene with the library's default settings. */
public final class LibraryContender implements Contender {
    private final Renderer renderer;
    private final Camera camera = new Camera();
    private final Matrix4f view = new Matrix4f();
    private final Matrix4f projection = new Matrix4f();

    public LibraryContender(Setting setting) {
        renderer = Renderer.create(LibraryScenes.of(setting));
        camera.lookAt(vector(setting.eye()), vector(setting.target()), 0)
                .fieldOfView(Setting.FIELD_OF_VIEW)
                .clip(0.01, setting.viewDistance());
    }

    private static Vector3d vector(Point point) {
        return new Vector3d(point.x(), point.y(), point.z());
    }

    @Override
    public void draw(int width, int height) {
        renderer.draw(camera.view(view), camera.projection((double) width / height, projection));
    }

    @Override
    public void close() {
        renderer.close();
    }
}
