package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.HAS_CUBE_MAPS;
import static io.isomarch.gl.program.ProgramKey.Option.HAS_LAMP_MAPS;
import static io.isomarch.gl.program.ProgramKey.Option.HAS_SHADOW_MAP;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.scene.Light;
import java.util.List;

/** Binds the host's shadow maps for {@code host-shadow.glsl}. */
final class HostShadowMaps {
    private static final String[] FLAT = ShadowMapBinding.names("shadowMap%d");
    private static final String[] CUBES = ShadowMapBinding.names("cubeMap%d");

    private final DrawContext draw;

    /** For depth that grows away from the light, and for reversed depth. */
    private final int[] samplers = {DrawContext.sampler(GL_LINEAR, GL_LEQUAL), DrawContext.sampler(GL_LINEAR, GL_GEQUAL)
    };

    private final int[] served = new int[ShadowMapBinding.LAMP_SLOTS];

    HostShadowMaps(DrawContext draw) {
        this.draw = draw;
    }

    int options() {
        int options = HAS_SHADOW_MAP.when(draw.settings.shadowMap != null);
        List<? extends RenderSettings.LampMap> maps = draw.settings.lampMaps;
        for (int i = 0; i < maps.size(); i++) {
            options |= (maps.get(i).map().isCube() ? HAS_CUBE_MAPS : HAS_LAMP_MAPS).when(true);
        }
        return options;
    }

    void send(Program program, ProgramKey key) {
        ShadowMapBinding sun = draw.settings.shadowMap;
        if (sun != null && key.has(HAS_SHADOW_MAP)) {
            program.set(
                    FLAT[0], bind(program, sun, 0, draw.plan.scene().lighting().sun()));
        }
        if (key.has(HAS_LAMP_MAPS)) {
            sendLamps(program, false);
        }
        if (key.has(HAS_CUBE_MAPS)) {
            sendLamps(program, true);
        }
    }

    /** A slot with no map reads the last one's unit, and serves no light. */
    private void sendLamps(Program program, boolean cubes) {
        List<? extends RenderSettings.LampMap> maps = draw.settings.lampMaps;
        int next = 0;
        int unit = 0;
        for (int i = 0; i < served.length; i++) {
            int slot = cubes ? i : i + 1;
            while (next < maps.size() && maps.get(next).map().isCube() != cubes) {
                next++;
            }
            served[i] = -1;
            if (next < maps.size()) {
                RenderSettings.LampMap each = maps.get(next++);
                unit = bind(program, each.map(), slot, each.lamp());
                int index = draw.plan.scene().lighting().lights().indexOf(each.lamp());
                served[i] = index < 0 ? -1 : index + 1;
            }
            program.set((cubes ? CUBES : FLAT)[slot], unit);
        }
        glUniform4iv(program.location(cubes ? "lightsOfCubes" : "lightsOfMaps"), served);
    }

    private int bind(Program program, ShadowMapBinding map, int slot, Light light) {
        DrawContext.requireTexture("the shadow map", map.texture());
        boolean reversed = map.isReversed(light.direction());
        int unit = draw.units.bind(
                draw.units.allot(1),
                map.isCube() ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                map.texture(),
                samplers[reversed ? 1 : 0]);
        map.send(program, slot, draw.target, draw.rays, reversed);
        return unit;
    }

    void delete() {
        glDeleteSamplers(samplers);
    }
}
