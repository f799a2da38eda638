package io.isomarch.glsl.export;

import io.isomarch.glsl.text.Printer;
import io.isomarch.glsl.text.ShaderBuilder;
import io.isomarch.glsl.text.UniformSink;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Takes the values of a shader's uniforms, and declares them as constants. */
final class Constants implements UniformSink {

    /** What follows each name in its declaration. */
    private final Map<String, String> tails = new HashMap<>();

    private final Set<String> variables = new HashSet<>();

    @Override
    public void set(String name, int value) {
        tails.put(name, " = " + value);
    }

    @Override
    public void set(String name, double value) {
        tails.put(name, " = " + Printer.literal(value));
    }

    @Override
    public void set(String name, double x, double y, double z) {
        tails.put(name, " = " + Glsl.vector(x, y, z));
    }

    @Override
    public void setVectors(String name, float[] numbers, int count) {
        IntFunction<String> line =
                i -> "\n    " + Glsl.vector(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2], numbers[4 * i + 3]);
        setArray(name, "vec4", IntStream.range(0, count).mapToObj(line).toList());
    }

    /** GLSL has no empty arrays, so one of those gets a zero. */
    void setArray(String name, String type, List<String> items) {
        tails.put(name, "[] = " + type + "[](" + (items.isEmpty() ? type + "(0)" : String.join(",", items)) + ")");
    }

    /** An array that the shader fills for itself. */
    void setVariable(String name, int length) {
        tails.put(name, "[" + Math.max(length, 1) + "]");
        variables.add(name);
    }

    /** A uniform that was given no value stays one. */
    String declare(ShaderBuilder.Uniform uniform) {
        String tail = tails.get(uniform.name());
        return tail == null
                ? uniform.declaration()
                : (variables.contains(uniform.name()) ? "" : "const ") + uniform.type() + " " + uniform.name() + tail
                        + ";";
    }
}
