package io.isomarch.gl.host;

import static org.lwjgl.system.MemoryUtil.NULL;

import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11C;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Platform;

/** The check that comes before any GL call, since one that has no context aborts the JVM. */
public final class CurrentContext {
    private static final long UNKNOWN = -1;

    /** The address of the platform's function that gives the current context, or 0 if it has none. */
    private static volatile long platformQuery = UNKNOWN;

    private CurrentContext() {}

    /** Throws unless this thread has a context, and LWJGL knows of it. */
    public static GLCapabilities require() {
        GLCapabilities capabilities;
        try {
            capabilities = GL.getCapabilities();
        } catch (IllegalStateException | LinkageError e) {
            throw missing(e);
        }
        if (platformQuery == UNKNOWN && capabilities != null) {
            platformQuery = findQuery(Platform.get(), GL.getFunctionProvider());
        }
        // LWJGL keeps the capabilities of a context that has been released or destroyed.
        if (capabilities == null || !isCurrent(platformQuery)) {
            throw missing(null);
        }
        return capabilities;
    }

    /**
     * Looked up by name, since LWJGL's own wrappers differ between its versions. Linux has no one function: a context
     * may come from GLX, EGL or OSMesa.
     */
    static long findQuery(Platform platform, @Nullable FunctionProvider library) {
        String name = platform == Platform.MACOSX
                ? "CGLGetCurrentContext"
                : platform == Platform.WINDOWS ? "wglGetCurrentContext" : null;
        return name == null || library == null ? NULL : library.getFunctionAddress(name);
    }

    /** Without a platform query it calls glGetString, which only on Linux is safe with no context. */
    static boolean isCurrent(long query) {
        return (query != NULL ? JNI.callP(query) : GL11C.nglGetString(GL11C.GL_VERSION)) != NULL;
    }

    private static IllegalStateException missing(@Nullable Throwable cause) {
        return new IllegalStateException(
                "no OpenGL context is current on the thread \""
                        + Thread.currentThread().getName()
                        + "\": call this on the game's GL thread, after GL.createCapabilities(); or with no game, make"
                        + " one by HeadlessContext.create()",
                cause);
    }
}
