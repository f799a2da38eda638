package io.isomarch.testing;

import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The surface of a stretched solid, as many points on the solid before it is stretched. It reads no stretched field. */
public final class TrueSurface {
    private final Specimen solid;
    private final Vector3dc factors;
    private final List<Vector3d> points = new ArrayList<>();
    private final Dice dice = new Dice(1);

    public TrueSurface(Shape shape, Vector3dc factors) {
        this.solid = Specimen.of(shape);
        this.factors = factors;
        while (points.size() < 6000) {
            Vector3d p = solid.randomPoint(dice);
            if (Math.abs(field(p)) < 0.2 && project(p)) {
                points.add(p.mul(factors));
            }
        }
    }

    public Vector3d anyPoint() {
        return new Vector3d(dice.pick(points));
    }

    /** From the nearest few of the points, each of which then walks over the surface for as long as that brings it nearer.
     * The result is never too low. In a very flat shape about one in 400 is too high, where every walk ends on a further face. */
    public double distance(Vector3dc from) {
        return IntStream.range(0, 30)
                .mapToObj(i -> points.subList(200 * i, 200 * i + 200).stream()
                        .min(Comparator.comparingDouble(from::distanceSquared))
                        .orElseThrow())
                .sorted(Comparator.comparingDouble(from::distanceSquared))
                .limit(12)
                .mapToDouble(start -> walk(start, from))
                .min()
                .orElseThrow();
    }

    private double walk(Vector3d start, Vector3dc from) {
        Vector3d best = start;
        for (int round = 0; round < 200; round++) {
            Vector3d next = dice.direction()
                    .mul(best.distance(from) * Math.pow(0.01, dice.between(0, 1)))
                    .add(best)
                    .div(factors);
            if (project(next) && next.mul(factors).distance(from) < best.distance(from)) {
                best = next;
            }
        }
        return best.distance(from);
    }

    private double field(Vector3dc p) {
        return solid.at(p).field();
    }

    private boolean project(Vector3d p) {
        for (int round = 0; round < 10; round++) {
            double here = field(p);
            if (Math.abs(here) < 1e-6) {
                return true;
            }
            Vector3d gradient = new Vector3d();
            for (int axis = 0; axis < 3; axis++) {
                gradient.setComponent(
                        axis, (field(new Vector3d(p).setComponent(axis, p.get(axis) + 1e-8)) - here) / 1e-8);
            }
            p.fma(-here / Math.max(0.01, gradient.lengthSquared()), gradient);
        }
        return false;
    }

    /** True distances, over the size, of places where a field is 0 that should be so at that size above the surface. */
    public double[] ratios(Specimen grown, double size, int count) {
        List<Double> ratios = new ArrayList<>();
        for (int tries = 0; ratios.size() < count && tries < 40 * count; tries++) {
            Vector3d near = anyPoint();
            Vector3d step = dice.direction().mul(Math.abs(size) / 2);
            Vector3d far = new Vector3d(near).add(step);
            for (int i = 0; i < 12 && grown.at(far).field() * size < 0; i++) {
                far.add(step);
            }
            if (grown.at(far).field() * size > 0) {
                for (int halving = 0; halving < 14; halving++) {
                    Vector3d middle = near.lerp(far, 0.5, new Vector3d());
                    (grown.at(middle).field() * size < 0 ? near : far).set(middle);
                }
                ratios.add(distance(far) / Math.abs(size));
            }
        }
        return ratios.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    }
}
