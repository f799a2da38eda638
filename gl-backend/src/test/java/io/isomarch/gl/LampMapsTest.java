package io.isomarch.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.isomarch.gl.pass.RenderSettings;
import io.isomarch.scene.Light;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LampMapsTest {
    @Test
    void fourLampsCanHaveEachSortOfMap() {
        RenderSettings settings = new RenderSettings();
        LampMaps maps = new LampMaps(settings);
        List<Light> lamps =
                IntStream.range(0, 6).mapToObj(i -> Light.point(i, 0, 0)).toList();
        lamps.subList(0, 4).forEach(lamp -> maps.set(lamp, ShadowMap.of(1)));
        maps.set(lamps.get(0), ShadowMap.of(2));
        maps.set(lamps.get(4), ShadowMap.ofCube(3));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> maps.set(lamps.get(5), ShadowMap.of(4)))
                .withMessageContaining("limit of 4");
        assertThat(maps.get(lamps.get(5))).isNull();

        maps.set(lamps.get(1), null);
        maps.set(lamps.get(5), ShadowMap.of(4));
        assertThat(settings.lampMaps)
                .extracting(binding -> binding.map().texture())
                .containsExactly(2, 1, 1, 3, 4);
    }
}
