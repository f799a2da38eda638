package io.isomarch.testing;

import io.isomarch.expr.Scalar;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Cell;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Work;
import io.isomarch.testing.Vocabulary.Trait;
import io.isomarch.testing.Vocabulary.Word;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * Seeded random compositions of the whole {@link Vocabulary}, a few units across and about the origin. Some
 * are empty.
 */
public final class RandomShapes {
    /** The documented reasons for which an operator refuses an operand. Another word is then tried. */
    private static final List<String> FAIR_REFUSALS = List.of(
            "cannot take a fractal",
            "but this one is endless",
            "overlapping copies for each point",
            "bend would wind the shape more than a full turn",
            "bend's radius",
            "wrap would wind the shape more than a full turn",
            "wrap's radius");

    private RandomShapes() {}

    /** Operators nest up to the depth; 0 gives a primitive. */
    public static Shape tree(long seed, int depth) {
        return tree(new Dice(seed), depth);
    }

    public static Shape treeWithoutFractals(long seed, int depth) {
        return tree(new Dice(seed), depth, Trait.FRACTAL);
    }

    public static Shape boundedTree(long seed, int depth) {
        return tree(new Dice(seed), depth, Trait.ENDLESS);
    }

    public static Shape boundedTreeWithoutFractals(long seed, int depth) {
        return tree(new Dice(seed), depth, Trait.FRACTAL, Trait.ENDLESS);
    }

    public static Arbitrary<Shape> trees(int depth, Trait... without) {
        return Arbitraries.longs().withoutEdgeCases().map(seed -> tree(new Dice(seed), depth, without));
    }

    public static Shape tree(Dice dice, int depth, Trait... without) {
        while (true) {
            Word word = dice.pick(depth == 0 || dice.chance(0.1) ? Vocabulary.PRIMITIVES : Vocabulary.OPERATORS);
            if (Collections.disjoint(word.traits(), List.of(without))) {
                try {
                    return Work.checked((Node) word.make().apply(dice, () -> tree(dice, depth - 1, without)));
                } catch (IllegalArgumentException refusal) {
                    if (FAIR_REFUSALS.stream().noneMatch(String.valueOf(refusal.getMessage())::contains)) {
                        throw refusal;
                    }
                }
            }
        }
    }

    /** A shell of up to nine booleans on a coarse grid. Their faces coincide, so it holds patches. */
    public static Shape flush(long seed) {
        Dice dice = new Dice(seed);
        Shape solid = Shapes.box(1, 1, 1);
        for (int i = dice.count(2, 9); i > 0; i--) {
            Shape other = dice.pick(List.of(Shapes.box(1, 1, 1), Shapes.box(0.5, 1, 0.5), Shapes.cylinder(0.5, 1)))
                    .translate(0.5 * dice.count(-2, 2), dice.count(0, 1), 0.5 * dice.count(-1, 1));
            solid = seed % 4 == 0 ? solid.xor(other) : dice.chance(0.5) ? solid.union(other) : solid.subtract(other);
        }
        return solid.shell(0.1);
    }

    /** A shell of blocks that differ from cell to cell, and abut. */
    public static Shape abutting(long seed) {
        Dice dice = new Dice(seed);
        Scalar half = Scalar.of(dice.pick(List.of(0.5, 0.52)));
        double shift = dice.pick(List.of(0.0, 0.5));
        Function<Cell, Shape> block = cell -> Shapes.box(half, cell.random(0).add(0.25), half)
                .subtract(Shapes.sphere(cell.random(1).mul(0.3)).translate(0.5, 0, 0))
                .translate(shift, 0, 0);
        if (seed % 4 == 3) {
            return Shapes.repeat(
                            Axis.Y, 1, 3, cell -> Shapes.box(half, half, half).twist(cell.random(0)))
                    .shell(0.1);
        }
        return (seed % 2 == 0 ? Shapes.tile(1, 0, 1, block) : Shapes.repeat(Axis.X, 1, 3, block))
                .shell(dice.between(0.05, 1.2));
    }

    /** A small tree that is stretched and then grown or shelled; for every fourth seed, twice. */
    public static Shape stretched(long seed) {
        Dice dice = new Dice(seed);
        Shape shape = tree(dice, 1, Trait.FRACTAL, Trait.SAMPLED, Trait.ENDLESS);
        shape = seed % 2 == 0 ? shape.twist(1) : shape;
        for (int times = seed % 4 == 0 ? 2 : 1; times > 0; times--) {
            double across = dice.between(0.5, 2);
            shape = shape.scale(across, dice.between(0.3, 2), dice.chance(0.5) ? across : dice.between(0.5, 2));
            shape = dice.chance(0.5) ? shape.offset(dice.between(0.02, 0.15)) : shape.shell(dice.between(0.05, 0.2));
        }
        return shape;
    }

    /** A few blended pieces on a coarse grid, stretched; for every second seed, twice. For every third they are only united. */
    public static Shape stretchedPieces(long seed) {
        Dice dice = new Dice(seed);
        Shape solid = fewPieces(dice, onGrid(dice), seed % 3 == 0);
        return turnedAndStretched(
                seed % 2 == 0 ? fewPieces(dice, turnedAndStretched(solid, dice), seed % 3 == 0) : solid, dice);
    }

    private static Shape turnedAndStretched(Shape shape, Dice dice) {
        return shape.rotate(dice.count(0, 1) * 0.6, 1, 2, 3)
                .scale(dice.pick(List.of(0.3, 2.0, 8.0)), 1, dice.count(1, 2));
    }

    private static Shape onGrid(Dice dice) {
        return dice.pick(List.of(
                        Shapes.box(0.5, 0.5, 0.5),
                        Shapes.box(1, 0.25, 0.5),
                        Shapes.sphere(0.5),
                        Shapes.cylinder(0.25, 0.75)))
                .translate(0.25 * dice.count(-2, 2), 0.25 * dice.count(-2, 2), 0);
    }

    private static Shape fewPieces(Dice dice, Shape first, boolean unitesOnly) {
        Shape shape = first;
        for (int i = dice.count(1, 2); i > 0; i--) {
            double width = dice.between(0.02, 0.3);
            Blend blend = dice.pick(
                    List.of(Blend.smooth(width), Blend.chamfer(width), Blend.round(width), Blend.stairs(width, 3)));
            int mode = unitesOnly ? 0 : dice.count(0, 4);
            shape = mode < 2
                    ? shape.union(onGrid(dice), blend)
                    : mode < 4
                            ? shape.subtract(onGrid(dice), blend)
                            : shape.intersect(onGrid(dice).scale(2), blend);
        }
        return shape;
    }

    /** Its operators, for a failure's message. */
    public static String describe(Shape shape) {
        Node node = (Node) shape;
        String name = node.operator().getClass().getSimpleName();
        return node.children().isEmpty()
                ? name
                : node.children().stream()
                        .map(RandomShapes::describe)
                        .collect(Collectors.joining(", ", name + "(", ")"));
    }
}
