package io.isomarch.testing;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** Seeded numbers for random shapes. Some are parameters, whose whole range suits their place. */
public final class Dice {
    private final Random random;
    private final List<Param> params = new ArrayList<>();

    public Dice(long seed) {
        // Random's first numbers are much alike for neighbouring seeds.
        random = new Random(new java.util.SplittableRandom(seed).nextLong());
    }

    public double between(double low, double high) {
        return low + (high - low) * random.nextDouble();
    }

    /** Both ends included. */
    public int count(int low, int high) {
        return low + random.nextInt(high - low + 1);
    }

    public boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public Axis axis() {
        return pick(List.of(Axis.values()));
    }

    /** Mostly a constant, and now and then a parameter. */
    public Scalar number(double low, double high) {
        double value = between(low, high);
        if (!chance(0.08)) {
            return Scalar.of(value);
        }
        params.add(Param.of("p" + params.size(), value, low, high));
        Param param = params.get(params.size() - 1);
        // Some go round and round, as a clock does.
        return params.size() % 4 == 0 ? param.mul(7).mod(high - low).add(low) : param;
    }

    public Scalar size() {
        return number(0.2, 1);
    }

    public Scalar thickness() {
        return number(0.03, 0.2);
    }

    public Scalar coordinate() {
        return number(-1, 1);
    }

    public Vector3d direction() {
        return new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).normalize();
    }

    public Vector3d point(double reach) {
        return new Vector3d(between(-reach, reach), between(-reach, reach), between(-reach, reach));
    }

    /** Gives every parameter made so far a new value. */
    public void shuffle(Scene scene) {
        params.forEach(param -> scene.set(param, between(param.min(), param.max())));
    }
}
