package io.isomarch.examples.hosts.lwjgl;

import io.isomarch.examples.hosts.Stage;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** What the forward and the deferred game share: the stage, and a sun with one shadow map. */
abstract class Game extends Host {
    private static final int SHADOW_MAP_SIZE = 512;

    final Matrix4f sunView =
            new Matrix4f().lookAt(Stage.TO_SUN.mul(10, new Vector3f()), new Vector3f(), new Vector3f(0, 1, 0));
    final Matrix4f sunProjection = new Matrix4f().ortho(-4, 4, -5, 4, 1, 20);
    final Framebuffer sunDepth = new Framebuffer(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, 0);

    Game() {
        super(
                Stage.scene(),
                Stage.CRATES.stream()
                        .map(crate -> new Prop(false, crate.centre(), crate.halfSize(), Finish.matte(crate.color())))
                        .toList());
        camera.lookAt(Stage.EYE, Stage.TARGET).clip(Stage.NEAR, Stage.FAR);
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
