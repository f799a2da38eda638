package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What a {@link Renderer} shows in place of the shaded scene, to explain a picture or its cost. An immutable value. */
public final class DebugView {
    /** The shaded scene. */
    public static final DebugView NONE = new DebugView(Type.NONE);

    /** Each normal as a colour, {@code (n + 1)/2}. */
    public static final DebugView NORMALS = new DebugView(Type.NORMALS);

    /** A colour for each object. The pieces of a hard union are indexed apart, and each has its own. */
    public static final DebugView OBJECTS = new DebugView(Type.OBJECTS);

    /**
     * The steps of each ray, also of those that miss: blue at 4, green at 16, yellow at 64 and red from 256. A ray
     * that ran out of steps is magenta.
     */
    public static final DebugView STEPS = new DebugView(Type.STEPS);

    enum Type {
        NONE,
        NORMALS,
        OBJECTS,
        STEPS,
        DEPTH,
        SLICE
    }

    final Type type;
    final Vector3dc normal;
    final double offset;
    final double length;

    private DebugView(Type type) {
        this(type, new Vector3d(), 0, 0);
    }

    private DebugView(Type type, Vector3dc normal, double offset, double length) {
        this.type = type;
        this.normal = normal;
        this.offset = offset;
        this.length = length;
    }

    /**
     * {@return the distance along each ray, from white at the eye to black}
     *
     * @param far the distance that is black
     */
    public static DebugView depth(double far) {
        CameraArguments.requirePositive("far", far);
        return new DebugView(Type.DEPTH, new Vector3d(), 0, far);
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
        CameraArguments.requirePositive(
                "the length of normal", Checks.given("normal", normal).length());
        CameraArguments.requirePositive("spacing", spacing);
        return new DebugView(Type.SLICE, normal.normalize(new Vector3d()), Checks.finite("offset", offset), spacing);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DebugView that
                && type == that.type
                && normal.equals(that.normal)
                && Double.compare(offset, that.offset) == 0
                && Double.compare(length, that.length) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, normal, offset, length);
    }

    @Override
    public String toString() {
        return type.name();
    }
}
