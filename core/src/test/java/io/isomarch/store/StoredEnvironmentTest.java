package io.isomarch.store;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.isomarch.scene.Environment;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.EnvironmentMap;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StoredEnvironmentTest {
    private static Environment noisy(int seed) {
        Random random = new Random(seed);
        float[] rgb = new float[3 * 64 * 32];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = (float) Math.exp(random.nextGaussian());
        }
        return Environment.of(64, 32, rgb);
    }

    private static int[] pixelsOf(Scene scene) {
        return ((EnvironmentMap) scene.lighting().sky().environment()).words();
    }

    @Test
    void itIsSentOnceAndALateJoinerGetsItToo() {
        Scene scene = Scene.of(sphere(1));
        SceneSender sender = SceneSender.of(scene);
        SceneReceiver receiver = new SceneReceiver();
        for (int seed = 0; seed < 3; seed++) {
            scene.lighting().sky().environment(noisy(seed));
            receiver.apply(sender.changes());
            Environment received = receiver.scene().lighting().sky().environment();
            scene.lighting().sky().environmentRotation(1 + seed);
            byte[] turned = sender.changes();
            receiver.apply(turned);
            assertThat(turned.length).isLessThan(600);
            assertThat(receiver.scene().lighting().sky().environment()).isSameAs(received);
            assertThat(receiver.scene().lighting().sky().environmentRotation()).isEqualTo(1 + seed);
            assertThat(pixelsOf(receiver.scene())).isEqualTo(pixelsOf(scene));
        }
        SceneReceiver late = new SceneReceiver();
        late.apply(sender.whole());
        scene.lighting().exposure(2);
        late.apply(sender.changes());
        assertThat(pixelsOf(late.scene())).isEqualTo(pixelsOf(scene));

        scene.lighting().sky().environment(null);
        late.apply(sender.changes());
        assertThat(late.scene().lighting().sky().environment()).isNull();
    }

    @Test
    void badPixelsAreRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Environment.of(2, 1, new float[5]))
                .withMessageContaining("three numbers");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Environment.of(1, 1, new float[] {0, Float.NaN, 0}))
                .withMessageContaining("rgb");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Environment.of(8192, 4096, new float[0]))
                .withMessageContaining("height");
    }
}
