package io.isomarch.gl.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.headless.Headless;
import io.isomarch.glsl.Export;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import io.isomarch.testing.Curves;
import java.awt.Font;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class OutlinePageTest {
    @Test
    void textAndPathsTravelWithThePage() throws IOException {
        Scene scene = Scene.of(
                Shapes2D.text("Ago", new Font(Font.SANS_SERIF, Font.BOLD, 1), 2)
                        .extrude(0.3)
                        .translate(0, 2, -1),
                Shapes.tube(Curves.sampled(60, Curves::trefoil), 0.3).translate(-2, 0, 0),
                Shapes2D.rectangle(0.3, 0.2)
                        .sweep(Curves.sampled(60, Curves::trefoil))
                        .translate(2, 0, 0));
        Chromium browser = Chromium.shared();
        browser.open(Export.webPage(scene, Playground.EYE, Playground.TARGET));
        browser.run("stillSamples = 1; redraw()");
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches(
                    "page-paths", browser.screenshot(), renderer, Pictures.camera(Playground.EYE, Playground.TARGET));
        }
        assertThat(browser.complaints()).isEmpty();
    }
}
