package io.isomarch.gl;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.capsule;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static io.isomarch.shape.Shapes.torus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sky's shadows, transparency, bumps and lamps come out the same whether or not the kinds are split among programs. */
class ShadingRoutesTest extends Stage {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void groupsShowWhatOneProgramDoes(boolean isInside) {
        scene.add(box(9, 1, 9).translate(0, -1, 0));
        scene.add(box(1.5, 1, 4)
                .translate(0, 1, -4)
                .subtract(capsule(0, 0.5, 1, 0, 0.5, -7, 1))
                .material(Material.color(0xc0a080)
                        .bump(Patterns.noise(Patterns.position().mul(4), 1).mul(0.05))));
        scene.add(sphere(0.4).translate(-1.5, 0.6, 1));
        scene.add(torus(0.3, 0.1)
                .translate(1, 0.3, 1)
                .material(Material.color(0x40ff40).opacity(0.5)));
        scene.lighting(Lighting.daylight());
        scene.lighting().fog().exponential(0.05);
        scene.lighting().add(Light.point(0, 1, -6).range(2).color(0xff8020, 0.5));
        view.identity().lookAt(0.3, 0.4, isInside ? -4 : 4, 0, 0.8, -7, 0, 1, 0);
        take(Route.SINGLE);
        byte[] single = color();
        keep("routes-single-" + isInside);
        renderer.close();
        take(Route.GROUPS);
        byte[] split = color();
        keep("routes-groups-" + isInside);
        assertThat(Rig.differences(single, split, 6)).isLessThan(single.length / 200);
    }

    @Test
    void aLonePartOfGlassShowsWhatAnyPartDoes() {
        scene.add(plane(0, 1, 0, 0));
        scene.add(sphere(0.4)
                .repeat(Axis.X, 1, 4)
                .repeat(Axis.Z, 1, 4)
                .translate(0, 0.3, 0)
                .material(Material.color(0x80c0ff).glass(1.5)));
        take(Route.SINGLE);
        byte[] single = color();
        renderer.allowLonePath(true);
        byte[] lone = color();
        keep("routes-lone-glass");
        assertThat(renderer.tookLonePath()).isTrue();
        assertThat(Rig.differences(single, lone, 6)).isLessThan(single.length / 200);
    }
}
