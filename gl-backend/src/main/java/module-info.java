/** Draws Isomarch scenes with OpenGL. Only the window and headless runners need GLFW, EGL and stb. */
module io.isomarch.gl {
    requires transitive io.isomarch.core;
    requires transitive org.joml;
    requires org.lwjgl;
    requires org.lwjgl.opengl;
    requires static transitive org.jspecify;
    requires static org.lwjgl.egl;
    requires static org.lwjgl.glfw;
    requires static org.lwjgl.stb;

    exports io.isomarch.gl;
    exports io.isomarch.gl.headless;
    exports io.isomarch.gl.window;
}
