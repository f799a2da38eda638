package io.isomarch.testing;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Every primitive and operator, with random arguments of about unit size. */
public final class Vocabulary {
    private Vocabulary() {}

    /** What some tests cannot take. */
    public enum Trait {
        FRACTAL,
        ENDLESS
    }

    /** One way to make a shape. It asks for as many operands as it needs. */
    public record Word(String name, Set<Trait> traits, BiFunction<Dice, Supplier<Shape>, Shape> make) {}

    public static final List<Word> PRIMITIVES = List.of(
            leaf("sphere", d -> sphere(d.size())),
            leaf("box", d -> box(d.size(), d.size(), d.size())),
            leaf("roundedBox", d -> roundedBox(d.size(), d.size(), d.size(), d.thickness())),
            leaf("torus", d -> torus(d.size(), d.number(0.05, 0.4))),
            leaf("cylinder", d -> cylinder(d.size(), d.size())),
            leaf("capsule", d -> capsule(d.point(1), d.point(1), d.between(0.05, 0.4))),
            leaf(
                    "plane",
                    d -> plane(d.chance(0.5) ? d.direction() : new Vector3d(0, 1, 0), d.between(-1, 0)),
                    Trait.ENDLESS),
            leaf(
                    "mandelbox",
                    d -> mandelbox(d.number(-2.8, -1.5), d.count(2, 8)).scale(0.4),
                    Trait.FRACTAL));

    public static final List<Word> OPERATORS = List.of(
            word("union", (d, s) -> s.get().union(moved(d, s.get()))),
            word("intersect", (d, s) -> s.get().intersect(s.get())),
            word("subtract", (d, s) -> s.get().subtract(moved(d, s.get()))),
            word("blended union", (d, s) -> s.get().union(moved(d, s.get()), blend(d))),
            word("blended intersect", (d, s) -> s.get().intersect(s.get(), blend(d))),
            word("blended subtract", (d, s) -> s.get().subtract(moved(d, s.get()), blend(d))),
            word("short chain", (d, s) -> chain(d, s, d.count(2, 5))),
            word("long chain", (d, s) -> chain(d, s, d.count(6, 12))),
            word("translate", (d, s) -> moved(d, s.get())),
            word("rotate", (d, s) -> s.get().rotate(d.between(-3, 3), new Vector3f().set(d.direction()))),
            word("scale", (d, s) -> s.get().scale(d.number(0.4, 1.8))),
            word("material", (d, s) -> s.get().material(Material.color(d.count(0, 0xffffff)))),
            word("counted repeat", (d, s) -> s.get().repeat(d.axis(), d.number(0.6, 2.5), d.count(1, 5))),
            word("row", (d, s) -> s.get().repeat(d.axis(), d.number(0.8, 3)), Trait.ENDLESS),
            word(
                    "grid",
                    (d, s) -> s.get().repeat(d.number(1.5, 4), d.number(1.5, 4), d.number(1.5, 4)),
                    Trait.ENDLESS));

    private static Word leaf(String name, Function<Dice, Shape> make, Trait... traits) {
        return word(name, (dice, operands) -> make.apply(dice), traits);
    }

    private static Word word(String name, BiFunction<Dice, Supplier<Shape>, Shape> make, Trait... traits) {
        return new Word(name, Set.of(traits), make);
    }

    private static Shape moved(Dice d, Shape shape) {
        return shape.translate(d.coordinate(), d.coordinate(), d.coordinate());
    }

    private static Blend blend(Dice d) {
        return Blend.smooth(d.number(0, 0.5));
    }

    /** Two operands in many places, so that a long chain makes few kinds. */
    private static Shape chain(Dice d, Supplier<Shape> operands, int links) {
        List<Shape> pieces = List.of(operands.get(), sphere(d.number(0.2, 0.6)));
        Shape chain = pieces.get(0);
        for (int i = 0; i < links; i++) {
            Shape piece = d.pick(pieces);
            Blend blend = d.chance(0.4) ? io.isomarch.shape.node.Joint.HARD : blend(d);
            double mode = d.between(0, 1);
            chain = mode < 0.6
                    ? chain.union(moved(d, piece), blend)
                    : mode < 0.92
                            ? chain.subtract(moved(d, piece), blend)
                            : chain.intersect(sphere(d.number(1, 2)), blend);
        }
        return chain;
    }
}
