package io.isomarch.glsl.export;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Tape;
import io.isomarch.expr.graph.Term;
import io.isomarch.glsl.text.Sources;
import io.isomarch.plan.layout.Heap;
import io.isomarch.scene.Scene;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;

/** A scene as one HTML file. Its script keeps the heap's changing numbers up to date, as a plan does in Java. */
public final class WebPage {
    /** A texture of 1024 by 2048, which every WebGL 2 takes. */
    static final int MAX_TEXELS = 1 << 21;

    /** Keeps a long list's share of the page to a few megabytes. */
    private static final int ENOUGH_CELL_TEXELS = 1 << 16;

    private WebPage() {}

    public static String of(Scene scene, String title, View view) {
        Checks.given("title", title);
        StandalonePlan plan = OrbitShader.plan(scene, view, ENOUGH_CELL_TEXELS, MAX_TEXELS);
        Controls controls = Controls.of(scene);
        Heap heap = plan.plan().heap();
        if (heap.usedTexels() > MAX_TEXELS) {
            throw new IllegalArgumentException("the scene is too large for a web page: its data have "
                    + heap.usedTexels() + " texels, past the limit of " + MAX_TEXELS + " (32 MiB)");
        }
        Tape tape = new Tape(Graph.share(
                plan.formulas().values().stream().map(Term.class::cast).toList()));
        return Sources.fill(
                Glsl.file("page.html"),
                Map.ofEntries(
                        Map.entry("title", html(title)),
                        Map.entry(
                                "shader",
                                OrbitShader.of(plan, view, Sources.read("fetch"), Glsl.file("page.glsl"), true)),
                        Map.entry(
                                "params",
                                controls.params().stream()
                                        .map(param -> slider(param, scene))
                                        .collect(Collectors.joining(",\n    "))),
                        Map.entry("time", Double.toString(scene.time())),
                        Map.entry("animated", Boolean.toString(controls.animated())),
                        Map.entry("elevation", Double.toString(view.elevation())),
                        Map.entry("data", base64(heap)),
                        Map.entry("places", plan.formulas().keySet().toString()),
                        Map.entry("results", tape.results().toString()),
                        Map.entry("registers", Integer.toString(tape.registerCount())),
                        Map.entry(
                                "derive",
                                JavaScript.statements(tape, controls.texts(i -> "values[" + i + "]", "time"))),
                        Map.entry("script", Glsl.file("page.js"))));
    }

    private static String slider(Param param, Scene scene) {
        return "{name: " + JavaScript.string(param.name()) + ", min: " + param.min() + ", max: " + param.max()
                + ", value: " + scene.get(param) + "}";
    }

    /** In ASCII, so that it is the same text however the page is saved. */
    private static String html(String text) {
        return text.codePoints()
                .mapToObj(c -> c >= ' ' && c <= '~' && "<>&\"'".indexOf(c) < 0 ? Character.toString(c) : "&#" + c + ";")
                .collect(Collectors.joining());
    }

    private static String base64(Heap heap) {
        ByteBuffer bytes =
                ByteBuffer.allocate(4 * Float.BYTES * heap.usedTexels()).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; bytes.hasRemaining(); i++) {
            bytes.putFloat((float) heap.data()[i]);
        }
        return Base64.getEncoder().encodeToString(bytes.array());
    }
}
