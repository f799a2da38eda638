package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.Hook;
import io.isomarch.gl.Renderer;
import org.joml.Vector3f;

/** Cascaded shadow maps, which meshes and shapes both draw into, and both read by one lookup. */
public final class CascadeGame extends Host {
    final Cascades cascades = new Cascades(Avenue.TO_SUN);
    private final Shader lit = new Shader("mesh.vert", "cascades", "cascaded.frag");
    private final Renderer renderer = Renderer.create(scene)
            .shadowHook(Hook.of(Shader.source("cascades"))
                    .texture("cascades", GL_TEXTURE_2D_ARRAY, cascades.texture())
                    .uniforms(cascades::send));

    CascadeGame() {
        super(Avenue.scene(), Avenue.props());
        camera.lookAt(new Vector3f(0, 3, 6), new Vector3f(0, 2, -4)).clip(0.5, 500);
        scene.lighting().sun().castsShadows(false); // the cascades have the shapes' shadows already
    }

    @Override
    void drawFrame() {
        cascades.draw(view, projection, meshes, depthOnly, renderer);
        drawView();
    }

    void drawView() {
        bindAndClearWindow();
        lit.use().set("toSun", Avenue.TO_SUN).texture("cascades", 0, GL_TEXTURE_2D_ARRAY, cascades.texture());
        cascades.send(lit.id());
        meshes.draw(lit, view, projection);
        renderer.draw(view, projection);
    }

    public static void main(String[] args) {
        run("Isomarch in cascaded shadow maps", args, CascadeGame::new);
    }
}
