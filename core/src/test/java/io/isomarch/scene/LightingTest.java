package io.isomarch.scene;

import static org.assertj.core.api.Assertions.*;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class LightingTest {
    private final Lighting lighting = new Lighting();

    private static void assertRefused(String name, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(name);
    }

    @Test
    void scenesDoNotShareTheirFirstLighting() {
        Scene.of().lighting().shadowReach(9);
        assertThat(Scene.of().lighting().shadowReach()).isInfinite();
    }

    @Test
    void aBadArgumentIsNamedAndChangesNothing() {
        Light lamp = Light.point(1, 2, 3);
        assertRefused("position z", () -> lamp.position(4, 5, Double.NaN));
        assertRefused("direction", () -> lamp.direction(0, 0, 0));
        assertRefused("innerAngle", () -> lamp.cone(1, 0.5));
        assertRefused("intensity", () -> lamp.color(0x123456, -1));
        assertRefused("blue", () -> lamp.color().setLinear(0, 0, Double.POSITIVE_INFINITY));
        assertRefused("range", () -> lamp.range(0));
        assertRefused("radius", () -> lighting.sun().radius(0.6));
        assertRefused("groundHex", () -> lighting.sky().colors(0, 0, -1, 1));
        assertRefused("density", () -> lighting.fog().exponential(-1));
        assertRefused("width", () -> lighting.glow().width(Double.NaN));
        assertThatIllegalStateException()
                .isThrownBy(() -> lighting.sun().position(0, 0, 0))
                .withMessageContaining("sun");

        assertThat(lamp.position()).isEqualTo(new Vector3d(1, 2, 3));
        assertThat(lamp.outerAngle()).isEqualTo(Math.PI);
        assertThat(lamp.color().red()).isEqualTo(1);
        assertThat(lighting.sky().zenith().red()).isEqualTo(0.22);
        assertThat(lighting.fog().falloff()).isEqualTo(Fog.Falloff.NONE);
    }

    @Test
    void holdsEachLightOnceAndUpToTheLimit() {
        Light first = lighting.add(Light.point(0, 0, 0));
        assertRefused("already", () -> lighting.add(first));
        assertRefused("not one", () -> lighting.remove(Light.point(0, 0, 0)));
        while (lighting.lights().size() < Lighting.MAX_LIGHTS) {
            lighting.add(Light.sun(0, 1, 0));
        }
        assertRefused("limit of 64", () -> lighting.add(Light.sun(0, 1, 0)));
    }
}
