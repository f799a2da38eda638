package io.isomarch.examples.hosts.lwjgl;

import io.isomarch.gl.Renderer;
import io.isomarch.gl.ShadowMap;

/** Forward-lit meshes and a shadow map, with shadows that fall both ways. */
public final class ForwardGame extends Game {
    private final Shader lit = new Shader("mesh.vert", "sunlight", "forward.frag");

    private final Renderer renderer = Renderer.create(scene)
            .depthBias(0.01, 1)
            .shadowMap(ShadowMap.of(sunDepth.depthTexture()).light(sunView, sunProjection));

    @Override
    void drawFrame() {
        sunDepth.bindAndClear();
        meshes.draw(depthOnly, sunView, sunProjection);
        renderer.drawDepth(sunView, sunProjection); // its shadow falls on the meshes

        bindAndClearWindow();
        meshes.draw(sunlit(lit), view, projection);
        renderer.draw(view, projection); // theirs falls on it
    }

    public static void main(String[] args) {
        run("Isomarch in a forward renderer", args, ForwardGame::new);
    }
}
