package io.isomarch.gl.headless;

import io.isomarch.gl.window.Window;

/** Windows and macOS have no EGL, and give a context only with a window. */
final class HiddenWindowContext implements PlatformContext {
    private final Window window = Window.hidden();

    @Override
    public void makeCurrent() {
        window.makeCurrent();
    }

    @Override
    public void destroy() {
        window.close();
    }
}
