package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.examples.hosts.Screenshot;
import io.isomarch.examples.hosts.Stage;
import io.isomarch.gl.Camera;
import io.isomarch.gl.FlightController;
import io.isomarch.gl.window.Input;
import io.isomarch.gl.window.Window;
import io.isomarch.scene.Scene;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Matrix4f;

/** What all the games share: a window, a scene among meshes, and a camera that W, A, S, D and a drag move. */
abstract class Host {
    private static final double SPEED = 4;
    private static final double RADIANS_PER_DRAG_UNIT = 0.003;

    /** The window's framebuffer, or whichever stands in for it when the game is made. */
    private final int window = glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING);

    final Camera camera = new Camera().fieldOfView(Math.toRadians(Stage.FIELD_OF_VIEW_DEGREES));
    private final FlightController flight = new FlightController(camera);
    final Matrix4f view = new Matrix4f();
    final Matrix4f projection = new Matrix4f();
    final Scene scene;
    final Meshes meshes;
    final Shader depthOnly = new Shader("mesh.vert", "depth.frag");
    int width;
    int height;

    Host(Scene scene, List<Prop> props) {
        this.scene = scene;
        meshes = new Meshes(props);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glClearColor(0.55f, 0.65f, 0.8f, 1);
    }

    abstract void drawFrame();

    /** The game's GL objects go with the window's context. */
    static void run(String title, String[] args, Supplier<Host> maker) {
        Screenshot screenshot = new Screenshot(args);
        try (Window window = Window.open(title, Stage.WIDTH, Stage.HEIGHT)) {
            Host game = maker.get();
            while (!window.shouldClose()) {
                window.pollEvents();
                double now = glfwGetTime();
                game.steer(window.input(), now - game.scene.time());
                game.scene.time(now);
                game.beginFrame(Math.max(1, window.framebufferWidth()), Math.max(1, window.framebufferHeight()));
                game.drawFrame();
                if (screenshot.isTaken(game.width, game.height)) {
                    window.requestClose();
                }
                window.swap();
            }
        }
    }

    private void steer(Input input, double seconds) {
        double step = SPEED * seconds;
        flight.move(step * axis(input, GLFW_KEY_A, GLFW_KEY_D), 0, step * axis(input, GLFW_KEY_S, GLFW_KEY_W));
        if (input.isButtonDown(GLFW_MOUSE_BUTTON_LEFT)) {
            flight.turn(-RADIANS_PER_DRAG_UNIT * input.dragX(), -RADIANS_PER_DRAG_UNIT * input.dragY());
        }
    }

    private static int axis(Input input, int less, int more) {
        return (input.isKeyDown(more) ? 1 : 0) - (input.isKeyDown(less) ? 1 : 0);
    }

    void beginFrame(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
        camera.view(view);
        camera.projection((double) width / height, projection);
    }

    void bindAndClearWindow() {
        glBindFramebuffer(GL_FRAMEBUFFER, window);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
}
