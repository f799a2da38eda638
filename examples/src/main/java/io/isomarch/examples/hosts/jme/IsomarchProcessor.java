package io.isomarch.examples.hosts.jme;

import com.jme3.post.SceneProcessor;
import com.jme3.profile.AppProfiler;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.texture.FrameBuffer;
import io.isomarch.gl.Renderer;
import io.isomarch.scene.Scene;

/** Draws a scene in a viewport, before the engine's own geometry, so that transparent things blend over it. */
@SuppressWarnings("NullAway.Init") // The engine calls initialize() before it draws.
final class IsomarchProcessor implements SceneProcessor {
    private final Scene scene;
    private final float[] view = new float[16];
    private final float[] projection = new float[16];
    private ViewPort viewPort;
    private Renderer renderer;
    private boolean initialized;

    IsomarchProcessor(Scene scene) {
        this.scene = scene;
    }

    @Override
    public void initialize(RenderManager manager, ViewPort port) {
        viewPort = port;
        renderer = Renderer.create(scene);
        initialized = true;
    }

    @Override
    public void postQueue(RenderQueue queue) {
        viewPort.getCamera().getViewMatrix().get(view, false); // false: by columns
        viewPort.getCamera().getProjectionMatrix().get(projection, false);
        renderer.draw(view, projection);
    }

    @Override
    public void cleanup() {
        if (initialized) {
            renderer.close();
            initialized = false;
        }
    }

    @Override
    public boolean isInitialized() {
        return initialized;
    }

    @Override
    public void reshape(ViewPort port, int width, int height) {}

    @Override
    public void preFrame(float seconds) {}

    @Override
    public void postFrame(FrameBuffer out) {}

    @Override
    public void setProfiler(AppProfiler profiler) {}
}
