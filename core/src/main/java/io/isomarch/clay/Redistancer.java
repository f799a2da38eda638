package io.isomarch.clay;

import static io.isomarch.clay.ScalarField.FINE;

import io.isomarch.shape.sampled.Brick;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.joml.Vector3d;

/**
 * Finds true distances to the surface of a field, of which it trusts only the sign. So a seam or a phantom, where the field
 * comes to 0 and turns back, leaves no trace.
 *
 * <p>It finds the surface on each edge between samples of opposite sign, and hands the nearest of those seeds from
 * neighbour to neighbour. Where that is too rough, it casts rays from the sample.
 */
final class Redistancer {
    /** Samples further than this from the surface have next to no weight in the spline there. */
    static final double SUPPORT = 2.2;

    /**
     * {@link #repair} leaves an error of this size. A sharp edge's samples differ by about as much from the distance to its
     * rounded spline, and mending that again and again would wear the edge away.
     */
    private static final float TOLERANCE = 0.25f;

    /** The magnitude stored for a sample of which only the sign is known. */
    private static final float UNREAD = 1e30f;

    private static final int BLOCK = 4;

    /** A repair that moves the spline by this much at a seed is followed by another, up to so many. */
    private static final double MOVED = 0.2;

    private static final int MAX_REPAIRS = 3;

    private final ScalarField field;
    /** Whether the field is a spline, and so nearly linear between samples. */
    private final boolean isSpline;

    private final DenseGrid values;
    private final int[] nearestSeed;
    private final float[] squaredDistance;
    private final Vector3d origin = new Vector3d();
    private final Vector3d direction = new Vector3d();
    private final Vector3d gradient = new Vector3d();
    private final Vector3d other = new Vector3d();
    /** Each seed's position from the box's corner, and its unit normal. */
    private float[] seeds = new float[6 << 10];

    private int seedNumbers;
    private int[] queue = new int[1 << 12];
    private int queued;

    private Redistancer(DenseGrid coefficients, double range) {
        this(coefficients::spline, coefficients.smoothed(), range, true);
    }

    private Redistancer(ScalarField field, DenseGrid values, double range, boolean isSpline) {
        this.field = field;
        this.isSpline = isSpline;
        this.values = values;
        nearestSeed = new int[values.values.length];
        squaredDistance = new float[nearestSeed.length];
        Arrays.fill(nearestSeed, -1);
        Arrays.fill(squaredDistance, (float) (range * range + 1));
        plantSeeds();
        spread();
    }

    /**
     * The spline coefficients of a solid's true distance, cut off at the range.
     *
     * @param level they are exact near this distance, and good to a twentieth of a cell elsewhere
     */
    static DenseGrid sample(ImplicitSolid solid, Lattice lattice, SampleBox box, double range, double level) {
        ScalarField field = lattice.field(solid);
        DenseGrid distances = new DenseGrid(box.grown(1), 0);
        if (solid.isExact()) {
            distances.take(read(field, lattice.bound(solid), distances.box, range), distances.box);
            distances.box.forEach((x, y, z) -> distances.set(x, y, z, clamp(distances.get(x, y, z), range)));
            return distances.sharpened(range);
        }
        Redistancer finder =
                new Redistancer(field, read(field, lattice.bound(solid), box.grown(range + 2), 1.1), range, false);
        distances.box.forEach((x, y, z) -> {
            double rough = finder.estimate(x, y, z);
            distances.set(x, y, z, clamp(Math.abs(rough - level) < SUPPORT ? finder.refine(x, y, z) : rough, range));
        });
        return distances.sharpened(range);
    }

    private static double clamp(double value, double limit) {
        return Math.max(-limit, Math.min(limit, value));
    }

    /** The field at the samples, or just its sign in blocks that are so far from the surface. */
    private static DenseGrid read(ScalarField field, ScalarField bound, SampleBox box, double clearance) {
        DenseGrid values = new DenseGrid(box, 0);
        box.coarsened(BLOCK).forEach((i, j, k) -> {
            SampleBox block = SampleBox.cube(i, j, k, BLOCK).overlap(box);
            double middle = block.read(bound);
            boolean isClear = Math.abs(middle) > block.radius() + clearance;
            block.forEach(
                    (x, y, z) -> values.set(x, y, z, isClear ? Math.copySign(UNREAD, middle) : field.at(x, y, z)));
        });
        return values;
    }

