package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.examples.hosts.Stage;
import io.isomarch.gl.Hook;
import io.isomarch.gl.Renderer;

/** The library fills the game's G-buffer, and the game lights meshes and shapes alike. */
public final class DeferredGame extends Game {
    private final Shader unlit = new Shader("mesh.vert", "gbuffer.frag");
    private final Shader lighting = new Shader("screen.vert", "sunlight", "deferred.frag");
    private Framebuffer gBuffer = new Framebuffer(Stage.WIDTH, Stage.HEIGHT, 2);

    private final Renderer renderer = Renderer.create(scene).hook(Hook.of("""
            layout(location = 0) out vec4 albedo;
            layout(location = 1) out vec4 normal;

            void writeFragment(Fragment f) {
                albedo = vec4(f.color, 1.0);
                normal = vec4(f.normal, 0.0);
            }
            """));

    @Override
    void drawFrame() {
        sunDepth.bindAndClear();
        meshes.draw(depthOnly, sunView, sunProjection);
        renderer.drawDepth(sunView, sunProjection);

        gBuffer = gBuffer.resized(width, height);
        gBuffer.bindAndClear();
        meshes.draw(unlit, view, projection);
        renderer.hostDepth(gBuffer.depthTexture()).draw(view, projection);

        light();
    }

    private void light() {
        bindAndClearWindow();
        sunlit(lighting)
                .set("view", view)
                .set("projection", projection)
                .texture("albedos", 1, gBuffer.colorTexture(0))
                .texture("normals", 2, gBuffer.colorTexture(1))
                .texture("depths", 3, gBuffer.depthTexture());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    public static void main(String[] args) {
        run("Isomarch in a deferred renderer", args, DeferredGame::new);
    }
}
