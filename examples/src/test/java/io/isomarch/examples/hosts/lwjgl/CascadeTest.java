package io.isomarch.examples.hosts.lwjgl;

import static org.assertj.core.api.Assertions.*;

import java.util.Random;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CascadeTest {
    @ParameterizedTest
    @CsvSource({"0, 10", "10, 28", "28, 80"})
    void itHoldsItsSliceTightlyAndItsTexelsStayPutAsTheCameraMoves(float near, float far) {
        Cascade cascade = new Cascade(Avenue.TO_SUN, near, far);
        // At a distance of 1 the picture reaches 0.6 to each side, and 0.3 up and down.
        Matrix4f projection = new Matrix4f().frustum(-0.6f, 0.6f, -0.3f, 0.3f, 1, 500);
        cascade.fit(new Matrix4f(), projection);
        float texel = cascade.texel();
        // No sphere around the slice is narrower than its far face's diagonal, which is 1.342 times as long as far.
        assertThat(texel * Cascade.SIZE / far).isBetween(1.342f, 1.46f);

        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            Matrix4f eyeToWorld = new Matrix4f()
                    .translate(random.nextFloat(-50, 50), random.nextFloat(20), random.nextFloat(-50, 50))
                    .rotateYXZ(random.nextFloat(7), random.nextFloat(-1.5f, 1.5f), 0);
            cascade.fit(eyeToWorld.invert(new Matrix4f()), projection);
            Matrix4f toClip = cascade.sunProjection.mul(cascade.sunView, new Matrix4f());
            for (int corner = 0; corner < 8; corner++) {
                Vector3f p = new Vector3f(corner % 2 * 1.2f - 0.6f, corner / 2 % 2 * 0.6f - 0.3f, -1);
                toClip.transformPosition(eyeToWorld.transformPosition(p.mul(corner < 4 ? near : far)));
                assertThat(Math.abs(p.get(p.maxComponent()))).isLessThan(1.0001f);
            }
            assertThat(cascade.texel()).isEqualTo(texel);
            Vector3f origin = toClip.transformPosition(new Vector3f()).mul(Cascade.SIZE / 2f);
            assertThat(origin.distance(Math.round(origin.x), Math.round(origin.y), origin.z))
                    .as("from the world's origin to a texel's corner, in texels")
                    .isLessThan(0.02f);
        }
    }
}
