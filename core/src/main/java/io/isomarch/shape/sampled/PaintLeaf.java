package io.isomarch.shape.sampled;

import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * The material in one brick, as a constant plus a few layers. A layer is a difference between two materials, and a spline
 * that says how much of it to add. So the edge of one paint takes one {@link Brick}, and its inside none.
 */
public final class PaintLeaf extends Block {
    /** A material's numbers, laid out as {@link SurfaceProperty} says and premultiplied by the coverage. */
    public static final int NUMBERS = SurfaceProperty.COVERAGE.offset() + 1;

    /** Texels of three numbers, as many as {@code clay-paint.glsl} reads. */
    static final int TEXELS_PER_LAYER = 4;

    /** A difference gets no layer if it is under this, or under this share of the greatest difference. */
    private static final float TOLERANCE = 0.003f;

    private static final int TRANSPARENCY = SurfaceProperty.TRANSPARENCY.offset();
    private static final int TRANSMISSION = SurfaceProperty.TRANSMISSION.offset();

    /** Shows the base's material. */
    public static final PaintLeaf BARE = new PaintLeaf(new float[NUMBERS], List.of());

    /** The constant, and then each layer's difference. */
    private final float[] materials;

    private final List<Brick> weights;

    private PaintLeaf(float[] materials, List<Brick> weights) {
        this.materials = materials;
        this.weights = weights;
    }

    /** One material all over. */
    public static PaintLeaf uniform(float[] material) {
        return material[NUMBERS - 1] < TOLERANCE ? BARE : new PaintLeaf(material.clone(), List.of());
    }

    /**
     * Finds the layers by cross approximation: the greatest difference that is left is the next layer. The array has each
     * number's coefficients, and is used up.
     */
    public static PaintLeaf of(float[][] rest) {
        float[] materials = new float[NUMBERS * (NUMBERS + 1)];
        float[] weight = new float[Brick.SAMPLES];
        Arrays.fill(weight, Brick.BAND);
        List<Brick> weights = new ArrayList<>();
        float tolerance = TOLERANCE;
        int sample = 0;
        for (int layer = 0; ; layer++) {
            int channel = 0;
            int pivot = sample;
            float greatest = 0;
            for (int n = 0; n < NUMBERS; n++) {
                float value = rest[n][pivot];
                materials[layer * NUMBERS + n] = value;
                for (int i = 0; i < Brick.SAMPLES; i++) {
                    rest[n][i] -= value / Brick.BAND * weight[i];
                    if (Math.abs(rest[n][i]) > greatest) {
                        greatest = Math.abs(rest[n][i]);
                        channel = n;
                        sample = i;
                    }
                }
            }
            tolerance = Math.max(tolerance, TOLERANCE * greatest);
            if (greatest < tolerance || layer == NUMBERS) {
                break;
            }
            for (int i = 0; i < Brick.SAMPLES; i++) {
                weight[i] = Brick.BAND * rest[channel][i] / rest[channel][sample];
            }
            weights.add(Brick.of(weight));
        }
        float[] used = Arrays.copyOf(materials, NUMBERS * (weights.size() + 1));
        return weights.isEmpty() ? uniform(used) : new PaintLeaf(used, List.copyOf(weights));
    }

    /** Each number's coefficients. */
    public float[][] unpack() {
        float[][] values = new float[NUMBERS][Brick.SAMPLES];
        for (int layer = 0; layer <= weights.size(); layer++) {
            float[] weight = (layer == 0 ? Brick.HIGH : weights.get(layer - 1)).unpack();
            for (int n = 0; n < NUMBERS; n++) {
                float value = materials[layer * NUMBERS + n] / Brick.BAND;
                for (int i = 0; i < Brick.SAMPLES; i++) {
                    values[n][i] += value * weight[i];
                }
            }
        }
        return values;
    }

    /** Sets twelve numbers to the material at a point whose coordinates run from 0 to 1 across the brick. */
    public void read(double u, double v, double w, double[] dest) {
        Arrays.fill(dest, 0, 3 * TEXELS_PER_LAYER, 0);
        for (int layer = 0; layer <= weights.size(); layer++) {
            double weight = layer == 0 ? 1 : weights.get(layer - 1).at(u, v, w) / Brick.BAND;
            for (int n = 0; n < NUMBERS; n++) {
                dest[n] += weight * materials[layer * NUMBERS + n];
            }
        }
    }

    /** The one with these {@link #materials} and {@link #parts}. */
    public static PaintLeaf of(float[] materials, List<Brick> weights) {
        if (materials.length != NUMBERS * (1 + Checks.count("the number of weights", weights.size(), 0, NUMBERS))) {
            throw new IllegalArgumentException("each layer of paint must have " + NUMBERS + " numbers");
        }
        for (float number : materials) {
            Checks.coordinate("a number of the paint", number);
        }
        return weights.isEmpty() ? uniform(materials) : new PaintLeaf(materials.clone(), List.copyOf(weights));
    }

    /** The constant material, and then the one that each weight adds. */
    public float[] materials() {
        return materials.clone();
    }

    @Override
    public long transparentBricks() {
        for (int at = 0; at < materials.length; at += NUMBERS) {
            if (materials[at + TRANSPARENCY] != 0 || materials[at + TRANSMISSION] != 0) {
                return 1;
            }
        }
        return 0;
    }

    @Override
    public boolean isUniform() {
        return weights.isEmpty();
    }

    @Override
    boolean isSameTile(Block other) {
        return isUniform() && other instanceof PaintLeaf that && Arrays.equals(materials, that.materials);
    }

    @Override
    public long bytes() {
        return equals(BARE)
                ? 0
                : 64
                        + 4L * materials.length
                        + weights.stream().mapToLong(Brick::bytes).sum();
    }

    @Override
    public int texels() {
        return TEXELS_PER_LAYER * (weights.size() + 1);
    }

    @Override
    public long totalTexels() {
        return equals(BARE) ? 0 : texels() + (long) weights.size() * Brick.HIGH.texels();
    }

    @Override
    public List<Brick> parts() {
        return weights;
    }

    /** The last number of a layer's first texel is the address of the next layer's weights, or 0. */
    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        float[] numbers = new float[4 * texels()];
        for (int layer = 0; layer <= weights.size(); layer++) {
            int first = 4 * TEXELS_PER_LAYER * layer;
            for (int n = 0; n < NUMBERS; n++) {
                numbers[first + n / 3 * 4 + n % 3] = materials[layer * NUMBERS + n];
            }
            numbers[first + 3] = layer < weights.size() ? addressOfPart.applyAsInt(weights.get(layer)) : 0;
        }
        return numbers;
    }
}
