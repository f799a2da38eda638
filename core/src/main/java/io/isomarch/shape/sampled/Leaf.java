package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Op;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * One brick of a clay's solid, and how far it lies in the <i>region</i>, where the samples replace the base. The region is
 * a signed distance too, negative inside, at 3×3×3 points that are joined linearly.
 */
public final class Leaf extends Block {
    /** The region's points along one side. */
    public static final int REGION_SIDE = 3;

    public static final int REGION_POINTS = REGION_SIDE * REGION_SIDE * REGION_SIDE;

    private static final int[] OUTSIDE = filled(Brick.BAND);
    private static final int[] INSIDE = filled(-Brick.BAND);

    /** Shows the base, or air if there is none. */
    public static final Leaf UNTOUCHED = new Leaf(Brick.HIGH, OUTSIDE);

    /** In the region, and far from any surface. */
    public static final Leaf AIR = new Leaf(Brick.HIGH, INSIDE);

    public static final Leaf SOLID = new Leaf(Brick.LOW, INSIDE);

    private final Brick solid;
    /** Three points along X share a word. */
    private final int[] region;

    private final float slope;

    private Leaf(Brick solid, int[] region) {
        this(solid, region, solid.isUniform() ? 0 : Math.nextUp((float) SplineSlope.of(solid)));
    }

    private Leaf(Brick solid, int[] region, float slope) {
        this.solid = solid;
        this.region = region;
        this.slope = slope;
    }

    private static int[] filled(float value) {
        int[] words = new int[REGION_POINTS / 3];
        Arrays.fill(words, Brick.quantise(value) * (1 + (1 << 10) + (1 << 20)));
        return words;
    }

    public Brick solid() {
        return solid;
    }

    public Leaf with(Brick next) {
        return next.equals(solid) ? this : new Leaf(next, region).shared();
    }

    /** With the region grown to hold another, whose points run along X, then Y, then Z. */
    public Leaf including(float[] other) {
        int[] words = new int[region.length];
        for (int i = 0; i < REGION_POINTS; i++) {
            words[i / 3] |= Math.min(code(i), Brick.quantise(other[i])) << (i % 3 * 10);
        }
        return Arrays.equals(words, region)
                ? this
                : new Leaf(solid, Arrays.equals(words, INSIDE) ? INSIDE : words, slope).shared();
    }

    private Leaf shared() {
        return isInRegion() && solid.isUniform() ? solid.equals(Brick.HIGH) ? AIR : SOLID : this;
    }

    /** Whether all of it lies deep in the region. */
    @SuppressWarnings("ArrayEquals")
    public boolean isInRegion() {
        return region.equals(INSIDE);
    }

    /** The region's distance at its points, as {@link #including} takes it. */
    public float[] region() {
        float[] values = new float[REGION_POINTS];
        for (int i = 0; i < values.length; i++) {
            values[i] = Brick.dequantise(code(i));
        }
        return values;
    }

    private int code(int point) {
        return region[point / 3] >> (point % 3 * 10) & 1023;
    }

    /** The region's distance at a point whose coordinates run from 0 to 1 across the leaf. */
    public double regionAt(double u, double v, double w) {
        if (isInRegion() || equals(UNTOUCHED)) {
            return isInRegion() ? -Brick.BAND : Brick.BAND;
        }
        int x = u < 0.5 ? 0 : 1;
        int y = v < 0.5 ? 0 : 1;
        int z = w < 0.5 ? 0 : 1;
        int first = x + 3 * y + 9 * z;
        double codes = Op.mix(face(first, 2 * u - x, 2 * v - y), face(first + 9, 2 * u - x, 2 * v - y), 2 * w - z);
        return (codes - Brick.ZERO) * ((double) Brick.BAND / Brick.ZERO);
    }

    private double face(int first, double tx, double ty) {
        return Op.mix(Op.mix(code(first), code(first + 1), tx), Op.mix(code(first + 3), code(first + 4), tx), ty);
    }

    @Override
    public double slope() {
        return slope;
    }

    @Override
    public boolean isUniform() {
        return equals(UNTOUCHED) || equals(AIR) || equals(SOLID);
    }

    @Override
    public long bytes() {
        return isUniform() ? 0 : 24 + (isInRegion() ? 0 : 56) + solid.bytes();
    }

    @Override
    public int texels() {
        return REGION_SIDE;
    }

    @Override
    public long totalTexels() {
        return isUniform() ? 0 : texels() + solid.totalTexels();
    }

    @Override
    public List<Brick> parts() {
        return solid.isUniform() ? List.of() : List.of(solid);
    }

    /** A texel is one plane of the region, and the brick's address, or −1 for {@link Brick#HIGH} and −2 for the other. */
    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        float[] numbers = new float[4 * REGION_SIDE];
        int address = solid.isUniform() ? solid.equals(Brick.HIGH) ? -1 : -2 : addressOfPart.applyAsInt(solid);
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = i % 4 == 3 ? address : toFloat(region[i / 4 * 3 + i % 4]);
        }
        return numbers;
    }
}
