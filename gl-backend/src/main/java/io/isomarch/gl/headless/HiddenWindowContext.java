package io.isomarch.gl.headless;

import io.isomarch.gl.platform.Glfw;
import org.lwjgl.glfw.GLFW;

/** Windows and macOS have no EGL, and give a context only with a window. */
final class HiddenWindowContext implements PlatformContext {
    private final long previous = Glfw.hasDisplay() ? GLFW.glfwGetCurrentContext() : 0;
    private final long window = Glfw.createWindow("Isomarch", 1, 1, false);

    @Override
    public void makeCurrent() {
        Glfw.makeCurrent(window);
    }

    @Override
    public void destroy() {
        Glfw.destroy(window);
    }

    @Override
    public void restorePrevious() {
        if (previous != 0) {
            Glfw.makeCurrent(previous);
        }
    }
}
