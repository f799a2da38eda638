package io.isomarch.gl;

import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.pass.RenderSettings;
import io.isomarch.scene.Light;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The host's shadow maps of lights other than the sun. It keeps a list of their bindings up to date for the passes. */
final class LampMaps {
    private final Map<Light, ShadowMap> maps = new LinkedHashMap<>();
    private final List<RenderSettings.LampMap> bindings;

    LampMaps(List<RenderSettings.LampMap> bindings) {
        this.bindings = bindings;
    }

    @Nullable
    ShadowMap get(Light lamp) {
        return maps.get(lamp);
    }

    void set(Light lamp, @Nullable ShadowMap map) {
        if (Objects.equals(map, maps.get(lamp))) {
            return;
        }
        if (map != null && slotsTaken(lamp, map.binding().isCube()) == ShadowMapBinding.LAMP_SLOTS) {
            throw new IllegalArgumentException("map would pass the limit of " + ShadowMapBinding.LAMP_SLOTS
                    + " of its sort for lamps: take another lamp's away, or use a shadowHook");
        }
        maps.compute(lamp, (key, old) -> map);
        bindings.clear();
        maps.forEach((light, its) -> bindings.add(new RenderSettings.LampMap(light, its.binding())));
    }

    private long slotsTaken(Light except, boolean cube) {
        return bindings.stream()
                .filter(other -> !other.lamp().equals(except) && other.map().isCube() == cube)
                .count();
    }
}
