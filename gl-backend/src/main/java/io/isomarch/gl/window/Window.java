package io.isomarch.gl.window;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import io.isomarch.gl.host.LwjglModule;
import java.util.stream.Stream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFWVidMode;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;

/**
 * A GLFW window with an OpenGL 3.3 core context and a depth buffer.
 *
 * <pre>{@code
 * try (Window window = Window.open("Rock", 1280, 720)) {
 *     while (!window.shouldClose()) {
 *         window.pollEvents();
 *         glViewport(0, 0, window.framebufferWidth(), window.framebufferHeight());
 *         draw();
 *         window.swap();
 *     }
 * }
 * }</pre>
 *
 * <p>Use it on the main thread only; macOS also needs the JVM flag {@code -XstartOnFirstThread}. GLFW is started when
 * first needed and never terminated, as the program may have windows of its own.
 */
public final class Window implements AutoCloseable {
    private final Input input;
    private final int[] width = new int[1];
    private final int[] height = new int[1];
    private final int[] windowedX = new int[1];
    private final int[] windowedY = new int[1];
    private final int[] windowedWidth = new int[1];
    private final int[] windowedHeight = new int[1];
    private long handle;

    private Window(long handle) {
        this.handle = handle;
        input = new Input(handle);
    }

    /** {@return whether there is a display on which a window could open} */
    public static boolean hasDisplay() {
        // With none of these set, Wayland's library would print an error of its own.
        boolean hopeless = Platform.get() == Platform.LINUX
                && Stream.of("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR")
                        .allMatch(name -> System.getenv(name) == null);
        return !hopeless && startGlfw();
    }

    private static boolean startGlfw() {
        LwjglModule.GLFW.require();
        return glfwInit();
    }

    /**
     * Opens a window and makes its context current. Swaps wait for the display's refresh.
     *
     * @param title the text in its title bar
     * @param width its width in screen units
     * @param height its height in screen units
     * @return the window
     * @throws IllegalStateException if there is no display, or no driver for OpenGL 3.3
     */
    public static Window open(String title, int width, int height) {
        return create(title, width, height, true);
    }

    /**
     * Creates a window that is never shown, for the sake of its context, and makes that current.
     *
     * @return the window
     * @throws IllegalStateException if there is no display, or no driver for OpenGL 3.3
     */
    public static Window hidden() {
        return create("Isomarch", 1, 1, false);
    }

    private static Window create(String title, int width, int height, boolean visible) {
        if (width <= 0 || height <= 0) {
            throw new IllegalArgumentException(
                    "width and height must be positive, but are " + width + " and " + height);
        }
        if (!startGlfw()) {
            throw new IllegalStateException("There is no display to open a window on" + lastError());
        }
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        // macOS gives no other kind of core context.
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
        long handle = glfwCreateWindow(width, height, title, NULL, NULL);
        if (handle == NULL) {
            throw new IllegalStateException("No OpenGL 3.3 driver" + lastError() + ". Install your graphics card's"
                    + " driver, or Mesa: on Debian and Ubuntu, apt install libgl1 libglx-mesa0 libgl1-mesa-dri");
        }
        Window window = new Window(handle);
        window.makeCurrent();
        glfwSwapInterval(1);
        return window;
    }

    private static String lastError() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer description = stack.callocPointer(1);
            glfwGetError(description);
            return description.get(0) == NULL ? "" : " (GLFW: " + MemoryUtil.memUTF8(description.get(0)) + ")";
        }
    }

    /** Makes this window's context the current one again, after another has been. */
    public void makeCurrent() {
        glfwMakeContextCurrent(handle());
        GL.createCapabilities();
    }

    /** Takes in what the user has done since the last call. Call it once a frame, before reading {@link #input()}. */
    public void pollEvents() {
        handle();
        input.startFrame();
        glfwPollEvents();
    }

    /** {@return the keyboard and mouse, as of the last poll} */
    public Input input() {
        return input;
    }

    /** Shows the frame that has been drawn. */
    public void swap() {
        glfwSwapBuffers(handle());
    }

    /** {@return whether the user, or {@link #requestClose()}, has asked the window to close} */
    public boolean shouldClose() {
        return glfwWindowShouldClose(handle());
    }

    /** Does what the window's close button does. */
    public void requestClose() {
        glfwSetWindowShouldClose(handle(), true);
    }

    /** {@return the width in pixels, which is 0 on some systems while the window is minimised} */
    public int framebufferWidth() {
        glfwGetFramebufferSize(handle(), width, height);
        return width[0];
    }

    /** {@return the height in pixels, which is 0 on some systems while the window is minimised} */
    public int framebufferHeight() {
        glfwGetFramebufferSize(handle(), width, height);
        return height[0];
    }

    /** {@return the width in screen units, which are the cursor's; a dense display has several pixels to each} */
    public int width() {
        glfwGetWindowSize(handle(), width, height);
        return width[0];
    }

    /** {@return the height in screen units, which are the cursor's} */
    public int height() {
        glfwGetWindowSize(handle(), width, height);
        return height[0];
    }

    /**
     * Changes the title.
     *
     * @param title the text in the title bar
     */
    public void title(String title) {
        glfwSetWindowTitle(handle(), title);
    }

    /** {@return whether the window fills a monitor} */
    public boolean isFullScreen() {
        return glfwGetWindowMonitor(handle()) != NULL;
    }

    /**
     * Fills the primary monitor, or goes back to the earlier place and size.
     *
     * @throws IllegalStateException if no monitor is connected
     */
    public void toggleFullScreen() {
        if (isFullScreen()) {
            glfwSetWindowMonitor(
                    handle, NULL, windowedX[0], windowedY[0], windowedWidth[0], windowedHeight[0], GLFW_DONT_CARE);
            return;
        }
        long monitor = glfwGetPrimaryMonitor();
        GLFWVidMode mode = monitor == NULL ? null : glfwGetVideoMode(monitor);
        if (mode == null) {
            throw new IllegalStateException("There is no monitor to fill");
        }
        glfwGetWindowPos(handle, windowedX, windowedY);
        glfwGetWindowSize(handle, windowedWidth, windowedHeight);
        glfwSetWindowMonitor(handle, monitor, 0, 0, mode.width(), mode.height(), mode.refreshRate());
    }

    /** Destroys the window and its context. Closing twice does nothing. */
    @Override
    public void close() {
        if (handle == NULL) {
            return;
        }
        if (glfwGetCurrentContext() == handle) {
            GL.setCapabilities(null);
        }
        Callbacks.glfwFreeCallbacks(handle);
        glfwDestroyWindow(handle);
        handle = NULL;
    }

    /** GLFW would crash the JVM on a destroyed window. */
    private long handle() {
        if (handle == NULL) {
            throw new IllegalStateException("The window is closed");
        }
        return handle;
    }
}
