package io.isomarch.gl.headless;

import static org.assertj.core.api.Assertions.*;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PictureTest {
    private final byte[] bytes = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1};
    private final Picture picture = Picture.of(2, 2, bytes);

    @Test
    @DisabledOnOs(value = OS.MAC, disabledReason = "AWT hangs in a JVM that was started for GLFW")
    void anotherDecoderReadsThePng(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("new/picture.png");
        picture.writePng(file);
        BufferedImage image = ImageIO.read(file.toFile());
        assertThat(image.getRGB(0, 0, 2, 2, null, 0, 2))
                .containsExactly(0x04010203, 0x08050607, 0x0c090a0b, 0xff0d0e0f);
    }

    @Test
    void aFailedWriteNamesTheFile(@TempDir Path folder) {
        assertThatIOException().isThrownBy(() -> picture.writePng(folder)).withMessageContaining(folder.toString());
    }

    @Test
    void isImmutable() {
        bytes[4] = 99;
        picture.rgba()[5] = 99;
        assertThat(picture.argb(1, 0)).isEqualTo(0x08050607);
    }

    @Test
    void refusesSizesThatDoNotFit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Picture.of(3, 2, bytes))
                .withMessageContaining("24 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Picture.of(-2, -2, bytes))
                .withMessageContaining("width");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> picture.argb(2, 0))
                .withMessageContaining("are 2 and 0");
    }
}
