package io.isomarch.gl;

import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.pass.RenderSettings;
import io.isomarch.scene.Light;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The host's shadow maps of lights other than the sun. The passes read its list through the settings. */
final class LampMaps {
    private final List<Entry> entries = new ArrayList<>();

    private record Entry(Light lamp, ShadowMap given) implements RenderSettings.LampMap {
        @Override
        public ShadowMapBinding map() {
            return given.binding();
        }
    }

    LampMaps(RenderSettings settings) {
        settings.lampMaps = entries;
    }

    @Nullable
    ShadowMap get(Light lamp) {
        // By index, since a host may call it every frame, and a frame makes no garbage.
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).lamp().equals(lamp)) {
                return entries.get(i).given();
            }
        }
        return null;
    }

    void set(Light lamp, @Nullable ShadowMap map) {
        if (Objects.equals(map, get(lamp))) {
            return;
        }
        if (map != null && slotsTaken(lamp, map.binding().isCube()) == ShadowMapBinding.LAMP_SLOTS) {
            throw new IllegalArgumentException("map would pass the limit of " + ShadowMapBinding.LAMP_SLOTS
                    + " of its sort for lamps: take another lamp's away, or use a shadowHook");
        }
        if (map == null) {
            entries.removeIf(entry -> entry.lamp().equals(lamp));
        } else if (get(lamp) == null) {
            entries.add(new Entry(lamp, map));
        } else {
            entries.replaceAll(entry -> entry.lamp().equals(lamp) ? new Entry(lamp, map) : entry);
        }
    }

    private long slotsTaken(Light except, boolean cube) {
        return entries.stream()
                .filter(other -> !other.lamp().equals(except) && other.map().isCube() == cube)
                .count();
    }
}
