package io.isomarch.shape.node;

import io.isomarch.expr.graph.Builtin;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.Arrays;
import java.util.List;

/**
 * A GLSL function for something that only a renderer knows.
 *
 * @param width the components of its result
 * @param onCpu the value of each where there is no renderer
 */
public record HostInput(String glslName, String chunk, List<String> context, int width, double onCpu)
        implements Builtin {
    /** The two sides of a pixel on the surface, in the space of the part. */
    public static final HostInput PIXEL_ACROSS = new HostInput("pixelAcross", "pixel", List.of("pixel"), 3, 0);

    public static final HostInput PIXEL_ALONG = new HostInput("pixelAlong", "pixel", List.of("pixel"), 3, 0);

    /** Takes a point and a pixel's width, both in copies of the texture, with a normal between them. */
    public static HostInput texture(int slot) {
        return new HostInput("hostTexture" + slot, "host-textures", List.of(), 3, 1);
    }

    public Term call(Object... arguments) {
        return Terms.call(this, arguments).get(0);
    }

    @Override
    public List<Integer> results() {
        return List.of(width);
    }

    @Override
    public void evaluate(double[] numbers) {
        Arrays.fill(numbers, 0, width, onCpu);
    }
}
