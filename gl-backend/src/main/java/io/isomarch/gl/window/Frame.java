package io.isomarch.gl.window;

import io.isomarch.gl.Camera;
import io.isomarch.gl.Renderer;

/** What a {@link Viewer} hands its callback before it draws. The same object serves every frame. */
public final class Frame {
    private final Window window;
    private final Renderer renderer;
    private final Camera camera;
    private final FramePacer pacer;

    Frame(Window window, Renderer renderer, Camera camera, FramePacer pacer) {
        this.window = window;
        this.renderer = renderer;
        this.camera = camera;
        this.pacer = pacer;
    }

    /** {@return the window} */
    public Window window() {
        return window;
    }

    /** {@return the keyboard and mouse} */
    public Input input() {
        return window.input();
    }

    /** {@return the scene's renderer, for its settings} */
    public Renderer renderer() {
        return renderer;
    }

    /** {@return the camera that this frame will be drawn from} */
    public Camera camera() {
        return camera;
    }

    /** {@return the seconds since the last frame, but at most a quarter, so that a stall makes nothing jump} */
    public double elapsed() {
        return pacer.elapsed();
    }

    /** {@return frames a second, averaged over the last few} */
    public double frameRate() {
        return pacer.frameRate();
    }

    /** {@return rays along the side of a pixel while the picture is changing: from 1/8 to 2} */
    public double resolution() {
        return pacer.resolution();
    }
}
