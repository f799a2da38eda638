package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.Hook;
import io.isomarch.gl.Renderer;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The game's own lights, shadows, fog and tone curve, on meshes and shapes alike. */
public final class LightingGame extends Host {
    private final Cascades cascades = new Cascades(Terrace.TO_SUN);
    private final Shader sky = new Shader("screen.vert", "cascades", "lighting", "sky.frag");
    private final Shader lit = new Shader("mesh.vert", "cascades", "lighting", "lighting.frag");
    private final Hook hook = Hook.of(Shader.source("cascades", "lighting") + """
            out vec4 pixel;

            void writeFragment(Fragment f) {
                pixel = shaded(f.position, f.normal, f.color, f.roughness, f.metalness, f.emission);
            }
            """);
    private final Renderer renderer = Renderer.create(scene).hook(hook);

    LightingGame() {
        super(Terrace.scene(), Terrace.props());
        camera.lookAt(new Vector3f(0, 1.7f, 7.5f), new Vector3f(0, 1.4f, 0)).clip(0.5, 300);
        hook.texture("cascades", GL_TEXTURE_2D_ARRAY, cascades.texture()).uniforms(this::sendLighting);
    }

    @Override
    void drawFrame() {
        cascades.draw(view, projection, meshes, depthOnly, renderer);

        bindAndClearWindow();
        drawSky();
        lit.use().texture("cascades", 0, GL_TEXTURE_2D_ARRAY, cascades.texture());
        sendLighting(lit.id());
        meshes.draw(lit, view, projection);
        renderer.draw(view, projection);
    }

    private void drawSky() {
        sendLighting(sky.use().set("view", view).set("projection", projection).id());
        glDisable(GL_DEPTH_TEST);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glEnable(GL_DEPTH_TEST);
    }

    /** Sets the uniforms of {@code lighting.glsl} in the current program, which is the game's or the renderer's. */
    private void sendLighting(int program) {
        cascades.send(program);
        Vector3dc eye = camera.eye();
        glUniform3f(glGetUniformLocation(program, "eye"), (float) eye.x(), (float) eye.y(), (float) eye.z());
        send(program, "toSun", Terrace.TO_SUN);
        for (int i = 0; i < Terrace.LAMPS.size(); i++) {
            send(program, "lamps[" + i + "]", Terrace.LAMPS.get(i));
        }
    }

    private static void send(int program, String name, Vector3fc v) {
        glUniform3f(glGetUniformLocation(program, name), v.x(), v.y(), v.z());
    }

    public static void main(String[] args) {
        run("Isomarch under a game's own lighting", args, LightingGame::new);
    }
}
