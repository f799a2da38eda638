package io.isomarch.testing;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.clay.Clay;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Vector3dc;

/** Clays for the random trees. Sculpting takes far longer than making any other shape, so a few are made once. */
public final class Lumps {
    private static final Map<Integer, Shape> MADE = new ConcurrentHashMap<>();

    private Lumps() {}

    static Shape any(Dice dice) {
        return MADE.computeIfAbsent(dice.count(0, 7), seed -> {
            Dice own = new Dice(seed);
            Shape base = seed % 4 < 2 ? box(0.7, 0.4, 0.5) : sphere(0.6).noise(0.1, 2, 2);
            Clay clay = seed % 2 == 0 ? Clay.of(base, 0.1) : Clay.bake(base, 0.1);
            for (int i = 0; i < 3; i++) {
                clay = stroke(clay, own, own.point(0.5));
            }
            return clay.shape();
        });
    }

    /** Any kind of stroke, of a few cells. */
    public static Clay stroke(Clay clay, Dice dice, Vector3dc at) {
        double size = clay.cell() * dice.between(2, 6);
        Shape brush = dice.pick(List.of(
                        sphere(size),
                        box(size, size / 2, size).rotate(dice.between(0, 1), dice.axis()),
                        torus(size, size / 2),
                        sphere(size).scale(1, 0.5, 1).union(box(size / 2, size, size / 2))))
                .translate(at);
        Material material = Material.color(dice.count(0, 0xffffff)).roughness(dice.between(0, 1));
        Shape painted = dice.chance(0.5) ? brush.material(material) : brush;
        double width = clay.cell() * dice.between(0.5, 4);
        Blend blend = dice.pick(
                List.of(Blend.smooth(width), Blend.round(width), Blend.chamfer(width), Blend.stairs(width, 2)));
        return switch (dice.count(0, 8)) {
            case 0 -> clay.union(painted);
            case 1, 2 -> clay.union(painted, blend);
            case 3 -> clay.subtract(painted);
            case 4, 5 -> clay.subtract(painted, blend);
            case 6 -> clay.paint(brush, material, blend);
            case 7 -> clay.smooth(painted, width);
            default -> clay.flatten(painted, at, dice.direction(), blend);
        };
    }
}
