package io.isomarch.examples.game;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.opengl.GL11C.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import io.isomarch.gl.Camera;
import io.isomarch.gl.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.opengl.GL;

/**
 * Walk and jump in an endless landscape of clay, roll balls, dig, build, and cut an overhang loose. The game owns the window
 * and the frame, and Isomarch draws into it.
 *
 * <pre>mvn -q -Pdemo package -Dmain=io.isomarch.examples.game.IslandGame</pre>
 */
public final class IslandGame implements AutoCloseable {
    static final String TITLE =
            "W A S D walk, Space jump, left click dig or kick, right click build, Z undo, B ball, F5 save, F9 load";

    private static final Path SAVED = Path.of("island.isomarch");

    private static final double TICK = 1.0 / 60;
    /** After a longer frame the game slows down, rather than fall ever further behind. */
    private static final double LONGEST_FRAME = 0.25;

    final World world = new World();
    final Renderer renderer;

    private final long window;
    private final Matrix4f view = new Matrix4f();
    private final Matrix4f projection = new Matrix4f();
    private final int[] width = new int[1];
    private final int[] height = new int[1];
    private double owed;
    private boolean jump;

    IslandGame(int windowWidth, int windowHeight) {
        if (!glfwInit()) {
            throw new IllegalStateException("The game needs a display");
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        window = glfwCreateWindow(windowWidth, windowHeight, TITLE, NULL, NULL);
        if (window == NULL) {
            throw new IllegalStateException("The game needs an OpenGL 3.3 driver");
        }
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        GL.createCapabilities();
        renderer = Renderer.create(world.scene);
        renderer.prepare(world.laterKinds());
        glfwSetKeyCallback(window, (source, key, scancode, action, modifiers) -> onKey(key, action));
        glfwSetMouseButtonCallback(window, (source, button, action, modifiers) -> onButton(button, action));
    }

    public static void main(String[] args) {
        try (IslandGame game = new IslandGame(960, 540)) {
            for (double last = glfwGetTime(); game.isRunning(); glfwSwapBuffers(game.window)) {
                double now = glfwGetTime();
                game.update(now - last);
                game.draw();
                last = now;
            }
        }
    }

    boolean isRunning() {
        return !glfwWindowShouldClose(window);
    }

    private void onKey(int key, int action) {
        if (action != GLFW_PRESS) {
            return;
        }
        switch (key) {
            case GLFW_KEY_SPACE -> jump = true;
            case GLFW_KEY_B -> aim(world::dropBall);
            case GLFW_KEY_Z -> world.undo();
            case GLFW_KEY_F5, GLFW_KEY_F9 -> saveOrLoad(key == GLFW_KEY_F5);
            case GLFW_KEY_ESCAPE -> glfwSetWindowShouldClose(window, true);
            default -> {}
        }
    }

    private void saveOrLoad(boolean saves) {
        try {
            if (saves) {
                world.save(SAVED);
            } else {
                world.load(SAVED);
            }
            glfwSetWindowTitle(window, TITLE);
        } catch (IOException e) {
            glfwSetWindowTitle(window, "Could not " + (saves ? "save: " : "load: ") + e);
        }
    }

    private void onButton(int button, int action) {
        if (action == GLFW_PRESS) {
            aim(button == GLFW_MOUSE_BUTTON_LEFT ? world::strike : world::build);
        }
    }

    /** Hands the ray under the cursor to an action. */
    private void aim(BiConsumer<Vector3dc, Vector3dc> action) {
        double[] x = new double[1];
        double[] y = new double[1];
        glfwGetCursorPos(window, x, y);
        glfwGetWindowSize(window, width, height);
        Vector3d origin = new Vector3d();
        Vector3d direction = new Vector3d();
        world.player.camera.ray(x[0], y[0], width[0], height[0], origin, direction);
        action.accept(origin, direction);
    }

    void update(double seconds) {
        glfwPollEvents();
        for (owed += Math.min(seconds, LONGEST_FRAME); owed >= TICK; owed -= TICK) {
            world.step(TICK, axis(GLFW_KEY_W, GLFW_KEY_S), axis(GLFW_KEY_A, GLFW_KEY_D), jump);
            jump = false;
        }
    }

    private int axis(int positive, int negative) {
        return glfwGetKey(window, positive) - glfwGetKey(window, negative);
    }

    void draw() {
        glfwGetFramebufferSize(window, width, height);
        if (width[0] == 0 || height[0] == 0) {
            return;
        }
        glViewport(0, 0, width[0], height[0]);
        glClearColor(0.6f, 0.75f, 0.9f, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        Camera camera = world.player.camera;
        renderer.draw(camera.view(view), camera.projection((double) width[0] / height[0], projection));
    }

    @Override
    public void close() {
        renderer.close();
        Callbacks.glfwFreeCallbacks(window);
        glfwTerminate();
    }
}
