package io.isomarch.gl.window;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import io.isomarch.gl.platform.Glfw;
import org.lwjgl.glfw.GLFWVidMode;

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
        return Glfw.hasDisplay();
    }

    /**
     * {@return a new window, whose context is made current} Swaps wait for the display's refresh.
     *
     * @param title the text in its title bar
     * @param width its width in screen units
     * @param height its height in screen units
     * @throws IllegalStateException if there is no display, or no driver for OpenGL 3.3
     */
    public static Window open(String title, int width, int height) {
        if (width <= 0 || height <= 0) {
            throw new IllegalArgumentException(
                    "width and height must be positive, but are " + width + " and " + height);
        }
        return new Window(Glfw.createWindow(title, width, height, true));
    }

    /** Makes this window's context the current one again, after another has been. */
    public void makeCurrent() {
        Glfw.makeCurrent(handle());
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
        if (handle != NULL) {
            Glfw.destroy(handle);
            handle = NULL;
        }
    }

    /** GLFW would crash the JVM on a destroyed window. */
    private long handle() {
        if (handle == NULL) {
            throw new IllegalStateException("The window is closed");
        }
        return handle;
    }
}
