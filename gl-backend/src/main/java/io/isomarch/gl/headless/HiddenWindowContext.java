package io.isomarch.gl.headless;

import io.isomarch.gl.window.Window;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.opengl.GL;

/** Windows and macOS have no EGL, and give a context only with a window. */
final class HiddenWindowContext implements PlatformContext {
    private final long earlier = Window.hasDisplay() ? GLFW.glfwGetCurrentContext() : 0;
    private final Window window = Window.hidden();

    @Override
    public void makeCurrent() {
        window.makeCurrent();
    }

    @Override
    public void destroy() {
        window.close();
    }

    @Override
    public void goBack() {
        if (earlier != 0) {
            GLFW.glfwMakeContextCurrent(earlier);
            GL.createCapabilities();
        }
    }
}
