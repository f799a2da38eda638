package io.isomarch.gl.window;

import static org.lwjgl.glfw.GLFW.*;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.gl.Camera;
import io.isomarch.gl.Drawing;
import io.isomarch.gl.OrbitController;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.host.CurrentContext;
import io.isomarch.scene.Scene;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * Shows a scene in a window, for a program that has no game around it.
 *
 * <pre>{@code
 * Viewer.show(scene);
 *
 * Viewer.of(scene).camera(camera).onFrame(frame -> scene.set(melt, 0.4 + 0.2 * Math.sin(scene.time()))).show();
 * }</pre>
 *
 * <p>Dragging orbits, dragging with another button pans, the wheel zooms and Escape closes. The scene's time runs. The
 * resolution adapts to hold the frame rate, up to four rays a pixel, and a picture that stops changing is refined. Call
 * it on the main thread; see {@link Window}.
 */
public final class Viewer {
    private static final double ZOOM_PER_NOTCH = 1.15;

    private final Scene scene;
    private @Nullable Camera camera;
    private @Nullable Path programCache;
    private String title = "Isomarch";
    private int width = 1280;
    private int height = 720;
    private int background = Headless.DEFAULT_BACKGROUND;
    private double frameRate = 30;
    private boolean orbits = true;
    private Consumer<Frame> callback = frame -> {};
    private Drawing drawing = Drawing::scene;

    private Viewer(Scene scene) {
        this.scene = Checks.given("scene", scene);
    }

    /**
     * Shows the whole of a scene until the user closes the window.
     *
     * @param scene the scene
     * @throws IllegalStateException if there is no display, or no driver
     */
    public static void show(Scene scene) {
        of(scene).show();
    }

    /**
     * Shows a scene from a camera until the user closes the window.
     *
     * @param scene the scene
     * @param camera the first view; the user's dragging moves it
     * @throws IllegalStateException if there is no display, or no driver
     */
    public static void show(Scene scene, Camera camera) {
        of(scene).camera(camera).show();
    }

    /**
     * {@return a viewer to set up and then {@link #show()}}
     *
     * @param scene the scene
     */
    public static Viewer of(Scene scene) {
        return new Viewer(scene);
    }

    /**
     * Chooses the camera, in place of one that frames the scene.
     *
     * @param camera the camera; the viewer follows its changes
     * @return this viewer
     */
    public Viewer camera(Camera camera) {
        this.camera = Checks.given("camera", camera);
        return this;
    }

    /**
     * Names the window.
     *
     * @param title the text in its title bar
     * @return this viewer
     */
    public Viewer title(String title) {
        this.title = Checks.given("title", title);
        return this;
    }

    /**
     * Sizes the window, which is otherwise 1280 by 720.
     *
     * @param width its width in screen units
     * @param height its height in screen units
     * @return this viewer
     */
    public Viewer size(int width, int height) {
        Checks.count("height", height, 1, Short.MAX_VALUE);
        this.width = Checks.count("width", width, 1, Short.MAX_VALUE);
        this.height = height;
        return this;
    }

    /**
     * Sets the colour where nothing is drawn.
     *
     * @param srgbHex the colour, as 0xRRGGBB
     * @return this viewer
     */
    public Viewer background(int srgbHex) {
        background = Srgb.check("srgbHex", srgbHex);
        return this;
    }

    /**
     * Sets the frame rate that the resolution adapts to hold.
     *
     * @param perSecond from 0.01 to 1000; at first 30
     * @return this viewer
     */
    public Viewer frameRate(double perSecond) {
        frameRate = Checks.within("perSecond", perSecond, 0.01, 1000);
        return this;
    }

    /**
     * Chooses whether the mouse moves the camera around its target.
     *
     * @param enabled false to leave the camera to the callback
     * @return this viewer
     */
    public Viewer orbit(boolean enabled) {
        orbits = enabled;
        return this;
    }

    /**
     * Sets what runs before each frame is drawn, once the input has been read and the scene's time has moved on.
     *
     * @param callback may change the scene and the camera
     * @return this viewer
     */
    public Viewer onFrame(Consumer<Frame> callback) {
        this.callback = Checks.given("callback", callback);
        return this;
    }

    /**
     * Replaces the plain draw of the scene.
     *
     * @param drawing what to draw
     * @return this viewer
     */
    public Viewer drawing(Drawing drawing) {
        this.drawing = Checks.given("drawing", drawing);
        return this;
    }

    /**
     * Keeps compiled shaders for the next start, as {@link Renderer#programCache(Path)} does.
     *
     * @param folder where to keep them
     * @return this viewer
     */
    public Viewer programCache(Path folder) {
        programCache = Checks.given("folder", folder);
        return this;
    }

    /**
     * Opens the window, and returns when it has been closed.
     *
     * @throws IllegalStateException if there is no display, or no driver
     */
    public void show() {
        Camera shown = camera != null ? camera : new Camera().frame(scene, (double) width / height);
        try (Window window = Window.open(title, width, height);
                Renderer renderer = Renderer.create(scene)) {
            run(window, renderer.programCache(programCache), shown);
        }
    }

    private void run(Window window, Renderer renderer, Camera shown) {
        FramePacer pacer = new FramePacer(frameRate);
        Frame frame = new Frame(window, renderer, shown, pacer);
        OrbitController orbit = new OrbitController(shown);
        Matrix4d view = new Matrix4d();
        Matrix4d lastView = new Matrix4d();
        Matrix4d projection = new Matrix4d();
        // The program's own code may have taken the context away.
        Runnable draw = () -> {
            drawing.draw(renderer, view, projection);
            CurrentContext.require();
        };
        try (ProgressiveDisplay display = new ProgressiveDisplay(pacer, background, draw)) {
            while (!window.shouldClose()) {
                long start = System.nanoTime();
                window.pollEvents();
                if (window.input().wasKeyPressed(GLFW_KEY_ESCAPE)) {
                    window.requestClose();
                }
                if (orbits) {
                    steer(orbit, window);
                }
                scene.time(scene.time() + pacer.elapsed());
                callback.accept(frame);
                CurrentContext.require();
                int pixelsWide = window.framebufferWidth();
                int pixelsHigh = window.framebufferHeight();
                if (pixelsWide > 0 && pixelsHigh > 0) {
                    lastView.set(view);
                    shown.view(view);
                    shown.projection((double) pixelsWide / pixelsHigh, projection);
                    display.fill(pixelsWide, pixelsHigh, !view.equals(lastView, 0));
                    window.swap();
                } else {
                    // A minimised window has no swap to wait for, so the loop would spin.
                    LockSupport.parkNanos(50_000_000);
                }
                pacer.recordFrameTime((System.nanoTime() - start) * 1e-9);
            }
        }
    }

    private static void steer(OrbitController orbit, Window window) {
        Input input = window.input();
        double right = input.dragX() / Math.max(1, window.height());
        double down = input.dragY() / Math.max(1, window.height());
        if (right != 0 || down != 0) {
            if (input.isButtonDown(GLFW_MOUSE_BUTTON_RIGHT) || input.isButtonDown(GLFW_MOUSE_BUTTON_MIDDLE)) {
                orbit.pan(-right, down);
            } else {
                orbit.orbit(-Math.PI * right, Math.PI * down);
            }
        }
        if (input.scroll() != 0) {
            orbit.zoom(Math.pow(ZOOM_PER_NOTCH, input.scroll()));
        }
    }
}
