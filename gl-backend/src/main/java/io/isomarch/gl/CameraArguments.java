package io.isomarch.gl;

/** Argument checks for the camera and its controllers. They allocate only when they throw. */
final class CameraArguments {
    private CameraArguments() {}

    static void requireFinite(String name, double x, double y, double z) {
        if (!(Double.isFinite(x) && Double.isFinite(y) && Double.isFinite(z))) {
            throw new IllegalArgumentException(name + " must be finite, but is " + point(x, y, z));
        }
    }

    static void requirePositive(String name, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " must be positive and finite, but is " + value);
        }
    }

    static String point(double x, double y, double z) {
        return "(" + x + ", " + y + ", " + z + ")";
    }
}
