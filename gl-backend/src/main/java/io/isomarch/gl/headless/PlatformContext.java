package io.isomarch.gl.headless;

/** One operating system's way to a context with nothing on the display. */
interface PlatformContext {
    void makeCurrent();

    void destroy();

    /** Makes the context current that was current before this one was created. */
    void restorePrevious();
}