    /**
     * Makes coefficients the distances to their own spline's surface, where they are off by more than the tolerance.
     *
     * @param box where to do so; the grid reaches a range and two samples further
     * @param chosen which samples of it, by their index
     */
    static DenseGrid repair(DenseGrid coefficients, SampleBox box, IntPredicate chosen) {
        DenseGrid repaired = coefficients;
        // A flake that the spline barely showed can vanish in a repair, and the next one clears its trace.
        for (int round = 0; round < MAX_REPAIRS; round++) {
            Redistancer finder = new Redistancer(repaired, Brick.BAND + TOLERANCE);
            // One more layer is repaired, since SlopeLimiter reads it and must not find the old surface there.
            repaired = finder.clamped(repaired, box.grown(1), chosen);
            if (!finder.movesSeeds(repaired)) {
                break;
            }
        }
        SlopeLimiter.limit(repaired, box);
        return repaired;
    }

    private DenseGrid clamped(DenseGrid coefficients, SampleBox box, IntPredicate chosen) {
        DenseGrid result = coefficients.copy();
        box.forEach((x, y, z) -> {
            int i = coefficients.index(x, y, z);
            double distance = chosen.test(i) ? estimate(x, y, z) : Double.NaN;
            double own = coefficients.values[i];
            if (Math.abs(own - distance) > TOLERANCE - 0.1) {
                distance = Math.abs(distance) < SUPPORT ? refine(x, y, z) : distance;
                result.values[i] = (float) clamp(distance + clamp(own - distance, TOLERANCE), Brick.BAND);
            }
        });
        return result;
    }

    private boolean movesSeeds(DenseGrid next) {
        SampleBox box = values.box;
        for (int seed = 0; seed < seedNumbers; seed += 6) {
            if (Math.abs(next.spline(
                            (double) box.x0() + seeds[seed],
                            (double) box.y0() + seeds[seed + 1],
                            (double) box.z0() + seeds[seed + 2]))
                    > MOVED) {
                return true;
            }
        }
        return false;
    }

    /** Coefficients that were cut off at the band, continued to a wider range. */
    static DenseGrid extend(DenseGrid coefficients, double range) {
        Redistancer finder = new Redistancer(coefficients, range);
        DenseGrid extended = coefficients.copy();
        coefficients.box.grown(-1).forEach((x, y, z) -> {
            double distance = finder.estimate(x, y, z);
            if (Math.abs(coefficients.get(x, y, z)) > Brick.BAND - 0.01 && !Double.isNaN(distance)) {
                extended.set(x, y, z, clamp(Math.abs(distance) < range - 1 ? finder.refine(x, y, z) : distance, range));
            }
        });
        return extended;
    }

    private void plantSeeds() {
        float[] v = values.values;
        SampleBox box = values.box;
        box.forEach((x, y, z) -> {
            int i = values.index(x, y, z);
            for (int axis = 0; axis < 3; axis++) {
                int next = i + values.stride(axis);
                boolean isLast = (axis == 0 ? x + 1 - box.x1() : axis == 1 ? y + 1 - box.y1() : z + 1 - box.z1()) == 0;
                // Both tests fail for a sample that is not known.
                if (!isLast && (v[i] < 0 ? v[next] >= 0 : v[i] >= 0 && v[next] < 0)) {
                    origin.set(x, y, z);
                    direction.zero().setComponent(axis, 1);
                    plant(isSpline ? v[i] / (v[i] - v[next]) : root(v[i], 1, v[next]), v[i] < 0 ? 1 : -1, i, next);
                }
            }
        });
    }

    private void plant(double t, int outwards, int from, int to) {
        origin.fma(t, direction);
        if (isSpline) {
            values.normal(from, gradient).lerp(values.normal(to, other), t).normalize();
        } else {
            field.gradient(origin, field.at(origin), gradient);
        }
        if (!gradient.isFinite()) {
            direction.mul(outwards, gradient);
        }
        if (seedNumbers == seeds.length) {
            seeds = Arrays.copyOf(seeds, 2 * seedNumbers);
        }
        for (int axis = 0; axis < 3; axis++) {
            seeds[seedNumbers + axis] = (float) (origin.get(axis) - values.box.low(axis));
            seeds[seedNumbers + 3 + axis] = (float) gradient.get(axis);
        }
        offer(from, seedNumbers, (float) (t * t));
        offer(to, seedNumbers, (float) ((1 - t) * (1 - t)));
        seedNumbers += 6;
    }

    private void offer(int sample, int seed, float squared) {
        if (squared < squaredDistance[sample]) {
            squaredDistance[sample] = squared;
            nearestSeed[sample] = seed;
            if (queued == queue.length) {
                queue = Arrays.copyOf(queue, 2 * queued);
            }
            queue[queued++] = sample;
        }
    }

