package io.isomarch.glsl.export;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.glsl.text.Printer;
import io.isomarch.glsl.text.Sources;
import io.isomarch.scene.Scene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A scene for Shadertoy, which has no data textures: the heap is an array in the text. */
public final class Shadertoy {
    /** Some drivers copy the array for every pixel, and OpenGL ES promises no room for a larger one. */
    static final int MAX_TEXELS = 1024;

    /** Marks a texel of the array whose numbers are worked out for each frame. No other holds a number so low. */
    private static final double MOVES = -0x1p127;

    private Shadertoy() {}

    public static String of(Scene scene, View view) {
        StandalonePlan plan = OrbitShader.plan(scene, view, MAX_TEXELS / 8, MAX_TEXELS);
        if (plan.texels() > MAX_TEXELS) {
            throw new IllegalArgumentException(
                    "the scene is too large for Shadertoy, which has no data textures: its shapes need " + plan.texels()
                            + " vectors of constants, past the limit of " + MAX_TEXELS + "; export a web page instead");
        }
        Controls controls = Controls.of(scene);
        double[] heap = plan.plan().heap().data();
        List<String> texels = new ArrayList<>();
        List<Term> moving = new ArrayList<>();
        for (int at = 0; at < 4 * plan.texels(); at += 4) {
            if (plan.formulas().subMap(at, at + 4).isEmpty()) {
                texels.add(texel(Arrays.copyOfRange(heap, at, at + 4)));
            } else {
                texels.add("vec4(" + moving.size() / 4 + ", 0, 0, MOVES)");
                IntStream.range(at, at + 4)
                        .forEach(place ->
                                moving.add((Term) plan.formulas().getOrDefault(place, Terms.constant(heap[place]))));
            }
        }
        String fetch = Sources.fill(
                Glsl.file(moving.isEmpty() ? "fetch-still.glsl" : "fetch-moving.glsl"),
                Map.of(
                        "count", Integer.toString(texels.size()),
                        "texels", String.join(",\n    ", texels),
                        "moves", Printer.literal(MOVES),
                        "movingCount", Integer.toString(moving.size() / 4)));
        String main = Sources.fill(Glsl.file("shadertoy.glsl"), Map.of("move", move(moving, controls)));
        return "// A scene from Isomarch. Drag to orbit.\n\n" + parameters(scene, controls)
                + OrbitShader.of(plan, view, fetch, main, false);
    }

    /** Whole numbers need no point in a constructor, and there are many. */
    private static String texel(double[] numbers) {
        return Arrays.stream(numbers).allMatch(number -> number == 0)
                ? "vec4(0)"
                : Arrays.stream(numbers)
                        .mapToObj(number -> number == (int) number && Math.abs(number) < 1e7
                                ? Integer.toString((int) number)
                                : Printer.literal(number))
                        .collect(Collectors.joining(", ", "vec4(", ")"));
    }

    private static String parameters(Scene scene, Controls controls) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < controls.params().size(); i++) {
            Param param = controls.params().get(i);
            text.append("const float PARAM" + i + " = " + Printer.literal(scene.get(param)) + "; " + Glsl.comment(param)
                    + "\n");
        }
        return text.isEmpty() ? "" : text + "\n";
    }

    private static String move(List<Term> moving, Controls controls) {
        Printer printer = Glsl.print(moving, new Helpers("", controls.texts(i -> "PARAM" + i, "iTime")));
        StringBuilder text = new StringBuilder(printer.statements());
        for (int i = 0; i < moving.size(); i += 4) {
            text.append("    moving[" + i / 4 + "] = vec4("
                    + String.join(", ", printer.results().subList(i, i + 4)) + ");\n");
        }
        return text.toString();
    }
}
