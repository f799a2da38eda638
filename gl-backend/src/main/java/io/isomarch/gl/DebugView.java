package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import io.isomarch.gl.data.DebugSettings;
import io.isomarch.gl.program.DebugMode;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What a {@link Renderer} shows in place of the shaded scene, to explain a picture or its cost. An immutable value. */
public final class DebugView {
    /** The shaded scene. */
    public static final DebugView NONE = of(DebugMode.NONE);

    /** Each normal as a colour, {@code (n + 1)/2}. */
    public static final DebugView NORMALS = of(DebugMode.NORMALS);

    /** A colour for each object. The pieces of a hard union are indexed apart, and each has its own. */
    public static final DebugView OBJECTS = of(DebugMode.OBJECTS);

    /**
     * The steps of each ray, also of those that miss: blue at 4, green at 16, yellow at 64 and red from 256. A ray
     * that ran out of steps is magenta.
     */
    public static final DebugView STEPS = of(DebugMode.STEPS);

    private final DebugSettings settings;

    private DebugView(DebugMode mode, Vector3dc normal, double offset, double length) {
        settings = new DebugSettings(mode, normal, offset, length);
    }

    private static DebugView of(DebugMode mode) {
        return new DebugView(mode, new Vector3d(), 0, 0);
    }

    /**
     * {@return the distance along each ray, from white at the eye to black}
     *
     * @param far the distance that is black
     */
    public static DebugView depth(double far) {

        return new DebugView(DebugMode.DEPTH, new Vector3d(), 0, Checks.aboveZero("far", far));
    }

    /**
     * {@return the field on the plane {@code n·p = offset}: orange outside, blue inside and white on the surface,
     * with contours out to twelve spacings} Contours are evenly spaced where the field is exact, and wider where
     * it is only a bound.
     *
     * @param normal the plane's normal, of any length
     * @param offset the plane's signed distance from the origin
     * @param spacing the difference in the field from one contour to the next
     */
    public static DebugView slice(Vector3dc normal, double offset, double spacing) {
        Checks.aboveZero("the length of normal", Checks.given("normal", normal).length());
        Checks.aboveZero("spacing", spacing);
        return new DebugView(
                DebugMode.SLICE, normal.normalize(new Vector3d()), Checks.finite("offset", offset), spacing);
    }

    DebugSettings settings() {
        return settings;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DebugView that && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    @Override
    public String toString() {
        return settings.mode().name();
    }
}