    /** Hands seeds on, in waves, until no sample finds a nearer one. */
    private void spread() {
        int row = values.row;
        int layer = values.layer;
        int[] handedOn = new int[nearestSeed.length];
        for (int next = 0; next < queued; next++) {
            int i = queue[next];
            int seed = nearestSeed[i];
            if (handedOn[i] == seed + 1) {
                continue;
            }
            handedOn[i] = seed + 1;
            int z = i / layer;
            int y = (i - z * layer) / row;
            int x = i - z * layer - y * row;
            float squared = squaredDistance[i] + 1;
            for (int axis = 0; axis < 3; axis++) {
                int at = axis == 0 ? x : axis == 1 ? y : z;
                float away = 2 * (at - seeds[seed + axis]);
                if (at > 0) {
                    offerOther(i - values.stride(axis), seed, squared - away);
                }
                if (at < values.box.side(axis) - 1) {
                    offerOther(i + values.stride(axis), seed, squared + away);
                }
            }
        }
    }

    private void offerOther(int sample, int seed, float squared) {
        if (nearestSeed[sample] != seed) {
            offer(sample, seed, Math.max(0, squared));
        }
    }

    /** The signed distance, good to about a twentieth of a cell. It is infinite past the range, and NaN if not known. */
    private double estimate(int x, int y, int z) {
        int i = values.index(x, y, z);
        float value = values.values[i];
        int seed = nearestSeed[i];
        if (seed < 0 || Float.isNaN(value)) {
            return value < 0 ? Double.NEGATIVE_INFINITY : value >= 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        double height = (x - values.box.x0() - seeds[seed]) * seeds[seed + 3]
                + (y - values.box.y0() - seeds[seed + 1]) * seeds[seed + 4]
                + (z - values.box.z0() - seeds[seed + 2]) * seeds[seed + 5];
        // A seed stands for a disc of surface, which reaches half a cell's diagonal.
        double distance = Math.sqrt(Math.max(height * height, squaredDistance[i] - 0.5));
        return value < 0 ? -distance : distance;
    }

    /** The signed distance along the field's gradient or along the nearest seed's normal, whichever is less. */
    private double refine(int x, int y, int z) {
        int i = values.index(x, y, z);
        int seed = nearestSeed[i];
        double toSeed = Math.sqrt(squaredDistance[i]);
        origin.set(x, y, z);
        double value = field.at(x, y, z);
        double side = values.values[i] < 0 ? -1 : 1;
        double slope = field.gradient(origin, value, gradient);
        gradient.mul(-side, direction);
        double distance = slope > 0 ? cast(value, toSeed) : Double.POSITIVE_INFINITY;
        direction.set(seeds[seed + 3], seeds[seed + 4], seeds[seed + 5]).mul(-side);
        if (distance > toSeed + FINE || -side * gradient.dot(direction) < 0.99) {
            distance = Math.min(distance, cast(value, toSeed));
        }
        if (Double.isInfinite(distance)) {
            // Both rays pass beside a sharp edge. Seeds lie up to a cell from it.
            double guess = slope > 0 ? Math.abs(value) / slope : toSeed;
            distance = Math.max(guess, Math.sqrt(Math.max(0, squaredDistance[i] - 1)));
        }
        return side * Math.min(distance, toSeed);
    }

    /** How far the ray goes to the surface, if that is no further than the nearest seed. */
    private double cast(double value, double toSeed) {
        double length = toSeed + 0.05;
        double end = along(length);
        return (value < 0 ? end >= 0 : end < 0) ? root(value, length, end) : Double.POSITIVE_INFINITY;
    }

    private double along(double t) {
        return field.at(origin.x + t * direction.x, origin.y + t * direction.y, origin.z + t * direction.z);
    }

    /** Where the sign changes along the ray, by false position, or by bisection where that stalls. */
    private double root(double atStart, double length, double atEnd) {
        double near = 0;
        double far = length;
        double atNear = atStart;
        double atFar = atEnd;
        int run = 0;
        while (far - near > FINE) {
            double secant = near + (far - near) * atNear / (atNear - atFar);
            double t = Math.abs(run) >= 3 || Double.isNaN(secant)
                    ? (near + far) / 2
                    : Math.max(near + FINE / 2, Math.min(far - FINE / 2, secant));
            double value = along(t);
            if (value < 0 == atStart < 0) {
                near = t;
                atNear = value;
                run = Math.max(run, 0) + 1;
            } else {
                far = t;
                atFar = value;
                run = Math.min(run, 0) - 1;
            }
        }
        double share = atNear / (atNear - atFar);
        return near + (far - near) * (Double.isNaN(share) ? 0.5 : share);
    }
}
