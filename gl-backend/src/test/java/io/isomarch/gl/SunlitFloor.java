package io.isomarch.gl;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shapes;
import org.junit.jupiter.api.BeforeEach;

/** A white floor, lit only by a sun at 45° from the side of −X. */
abstract class SunlitFloor {
    static final Material CHALK = Material.color(0xffffff).roughness(1);
    static final double COSINE = Math.sqrt(0.5);

    final Scene scene = Scene.of(Shapes.plane(0, 1, 0, 0).material(CHALK));
    final Lighting lighting = LitView.sunOnly(scene, -1, 1, 0).model(ShadingModel.BLINN_PHONG);

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }
}
