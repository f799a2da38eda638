package io.isomarch.shape;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Noise;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Parts;
import io.isomarch.testing.RandomShapes;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A stride through noise is longer than its distance, and yet the ball of that radius holds no surface. */
class NoiseStrideTest {
    private static final Shape GROUND = plane(0, 1, 0, 0);

    /** A shape's first part, in that part's own space. */
    private static final class Sight {
        private final Part part;
        private final Evaluator evaluator;

        Sight(Shape shape) {
            Plan plan = Parts.plan(Scene.of(shape), false);
            part = Parts.of(plan, null).get(0);
            evaluator = plan.evaluator(null);
        }

        double field(Vector3d p) {
            return evaluator.sight(part.instance(), p.x, p.y, p.z, 0, Far.ENDLESS);
        }

        double stride(Vector3d p) {
            field(p);
            return evaluator.step();
        }

        double distance(Vector3d p) {
            evaluator.bound(part.instance(), p.x, p.y, p.z);
            return evaluator.step();
        }

        /** The least field that a search finds on the stride's sphere, counted from the point's own side. */
        double leastAround(Vector3d p, Dice dice) {
            double stride = stride(p);
            double side = Math.signum(field(p));
            assertThat(stride * side).isNotNegative();
            Vector3d worst = dice.direction();
            double least = Double.POSITIVE_INFINITY;
            for (int i = 0; i < 60; i++) {
                Vector3d way =
                        dice.direction().mul(4 * Math.pow(0.93, i)).add(worst).normalize();
                double field = side * field(new Vector3d(p).fma(stride, way));
                if (field < least) {
                    least = field;
                    worst = way;
                }
            }
            return least;
        }
    }

    static Stream<Shape> noisyShapes() {
        Shape hills = GROUND.noise(1, 0.3, 4);
        return Stream.of(
                GROUND.noise(1, 0.7, 1),
                GROUND.noise(-3, 1, 2),
                GROUND.noise(1.5, -0.3, 5),
                GROUND.noise(0.5, 0.5, 12),
                plane(1, 2, 3, 0.5)
                        .rotate(1, 1, 1, 0)
                        .scale(3)
                        .translate(1, 0, 0)
                        .noise(1, 0.4, 3),
                sphere(2).noise(0.5, 1, 3),
                box(1, 2, 0.5).twist(1).noise(0.3, 1, 2),
                hills.noise(0.1, 3, 2),
                hills.offset(0.7),
                hills.shell(0.5),
                hills.union(sphere(1).translate(0, 1.5, 0), Blend.smooth(1)),
                box(3, 3, 3).subtract(hills, Blend.smooth(0.5)),
                hills.intersect(box(2, 2, 2)).twist(0.5),
                hills.scale(1, 0.5, 2));
    }

    @ParameterizedTest
    @MethodSource("noisyShapes")
    void noSurfaceLiesWithinAStride(Shape shape) {
        Sight sight = new Sight(shape);
        Dice dice = new Dice(1);
        for (int i = 0; i < 1000; i++) {
            Vector3d p = dice.point(3);
            assertThat(sight.leastAround(p, dice)).as("around %s", p).isGreaterThan(-1e-9);
        }
    }

    @Test
    void norOnRandomTrees() {
        for (int seed = 0; seed < 30; seed++) {
            Dice dice = new Dice(seed);
            Shape tree = RandomShapes.boundedTreeWithoutFractals(seed, 2);
            Sight sight = new Sight(tree.noise(dice.between(0.05, 0.4), dice.between(0.3, 3), dice.count(1, 4)));
            for (int i = 0; i < 40; i++) {
                Vector3d p = dice.point(2);
                assertThat(sight.leastAround(p, dice))
                        .as("seed %d, around %s", seed, p)
                        .isGreaterThan(-1e-9);
            }
        }
    }

    @Test
    void onHillsItIsNearlyTwiceTheDistance() {
        Sight sight = new Sight(GROUND.noise(4, 0.06, 5));
        Dice dice = new Dice(1);
        double ratios = 0;
        for (int i = 0; i < 1000; i++) {
            Vector3d p = dice.point(100).mul(1, 0.03, 1);
            ratios += sight.stride(p) / sight.distance(p);
        }
        assertThat(ratios / 1000).isGreaterThan(1.8);
    }

    /** The second derivative is linear in a cell's eight values, so its most is the sum of their weights' sizes. */
    @Test
    void noCellIsMoreCurvedThanStated() {
        Dice dice = new Dice(1);
        double step = 1e-3;
        double most = 0;
        for (int i = 0; i < 100_000; i++) {
            Vector3d t = new Vector3d(dice.between(0, 1), dice.between(0, 1), dice.between(0, 1));
            Vector3d along = dice.direction().mul(step);
            double sum = 0;
            for (int corner = 0; corner < 8; corner++) {
                sum += Math.abs(weight(corner, new Vector3d(t).add(along))
                        - 2 * weight(corner, t)
                        + weight(corner, new Vector3d(t).sub(along)));
            }
            most = Math.max(most, sum / (step * step));
        }
        assertThat(most).isBetween(14.0, Noise.OCTAVE_CURVATURE);
    }

    private static double weight(int corner, Vector3d place) {
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            double t = place.get(axis);
            double eased = t * t * t * (10 + t * (6 * t - 15));
            weight *= (corner >> axis & 1) == 1 ? eased : 1 - eased;
        }
        return weight;
    }
}
