package io.isomarch.shape.node;

import io.isomarch.expr.graph.Checks;
import java.util.List;
import java.util.Locale;

/**
 * The table of what is known of a surface at a point. {@link Surface}, the GLSL struct of that name and the CPU's array of
 * numbers are all laid out from it, so a new property is one row here, a setter on the material, and its use.
 */
public enum SurfaceProperty {
    /** Linear RGB. */
    COLOR(3, 0.6, 1),
    /** Linear RGB. */
    EMISSION(3, 0, Checks.MAX_MAGNITUDE),
    ROUGHNESS(1, 0.6, 1),
    METALNESS(1, 0, 1),

    /** 1 less the opacity. This and the next two are in a kind's code only if a material gives them. */
    TRANSPARENCY(1, 0, 1),
    /** The share that is glass. */
    TRANSMISSION(1, 0, 1),
    /** The refractive index, times that share. */
    GLASS(1, 0, 4),
    /** How much of the surface has a material. The other properties that a material gives are premultiplied by it, as colours are by alpha. */
    COVERAGE(1, 1, 1),
    /**
     * The gradient of a bump's height. A material gives it in its own space, and a {@link Surface} holds it along the two sides of
     * the pixel, which every space agrees on.
     */
    SLOPE(3, 0, Double.POSITIVE_INFINITY),
    /** A fractal's orbit traps, which come from the shape and not from its material. */
    TRAPS(3, 0, Checks.MAX_MAGNITUDE);

    public static final List<SurfaceProperty> ALL = List.of(values());

    /** Those that every material gives. */
    public static final List<SurfaceProperty> PAINTED = List.of(COLOR, EMISSION, ROUGHNESS, METALNESS, COVERAGE);

    /** Those that a material may give. Transmission is given with glass, and traps come from the shape. */
    public static final List<SurfaceProperty> OPTIONAL = ALL.stream()
            .filter(property -> !PAINTED.contains(property) && property != TRANSMISSION && property != TRAPS)
            .toList();

    /** How many numbers they have in all. */
    public static final int NUMBERS =
            ALL.stream().mapToInt(SurfaceProperty::width).sum();

    private final int width;
    private final double standard;
    private final double greatest;

    SurfaceProperty(int width, double standard, double greatest) {
        this.greatest = greatest;
        this.width = width;
        this.standard = standard;
    }

    public int width() {
        return width;
    }

    /** Each component's value in the default material. */
    double standard() {
        return standard;
    }

    /** Its range runs from 0 to this. */
    double greatest() {
        return greatest;
    }

    /** Where its numbers begin in the CPU's array. */
    public int offset() {
        return ALL.stream()
                .takeWhile(other -> other != this)
                .mapToInt(SurfaceProperty::width)
                .sum();
    }

    public String glslName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
