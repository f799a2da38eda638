package io.isomarch.benchmarks;

import io.isomarch.benchmarks.library.ClayQuarry;
import io.isomarch.examples.physics.Simulation;
import io.isomarch.examples.physics.Toys;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.ode4j.ode.DBody;

/**
 * Sets the physics example's whole step on the dug quarry against the same on a flat box:
 * {@code mvn -q -Pframes package "-Dmain=io.isomarch.benchmarks.PhysicsBenchmark" "-Dargs=400"}. No body may sleep.
 */
public final class PhysicsBenchmark {
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

    /** The bodies fall, tumble and settle in the first half of a round, and mostly rest in the second. */
    private static final int HALF_ROUND = 180;

    private static final int WARM_ROUNDS = 4;
    private static final int ROUNDS = 5;

    /** Milliseconds of this thread's CPU time for a step, in each half of a round. */
    private record Times(double tumbling, double resting) {
        double whole() {
            return (tumbling + resting) / 2;
        }
    }

    private record Round(Times clay, Times box) {}

    private static final class Run {
        private final Simulation simulation;
        private final List<DBody> bodies;

        Run(Shape ground) {
            simulation = new Simulation(Scene.of(ground));
            simulation.world().setAutoDisableFlag(false);
            bodies = Toys.add(simulation);
        }

        Times round(int seed) {
            Toys.drop(bodies, 1.2, new Random(seed));
            Times times = new Times(halfRound(), halfRound());
            if (bodies.stream()
                    .anyMatch(body -> !body.isEnabled() || body.getPosition().get1() < -9)) {
                throw new IllegalStateException("a body is asleep or has left the ground, so the times do not compare");
            }
            return times;
        }

        private double halfRound() {
            long start = CLOCK.getCurrentThreadCpuTime();
            for (int i = 0; i < HALF_ROUND; i++) {
                simulation.step();
            }
            return (CLOCK.getCurrentThreadCpuTime() - start) / 1e6 / HALF_ROUND;
        }
    }

    private PhysicsBenchmark() {}

    /** Takes the number of digs; with none, 400. */
    public static void main(String[] args) {
        int digs = args.length == 0 ? 400 : Integer.parseInt(args[0]);
        ClayQuarry quarry = new ClayQuarry(digs, 1, true);
        for (int i = 0; i < digs; i++) {
            quarry.stroke();
        }
        Run clay = new Run(quarry.clay().shape());
        Run box = new Run(Shapes.box(14, 5, 14).translate(0, -5, 0));
        List<Round> rounds = new ArrayList<>();
        for (int i = 0; i < WARM_ROUNDS + ROUNDS; i++) {
            rounds.add(new Round(clay.round(i), box.round(i)));
        }
        rounds.subList(0, WARM_ROUNDS).clear();
        report("Tumbling", rounds, Times::tumbling);
        report("Resting", rounds, Times::resting);
        report("In all", rounds, Times::whole);
    }

    private static void report(String what, List<Round> rounds, ToDoubleFunction<Times> part) {
        double clay = Result.median(rounds, round -> part.applyAsDouble(round.clay));
        double box = Result.median(rounds, round -> part.applyAsDouble(round.box));
        System.out.printf(
                Locale.ROOT,
                "%-9s %6.3f ms a step on clay / %6.3f ms on the box = %.2fx%n",
                what,
                clay,
                box,
                clay / box);
    }
}
