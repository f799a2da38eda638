package io.isomarch.gl.platform;

/** The parts of LWJGL that only the runners need, and that a program may therefore lack. */
public enum LwjglModule {
    EGL("egl", "org.lwjgl.egl.EGL", "A context with no window"),
    GLFW("glfw", "org.lwjgl.glfw.GLFW", "A window"),
    STB("stb", "org.lwjgl.stb.STBImageWrite", "Writing a picture to a file");

    private final String name;
    private final String mainClass;
    private final String use;

    LwjglModule(String name, String mainClass, String use) {
        this.name = name;
        this.mainClass = mainClass;
        this.use = use;
    }

    /** Throws, and names what to add, if its classes or its natives cannot be loaded. */
    public void require() {
        try {
            // EGL has no natives of its own: what it loads is the driver, whose absence is another matter.
            Class.forName(mainClass, this != EGL, LwjglModule.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new IllegalStateException(
                    use + " needs org.lwjgl:lwjgl-" + name + (this == EGL ? "" : " and its natives")
                            + ", which could not be loaded. Add the dependency; a modular program also requires org.lwjgl."
                            + name,
                    e);
        }
    }
}
