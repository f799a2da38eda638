package io.isomarch.gl.headless;

import io.isomarch.gl.platform.LwjglModule;
import org.lwjgl.system.Platform;

/**
 * An OpenGL context, 3.3 core or newer, with nothing on the display.
 *
 * <pre>{@code
 * try (HeadlessContext context = HeadlessContext.create();
 *         Offscreen target = Offscreen.create(640, 360)) {
 *     draw();
 *     target.read().writePng(Path.of("frame.png"));
 * }
 * }</pre>
 *
 * <p>It has no default framebuffer to draw into: use an {@link Offscreen}. On Linux it comes from EGL and needs no
 * display. Elsewhere it belongs to a hidden GLFW window, so use it on the main thread, and on macOS start the JVM with
 * {@code -XstartOnFirstThread}.
 */
public final class HeadlessContext implements AutoCloseable {
    private final PlatformContext context;
    private boolean closed;

    private HeadlessContext(PlatformContext context) {
        this.context = context;
    }

    /**
     * {@return a new context, made current on this thread in place of any other}
     *
     * @throws IllegalStateException if there is no driver, or a module of LWJGL is missing; the message names what to install
     */
    public static HeadlessContext create() {
        boolean hasEgl = Platform.get() == Platform.LINUX;
        (hasEgl ? LwjglModule.EGL : LwjglModule.GLFW).require();
        PlatformContext context = hasEgl ? EglContext.create() : new HiddenWindowContext();
        try {
            context.makeCurrent();
        } catch (RuntimeException e) {
            context.destroy();
            throw e;
        }
        return new HeadlessContext(context);
    }

    /** Makes this context the current one again, after another has been. */
    public void makeCurrent() {
        if (closed) {
            throw new IllegalStateException("The context is closed");
        }
        context.makeCurrent();
    }

    void closeAndRestorePrevious() {
        close();
        context.restorePrevious();
    }

    /** Destroys the context and every GL object in it. If it was current, none is now. Closing twice does nothing. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            context.destroy();
        }
    }
}
