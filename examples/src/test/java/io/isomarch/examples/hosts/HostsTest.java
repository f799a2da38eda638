package io.isomarch.examples.hosts;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.examples.hosts.gdx.GdxGame;
import io.isomarch.examples.hosts.jme.JmeGame;
import io.isomarch.examples.hosts.lwjgl.DeferredGame;
import io.isomarch.examples.hosts.lwjgl.ForwardGame;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Xvfb;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each host in a real window, and looks at the pixels of chosen points of the stage. */
class HostsTest {
    private static final Matrix4f TO_CLIP = new Matrix4f()
            .perspective(
                    (float) Math.toRadians(Stage.FIELD_OF_VIEW_DEGREES),
                    (float) Stage.WIDTH / Stage.HEIGHT,
                    Stage.NEAR,
                    Stage.FAR)
            .lookAt(Stage.EYE, Stage.TARGET, new Vector3f(0, 1, 0));

    @TempDir
    Path folder;

    private BufferedImage frame;

    @ParameterizedTest
    @ValueSource(classes = {ForwardGame.class, DeferredGame.class})
    void shapesAndMeshesCutThroughAndShadeEachOther(Class<?> host) throws IOException {
        shapesAndMeshesCutThroughEachOther(host);
        assertThat(at(2, 0, -0.4).getGreen())
                .as("the ball's shadow on the mesh floor")
                .isLessThan(at(2, 0, 2).getGreen() - 50);
        assertThat(at(-3, 0.2, 0).getGreen())
                .as("the mesh cube's shadow on the slab")
                .isLessThan(at(-3, 0.2, 0.8).getGreen() - 50);
    }

    @ParameterizedTest
    @ValueSource(classes = {GdxGame.class, JmeGame.class})
    void shapesAndMeshesCutThroughEachOther(Class<?> host) throws IOException {
        Path file = folder.resolve("frame.png");
        ChildJvm.Result result = Xvfb.run(host, file.toString());
        assertThat(result.exitCode()).as(result.output()).isZero();
        assertThat(file).as(result.output()).exists();
        frame = ImageIO.read(file.toFile());

        // The bar's front face, at z = 0.72, enters the ball at x = ±0.694. A pixel there is 0.011 wide.
        for (int side : new int[] {-1, 1}) {
            Color inside = at(side * 0.66, 1, 0.72);
            Color outside = at(side * 0.73, 1, 0.72);
            assertThat(inside.getGreen()).as("the ball hides the bar").isGreaterThan(inside.getRed() + 15);
            assertThat(outside.getRed()).as("the bar hides the ball").isGreaterThan(outside.getGreen() + 15);
        }
        Color floor = at(-3, 0, 1.2);
        assertThat(floor.getGreen()).as("the floor hides the slab's lower half").isCloseTo(floor.getRed(), within(8));
        // The lit slab is 0x3fa34d under about as much light as white: encoded twice it would pass 200, and never 110.
        assertThat(at(-3, 0.2, 0.8).getGreen()).isBetween(135, 185);
    }

    private Color at(double x, double y, double z) {
        Vector3f p = TO_CLIP.transformProject(new Vector3f((float) x, (float) y, (float) z));
        return new Color(frame.getRGB((int) ((1 + p.x) / 2 * Stage.WIDTH), (int) ((1 - p.y) / 2 * Stage.HEIGHT)));
    }
}
