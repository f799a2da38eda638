package io.isomarch.examples.physics;

import io.isomarch.shape.Material;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ode4j.math.DQuaternion;
import org.ode4j.ode.DBody;

/** Forty balls, capsules and boxes. */
public final class Toys {
    private static final int COLUMNS = 8;
    private static final int ROWS = 5;
    private static final int[] COLORS = {0xe04838, 0xf0c040, 0x3880d8, 0xf0f0e8, 0x9058c0};

    private Toys() {}

    public static List<DBody> add(Simulation simulation) {
        return IntStream.range(0, COLUMNS * ROWS)
                .mapToObj(i -> {
                    Material paint = Material.color(COLORS[i % COLORS.length]).roughness(0.4);
                    return switch (i % 3) {
                        case 0 -> simulation.addBall(0.25, paint);
                        case 1 -> simulation.addCapsule(0.16, 0.45, paint);
                        default -> simulation.addBox(0.2, 0.2, 0.2, paint);
                    };
                })
                .toList();
    }

    /** Lets them go, spinning, from a grid of this pitch over the origin. */
    public static void drop(List<DBody> bodies, double pitch, Random random) {
        for (int i = 0; i < bodies.size(); i++) {
            DBody body = bodies.get(i);
            int row = i / COLUMNS;
            body.setPosition(
                    pitch * (i % COLUMNS - (COLUMNS - 1) / 2.0),
                    1.2 + random.nextDouble(),
                    pitch * (row - (ROWS - 1) / 2.0));
            // The engine normalises it.
            body.setQuaternion(new DQuaternion(
                    random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian()));
            body.setLinearVel(0, 0, 0);
            body.setAngularVel(3 * random.nextGaussian(), 3 * random.nextGaussian(), 3 * random.nextGaussian());
            body.enable();
        }
    }
}
