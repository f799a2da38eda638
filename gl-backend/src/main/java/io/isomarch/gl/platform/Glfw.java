package io.isomarch.gl.platform;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.stream.Stream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;

/** Makes and destroys GLFW windows. GLFW is never terminated, as the program may have windows of its own. */
public final class Glfw {
    private Glfw() {}

    public static boolean hasDisplay() {
        // With none of these set, Wayland's library would print an error of its own.
        boolean hopeless = Platform.get() == Platform.LINUX
                && Stream.of("DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR")
                        .allMatch(name -> System.getenv(name) == null);
        return !hopeless && start();
    }

    private static boolean start() {
        LwjglModule.GLFW.require();
        return glfwInit();
    }

    /** A window with an OpenGL 3.3 core context, which is made current. */
    public static long createWindow(String title, int width, int height, boolean visible) {
        if (!start()) {
            throw new IllegalStateException("There is no display to open a window on" + lastError());
        }
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        // macOS gives no other kind of core context.
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
        long window = glfwCreateWindow(width, height, title, NULL, NULL);
        if (window == NULL) {
            throw new IllegalStateException("No OpenGL 3.3 driver" + lastError() + ". Install your graphics card's"
                    + " driver, or Mesa: on Debian and Ubuntu, apt install libgl1 libglx-mesa0 libgl1-mesa-dri");
        }
        makeCurrent(window);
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

    public static void makeCurrent(long window) {
        glfwMakeContextCurrent(window);
        GL.createCapabilities();
    }

    public static void destroy(long window) {
        if (glfwGetCurrentContext() == window) {
            GL.setCapabilities(null);
        }
        Callbacks.glfwFreeCallbacks(window);
        glfwDestroyWindow(window);
    }
}
