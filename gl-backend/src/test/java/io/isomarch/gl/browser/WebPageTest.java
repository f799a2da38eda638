package io.isomarch.gl.browser;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Terms;
import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.headless.Picture;
import io.isomarch.glsl.Export;
import io.isomarch.scene.Environment;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.scene.ToneMapping;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Image;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import io.isomarch.testing.RandomShapes;
import io.isomarch.testing.Vocabulary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WebPageTest {
    private static Chromium open(String page) throws IOException {
        Chromium browser = Chromium.shared();
        browser.open(page);
        // With one ray a pixel, as the renderer has.
        browser.run("document.getElementById('controls').style.display = 'none'; stillSamples = 1; redraw()");
        return browser;
    }

    private static void slide(Chromium browser, int slider, double value) {
        browser.run("{ const slider = document.querySelectorAll('input')[" + slider + "]; slider.value = " + value
                + "; slider.dispatchEvent(new Event('input')); }");
    }

    @Test
    void itMatchesTheRendererAsItIsSlidOrbitedAndResized() throws IOException {
        Playground ground = new Playground();
        Chromium browser = open(Export.webPage(ground.scene, Playground.EYE, Playground.TARGET));
        Camera camera = Pictures.camera(Playground.EYE, Playground.TARGET);
        try (Headless renderer = Pictures.renderer(ground.scene)) {
            Picture first = Pictures.assertMatches("page", browser.screenshot(), renderer, camera);

            for (Param param : List.of(ground.melt, ground.reach)) {
                slide(browser, Export.parameters(ground.scene).indexOf(param), param.max());
                ground.scene.set(param, param.max());
            }
            Picture slid = Pictures.assertMatches("page-slid", browser.screenshot(), renderer, camera);
            assertThat(Pictures.apart(first, slid)).isGreaterThan(0.1);

            browser.drag(100, 60, 100 - Chromium.HEIGHT / 2, 60);
            browser.resize(200, 90);
            Vector3d eye = new Vector3d(Playground.EYE).rotateY(Math.PI / 2);
            Picture wide = Pictures.assertMatches(
                    "page-orbited", browser.screenshot(), renderer, Pictures.camera(eye, Playground.TARGET));
            assertThat(wide.width()).isEqualTo(200);

            browser.run("document.querySelector('button').click()");
            browser.run(
                    "new Promise(done => { const wait = () => time > 1.2 ? done() : requestAnimationFrame(wait); wait(); })");
            ground.scene.time(Double.parseDouble(browser.run("document.querySelector('button').click(); time")));
            Picture later = Pictures.assertMatches(
                    "page-later", browser.screenshot(), renderer, Pictures.camera(eye, Playground.TARGET));
            assertThat(Pictures.apart(wide, later)).isGreaterThan(0.01);
        }
        assertThat(browser.complaints()).isEmpty();
        assertThat(browser.requests()).singleElement().asString().startsWith("file:");
    }

    @Test
    void clayHeightMapsAndImagesTravelWithThePage() throws IOException {
        Clay clay = Clay.of(plane(0, 1, 0, 0), 0.1)
                .subtract(sphere(1.2).material(Material.color(0xaa6633)), Blend.smooth(0.2))
                .union(torus(1, 0.3).translate(-2, 0.5, 0));
        Scene scene = Scene.of(
                clay.shape(),
                heightMap(new float[] {0, 1, 0.5f, 1.5f, 0, 1}, 3, 0.8)
                        .material(Material.color(Image.of(
                                        3,
                                        2,
                                        new int[] {-1, 0xffff0000, 0xff00ff00, 0xff0000ff, 0xff000000, 0xffffff00},
                                        ColorSpace.SRGB)
                                .triplanar(1, 4)
                                .color()))
                        .translate(2.3, 0, 0));
        Chromium browser = open(Export.webPage(scene, Playground.EYE, Playground.TARGET));
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches(
                    "clay", browser.screenshot(), renderer, Pictures.camera(Playground.EYE, Playground.TARGET));
        }
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aThousandObjectsFarFromTheOriginAreFramedAndDrawn() throws IOException {
        Dice dice = new Dice(1);
        List<Shape> forms = List.of(sphere(0.4), box(0.32, 0.24, 0.28), torus(0.4, 0.14));
        Scene scene = Scene.of(plane(0, 1, 0, -1));
        for (int i = 0; i < 1024; i++) {
            scene.add(dice.pick(forms))
                    .pose(new Matrix4d()
                            .translation(dice.point(12).mul(1, 0.05, 1).add(1e7, 0, 0))
                            .rotate(i, dice.direction()));
        }
        Chromium browser = open(Export.webPage(scene));
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches("scatter", browser.screenshot(), renderer, new Camera().frame(scene, 4.0 / 3));
        }
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    @Tag("long")
    void randomScenesMatchWhereverTheirSlidersAre() throws IOException {
        for (int seed = 0; seed < 8; seed++) {
            Dice dice = new Dice(seed);
            Scene scene = Scene.of();
            for (int i = 0; i < 6; i++) {
                Shape shape;
                do {
                    shape = RandomShapes.tree(dice, 2, Vocabulary.Trait.FRACTAL, Vocabulary.Trait.ENDLESS);
                } while (Export.parameters(Scene.of(shape)).isEmpty());
                scene.add(shape).pose(new Matrix4d().translation(i % 3 * 2.5 - 2.5, 0, i < 3 ? -1 : 1.5));
            }
            // Soft shadows are sampled within each part's box, and the page's boxes are wider.
            scene.lighting().shadowReach(0).occlusionReach(0);
            Chromium browser = open(Export.webPage(scene, Playground.EYE, Playground.TARGET));
            dice.shuffle(scene);
            List<Param> params = Export.parameters(scene);
            IntStream.range(0, params.size()).forEach(i -> slide(browser, i, scene.get(params.get(i))));
            try (Headless renderer = Pictures.renderer(scene)) {
                Pictures.assertMatches(
                        "random" + seed,
                        browser.screenshot(),
                        renderer,
                        Pictures.camera(Playground.EYE, Playground.TARGET));
            }
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void everyFeatureOfTheLightingCompilesAndMatches() throws IOException {
        Scene scene = Scene.of(
                plane(0, 1, 0, 0).material(Material.color(0x888888).roughness(0.1)),
                torus(1, 0.3)
                        .translate(0, 1, 0)
                        .material(Material.color(Patterns.palette(
                                Patterns.noise(Patterns.position().mul(3), 2), 0x2244aa, 0xffffff))));
        scene.lighting(Lighting.daylight()
                .model(ShadingModel.PHYSICAL)
                .reflections(true)
                .toneMapping(ToneMapping.FILMIC));
        scene.lighting().glow().width(0.3).color(0xff8800, 1);
        scene.lighting().fog().exponential(0.03);
        scene.lighting().add(Light.spot(new Vector3d(0, 4, 0), new Vector3d()).color(0xffffff, 8));
        Chromium browser = open(Export.webPage(scene, Playground.EYE, Playground.TARGET));
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches(
                    "lit", browser.screenshot(), renderer, Pictures.camera(Playground.EYE, Playground.TARGET));
        }
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void titlesAndNamesStayText() throws IOException {
        String text = "</title></script><!--<b id=x>&amp; \"'`\\ ${script} $1 */ \u00e9\u2028\ud83d\ude00";
        Param param = Param.of(text + "\n\0", 0.5, 1e-7, 2);
        Chromium browser = open(Export.webPage(Scene.of(sphere(param)), text));
        assertThat(browser.run("document.title")).isEqualTo(text);
        assertThat(browser.run("document.querySelector('label span').textContent"))
                .isEqualTo(param.name());
        assertThat(browser.run("document.querySelector('input').value")).isEqualTo("0.5");
        assertThat(
                        browser.run(
                                "document.querySelectorAll('b, button').length + document.getElementById('message').textContent"))
                .isEqualTo("0");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void anEmptySceneShowsTheBackground() throws IOException {
        Chromium browser = open(Export.webPage(Scene.of()));
        assertThat(browser.screenshot().argb(80, 60) & 0xffffff).isEqualTo(Headless.DEFAULT_BACKGROUND);
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void itSaysSoWhenWebGl2IsMissing() throws IOException {
        try (Chromium browser = new Chromium("--disable-webgl2")) {
            browser.open(Export.webPage(Scene.of(sphere(1))));
            assertThat(browser.run("document.body.innerText")).contains("needs WebGL 2");
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void theScriptWorksOutEveryOperationAsJavaDoes() throws IOException {
        Param a = Param.of("a", 0.3, -0.9, 0.9);
        Loop loop = Loop.times(5);
        Loop.Variable<Scalar> sum = loop.variable(a);
        sum.set(sum.get().add(loop.index().mul(a)));
        loop.stopAfter(sum.get().greaterThan(1));
        loop.end();
        List<Scalar> numbers = new ArrayList<>(List.of(sum.get(), (Scalar)
                Terms.apply(Op.HASH, Vec3.of(a.mul(-100).floor(), Scalar.of(7), Scalar.of(-3)))));
        Condition low = a.lessThan(0.5);
        Condition high = a.greaterThan(0.4);
        for (Condition test : List.of(low.and(high), low.or(high), high.not())) {
            numbers.add(test.select(a, a.negate()));
        }
        Scalar size = a.abs().add(1);
        for (Op op : List.of(Op.SUB, Op.DIV, Op.MIN, Op.MAX, Op.ATAN2, Op.POW)) {
            numbers.add(Terms.apply(op, size, a.mul(0.1).add(2)));
        }
        numbers.addAll(
                List.of(a.sign(), size.sqrt(), a.cos(), a.exp(), size.log(), a.mix(size, a), Terms.apply(Op.ACOS, a)));
        Scene scene = Scene.of();
        numbers.forEach(number -> scene.add(sphere(number.add(100))));
        Chromium browser = open(Export.webPage(scene));
        String found = browser.run("derive(registers, values, time); scene.results.map(r => registers[r]).join()");
        double[] radii = Pattern.compile(",")
                .splitAsStream(found)
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(radii)
                .containsExactly(
                        numbers.stream()
                                .mapToDouble(number -> 100 + new Interpreter(number).evaluate(leaf -> 0.3))
                                .toArray(),
                        org.assertj.core.data.Offset.offset(1e-12));
    }

    @Test
    void aStillPageRefinesUntilItIsSmooth() throws IOException {
        Scene scene = Scene.of(box(1, 1, 1).rotate(0.3, Axis.Z), torus(2, 0.2));
        Chromium browser = open(Export.webPage(scene, Playground.EYE, Playground.TARGET));
        Picture rough = browser.screenshot();
        browser.run(
                "stillSamples = 16; redraw(); new Promise(done => { const wait = () => frameRequested ? requestAnimationFrame(wait) : done(); wait(); })");
        assertThat(browser.run("samples")).isEqualTo("16");
        try (Headless renderer = Pictures.renderer(scene).antialiasing(4)) {
            Picture fine =
                    renderer.render(Pictures.camera(Playground.EYE, Playground.TARGET), rough.width(), rough.height());
            Pictures.keep("refined", browser.screenshot());
            assertThat(error(browser.screenshot(), fine)).isLessThan(error(rough, fine) / 2);
        }
    }

    @Test
    void theGrainOfDimLightRefinesToTheRenderersLightBandByBand() throws IOException {
        Scene room = Scene.of(box(4, 1.51, 4)
                .subtract(box(3.9, 1.5, 3.9))
                .subtract(box(0.3, 1, 0.3).translate(0, 1.5, 0))
                .translate(0, 1.5, 0));
        room.lighting().exposure(8).occlusionReach(0).sun().color(0, 0);
        Vector3d eye = new Vector3d(0, 0.4, 0.1);
        Chromium browser = open(Export.webPage(room, eye, new Vector3d()));
        browser.resize(64, 48);
        browser.run(
                "bandPixels = 64 * 20; stillSamples = 16; redraw(); new Promise(done => { const wait = () => frameRequested ? requestAnimationFrame(wait) : done(); wait(); })");
        Picture page = browser.screenshot();
        Pictures.keep("dim", page);
        try (Headless renderer = Pictures.renderer(room)) {
            Picture expected = renderer.render(Pictures.camera(eye, new Vector3d()), 64, 48);
            Pictures.keep("dim-renderer", expected);
            for (int top = 0; top < 48; top += 12) {
                assertThat(blueFrom(page, top)).isPositive().isCloseTo(blueFrom(expected, top), withinPercentage(6));
            }
        }
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aVeilThatMirrorsOpenGroundLightsNoTunnelBehindIt() throws IOException {
        Scene scene = Scene.of(
                plane(0, 1, 0, 0),
                box(4, 4, 10).translate(0, 4, -10).subtract(box(2, 2, 10).translate(0, 2, -9)),
                box(1, 1, 0.01)
                        .translate(0, 2, 0.5)
                        .material(Material.color(0x404040)
                                .metalness(1)
                                .roughness(0.3)
                                .opacity(0.5)));
        scene.lighting().reflections(true).occlusionReach(0).sun().color(0, 0);
        Vector3d eye = new Vector3d(0, 2, 1);
        Vector3d target = new Vector3d(0, 2, 0);
        Chromium browser = open(Export.webPage(scene, eye, target));
        browser.resize(48, 36);
        Picture page = browser.screenshot();
        Pictures.keep("veil", page);
        try (Headless renderer = Pictures.renderer(scene)) {
            Picture expected = renderer.render(Pictures.camera(eye, target), 48, 36);
            Pictures.keep("veil-renderer", expected);
            assertThat(blueFrom(page, 12)).isCloseTo(blueFrom(expected, 12), withinPercentage(10));
        }
    }

    /** The sum over twelve rows. */
    private static int blueFrom(Picture picture, int top) {
        return IntStream.range(0, 12 * picture.width())
                .map(i -> picture.argb(i / 12, top + i % 12) & 255)
                .sum();
    }

    private static long error(Picture picture, Picture fine) {
        byte[] own = picture.rgba();
        byte[] wanted = fine.rgba();
        return IntStream.range(0, own.length)
                .mapToLong(i -> (long) Math.pow((own[i] & 255) - (wanted[i] & 255), 2))
                .sum();
    }

    @Test
    void glassBumpsAndAnEnvironmentTravelWithThePage() throws IOException {
        Scene scene = Scene.of(
                plane(0, 1, 0, 0)
                        .material(Material.color(0xa0a0a0)
                                .bump(Patterns.position().x().mul(5).sin().mul(0.05))),
                sphere(1).translate(-1, 1, 0).material(Material.color(0xc0ffe0).glass(1.5)),
                box(0.6, 0.6, 0.6)
                        .translate(1.3, 0.6, 0)
                        .material(Material.color(0xff4000).opacity(0.5)));
        scene.lighting()
                .sky()
                .environment(Environment.of(2, 2, new float[] {2, 1, 0, 0, 0.5f, 1, 0.1f, 0.1f, 0.1f, 0, 0.2f, 0}))
                .visible(true);
        Chromium browser = open(Export.webPage(scene, Playground.EYE, Playground.TARGET));
        try (Headless renderer = Pictures.renderer(scene)) {
            Pictures.assertMatches(
                    "glass", browser.screenshot(), renderer, Pictures.camera(Playground.EYE, Playground.TARGET));
        }
        assertThat(browser.complaints()).isEmpty();
    }
}
