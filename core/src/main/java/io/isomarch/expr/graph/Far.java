package io.isomarch.expr.graph;

/** The lengths that stand for "no end". Each is far above {@link Checks#MAX_MAGNITUDE}, but for an export's. */
public final class Far {
    /** Stands for infinity in a bound or a field. It is finite, even as a float, so that zero times it is zero. */
    public static final double ENDLESS = 1e30;

    /**
     * A length beyond this began as {@link #ENDLESS}, however it was scaled or moved since. Its square still fits a
     * float, so it is also the longest that may be measured.
     */
    public static final double HORIZON = 1e18;

    /** The length of a shader's ray that has no end. It is short of the {@link #HORIZON}, and so of any endless side. */
    public static final double RAY = 1e17;

    /** The length of an endless shadow's volume: enough to reach the horizon, and little enough to project in floats. */
    public static final double SHADOW = 1e12;

    private Far() {}

    /**
     * For an export that works its bounds out in floats: a constant's size, with stand-ins for {@link #ENDLESS} and
     * {@link #HORIZON} that a float can scale and then square.
     */
    public static double forFloats(double size) {
        boolean wasEndless = size >= Math.sqrt(ENDLESS * HORIZON);
        return wasEndless ? 1e16 : size == HORIZON ? 1e12 : size;
    }
}
