package io.isomarch.examples.hosts.lwjgl;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.examples.hosts.Stage;
import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Xvfb;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Takes and reads a host's frames. */
final class Frames {
    private Frames() {}

    /** What the host's command writes, in a real window. */
    static Picture inAWindow(Class<? extends Host> host, Path folder) throws IOException {
        Path file = folder.resolve("frame.png");
        ChildJvm.Result result = Xvfb.run(host, file.toString());
        assertThat(result.exitCode()).as(result.output()).isZero();
        BufferedImage image = ImageIO.read(file.toFile());
        ByteBuffer rgba = ByteBuffer.allocate(4 * Stage.WIDTH * Stage.HEIGHT);
        for (int argb : image.getRGB(0, 0, Stage.WIDTH, Stage.HEIGHT, null, 0, Stage.WIDTH)) {
            rgba.putInt(Integer.rotateLeft(argb, 8));
        }
        return Picture.of(Stage.WIDTH, Stage.HEIGHT, rgba.array());
    }

    /** The pixel that shows a point of the world, as 0xAARRGGBB. */
    static int at(Picture frame, Matrix4fc toClip, Vector3fc point) {
        Vector3f p = toClip.transformProject(point, new Vector3f());
        return frame.argb((int) ((1 + p.x) / 2 * frame.width()), (int) ((1 - p.y) / 2 * frame.height()));
    }

    /** The greatest difference in red, green or blue. */
    static int difference(int a, int b) {
        int most = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            most = Math.max(most, Math.abs((a >> shift & 0xff) - (b >> shift & 0xff)));
        }
        return most;
    }
}
