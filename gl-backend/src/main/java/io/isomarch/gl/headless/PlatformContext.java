package io.isomarch.gl.headless;

/** One operating system's way to a context with nothing on the screen. */
interface PlatformContext {
    void makeCurrent();

    void destroy();

    /** Makes current whatever was before this context was created. */
    void goBack();
}
