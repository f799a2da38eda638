package io.isomarch.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** What every shape promises, as searches for a pair of points that breaks it. */
public final class Promise {
    private static final double ROUNDING = 1e-9;

    private Promise() {}

    /** Two points that floats hold exactly. */
    public record Pair(Vector3d a, Vector3d b) {
        public Pair {
            a = new Vector3d(new Vector3f().set(a));
            b = new Vector3d(new Vector3f().set(b));
        }
    }

    /**
     * Pairs at gaps from 1e-6 to 1, in random directions and along the gradient. Gradients alone miss seams, so every
     * fourth pair is halved again and again towards its steeper end, which closes in on any jump.
     */
    public static List<Pair> pairs(Specimen shape, Dice dice, int count) {
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Vector3d a = shape.randomPoint(dice);
            if (i % 2 == 1) {
                a.fma(-shape.at(a).distance() * dice.between(0.8, 1.3), shape.uphill(a));
            }
            Vector3d heading = i % 3 == 0 ? shape.uphill(a) : dice.direction();
            pairs.add(
                    i % 4 == 0
                            ? steepest(shape, a, heading.add(a))
                            : new Pair(
                                    a,
                                    heading.mul(Math.pow(1e-6, dice.between(0, 1)))
                                            .add(a)));
        }
        return pairs;
    }

    /** A short piece of the way between two points, found by halving towards the steeper end. It changes both. */
    public static Pair steepest(Specimen shape, Vector3d a, Vector3d b) {
        double atA = shape.at(a).distance();
        double atB = shape.at(b).distance();
        for (int halving = 0; halving < 14; halving++) {
            Vector3d middle = a.lerp(b, 0.5, new Vector3d());
            double between = shape.at(middle).distance();
            if (Math.abs(between - atA) > Math.abs(between - atB)) {
                b.set(middle);
                atB = between;
            } else {
                a.set(middle);
                atA = between;
            }
        }
        return new Pair(a, b);
    }

    /** Pairs between which the distance changes by more than their gap. */
    public static Stream<String> tooSteep(Specimen shape, List<Pair> pairs) {
        return pairs.stream().flatMap(pair -> tooSteep(pair, shape.at(pair.a), shape.at(pair.b), ROUNDING));
    }

    public static Stream<String> tooSteep(Pair pair, Reading a, Reading b, double slack) {
        // An empty shape's distance is so vast that its last bit is wider than most gaps.
        double lastBits = 2 * Math.ulp(Math.min(Math.abs(a.distance()), Math.abs(b.distance())));
        double excess = Math.abs(a.distance() - b.distance()) - lastBits - pair.a.distance(pair.b);
        return fault(
                excess <= slack * Math.max(1, pair.a.length()),
                () -> "too steep by " + excess + " over " + pair + ": " + a + ", " + b);
    }

    /** Points where the distance is on the other side of zero from the field, or further from it. */
    public static Stream<String> wrongSign(Specimen shape, List<Pair> pairs) {
        return pairs.stream().map(Pair::a).flatMap(point -> {
            Reading here = shape.at(point);
            double along = here.distance() * Math.signum(here.field());
            // Under an offset or a blend, a fractal's bound may reach 0 early, but only near its bounds.
            boolean mayBeZero = Math.abs(here.field()) < 1e-6 || (shape.growsAFractal() && shape.gap(point) < 1);
            boolean right = shape.isFractal()
                    ? along > 0 || (mayBeZero && along >= -ROUNDING)
                    : (along > 0 || Math.abs(here.field()) < ROUNDING) && along <= Math.abs(here.field()) + ROUNDING;
            return fault(right, () -> here + " at " + point);
        });
    }

    /** Points of the solid that lie outside its bounds. */
    public static Stream<String> outsideBounds(Specimen shape, List<Pair> pairs) {
        return pairs.stream()
                .flatMap(pair -> Stream.of(pair.a, pair.b))
                .flatMap(point -> fault(
                        shape.at(point).field() > -ROUNDING || shape.boundsHold(point),
                        () -> "solid outside its bounds at " + point));
    }

    public static Stream<String> fault(boolean right, Supplier<String> description) {
        return right ? Stream.empty() : Stream.of(description.get());
    }
}
