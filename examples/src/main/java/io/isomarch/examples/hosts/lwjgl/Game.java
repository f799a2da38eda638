package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.glfw.GLFW.glfwGetTime;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.examples.hosts.Screenshot;
import io.isomarch.examples.hosts.Stage;
import io.isomarch.gl.window.Window;
import io.isomarch.scene.Scene;
import java.util.function.Supplier;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** What the two games share: a window, a camera, a sun with a shadow map, and meshes. */
abstract class Game {
    private static final int SHADOW_MAP_SIZE = 512;

    final Matrix4f view = new Matrix4f().lookAt(Stage.EYE, Stage.TARGET, new Vector3f(0, 1, 0));
    final Matrix4f projection = new Matrix4f();
    final Matrix4f sunView =
            new Matrix4f().lookAt(Stage.TO_SUN.mul(10, new Vector3f()), new Vector3f(), new Vector3f(0, 1, 0));
    final Matrix4f sunProjection = new Matrix4f().ortho(-4, 4, -5, 4, 1, 20);
    final Scene scene = Stage.scene();
    final Meshes meshes = new Meshes();
    final Framebuffer sunDepth = new Framebuffer(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, 0);
    final Shader depthOnly = new Shader("mesh.vert", "depth.frag");
    int width;
    int height;

    abstract void drawFrame();

    /** The game's GL objects go with the window's context. */
    static void run(String title, String[] args, Supplier<Game> maker) {
        Screenshot screenshot = new Screenshot(args);
        try (Window window = Window.open(title, Stage.WIDTH, Stage.HEIGHT)) {
            Game game = maker.get();
            glEnable(GL_DEPTH_TEST);
            glEnable(GL_CULL_FACE);
            glClearColor(0.55f, 0.65f, 0.8f, 1);
            while (!window.shouldClose()) {
                window.pollEvents();
                game.resize(Math.max(1, window.framebufferWidth()), Math.max(1, window.framebufferHeight()));
                game.scene.time(glfwGetTime());
                game.drawFrame();
                if (screenshot.isTaken(game.width, game.height)) {
                    window.requestClose();
                }
                window.swap();
            }
        }
    }

    private void resize(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
        float angle = (float) Math.toRadians(Stage.FIELD_OF_VIEW_DEGREES);
        projection.setPerspective(angle, (float) width / height, Stage.NEAR, Stage.FAR);
    }

    void bindAndClearWindow() {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    /** Makes a shader that includes {@code sunlight.glsl} current, and gives it the sun. */
    Shader sunlit(Shader shader) {
        return shader.use()
                .set("toSun", Stage.TO_SUN)
                .set("sunView", sunView)
                .set("sunProjection", sunProjection)
                .texture("sunDepth", 0, sunDepth.depthTexture());
    }
}
