package io.isomarch.testing;

import io.isomarch.shape.Axis;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** Seeded random solids on a coarse grid of round numbers, where faces coincide often. */
public final class RandomCsg {
    /** Every solid lies within this of the origin, along each axis. */
    public static final double REACH = 3;

    private final Dice dice;
    private final double step;
    private final List<Csg> used = new ArrayList<>();

    private boolean emptyPieces = true;

    public RandomCsg(long seed) {
        dice = new Dice(seed);
        // Only the first is exact in binary.
        step = dice.pick(List.of(0.25, 0.25, 0.1, 0.2, 0.3));
    }

    /** Leaves out pieces of no size, to which an offset rightly gives a thickness. */
    public RandomCsg withoutEmptyPieces() {
        emptyPieces = false;
        return this;
    }

    /** Mostly a short chain of booleans, and one time in four a chain long enough to become an edit list. */
    public Csg solid() {
        return solid(dice.chance(0.25) ? dice.count(6, 14) : dice.count(1, 3));
    }

    /** A block and so many edits, each of one or two booleans. */
    public Csg solid(int edits) {
        int height = dice.count(1, 4);
        Csg solid = dice.chance(0.6) ? Csg.box(size(2, 4), height * step, size(2, 4)) : upright(4, height);
        used.clear();
        used.add(solid);
        for (int i = 0; i < edits; i++) {
            solid = edited(solid, height);
        }
        return dice.chance(0.2) ? solid.quarterTurn(dice.axis()) : solid;
    }

    /** The pitch of the grid. */
    public double step() {
        return step;
    }

    /** A point of the grid, which is likely to lie in the plane of a face or on an axis. */
    public Vector3d gridPoint() {
        return new Vector3d(size(-4, 4), size(-4, 4), size(-4, 4));
    }

    private Csg edited(Csg solid, int height) {
        return switch (dice.count(0, emptyPieces ? 11 : 10)) {
            case 0, 1 -> solid.union(piece());
            case 2, 3 -> solid.subtract(piece());
            case 4 -> solid.intersect(placed(Csg.box(size(3, 4), size(2, 4), size(3, 4)), 1));
            case 5 -> solid.xor(dice.chance(0.3) ? dice.pick(used) : piece());
            case 6 -> {
                Csg block = piece();
                yield solid.union(block).subtract(block);
            }
            case 7 -> dice.chance(0.7) ? solid.subtract(dice.pick(used)) : solid.union(dice.pick(used));
            // A bore that ends flush with both faces of the block.
            case 8, 9 -> solid.subtract(upright(2, height).translate(size(-1, 1), 0, size(-1, 1)));
            case 10 -> withAbuttingCutters(solid);
            default -> dice.chance(0.7) ? solid.union(placed(nothing(), 3)) : solid.subtract(placed(nothing(), 3));
        };
    }

    private Csg withAbuttingCutters(Csg solid) {
        double half = size(1, 2);
        Csg cutter = Csg.box(half, size(1, 4), size(1, 4));
        Vector3d at = new Vector3d(size(-3, 1), size(-2, 2), size(-2, 2));
        Csg first = cutter.translate(at.x, at.y, at.z);
        Csg second = cutter.translate(at.x + 2 * half, at.y, at.z);
        return dice.chance(0.5) ? solid.subtract(first).subtract(second) : solid.subtract(first.union(second));
    }

    private Csg piece() {
        Csg piece = dice.chance(0.2) ? Csg.sphere(size(1, 3)) : upright(3, dice.count(1, 3));
        if (dice.chance(0.15)) {
            piece = piece.subtract(upright(1, dice.count(1, 3)));
        }
        piece = placed(dice.chance(0.3) ? piece.quarterTurn(dice.axis()) : piece, 3);
        used.add(piece);
        return piece;
    }

    /** A box, a cylinder or a revolved polygon with an edge on the axis. */
    private Csg upright(int widest, int height) {
        double h = height * step;
        return switch (dice.count(0, 4)) {
            case 0, 1 -> Csg.box(size(1, widest), h, size(1, widest));
            case 2, 3 -> Csg.cylinder(size(1, widest), h);
            default -> Csg.lathe(0, -h, size(1, widest), -h, size(1, widest), 0, size(1, widest), h, 0, h);
        };
    }

    private Csg nothing() {
        return switch (dice.count(0, 4)) {
            case 0 -> Csg.sphere(0);
            case 1 -> Csg.box(size(1, 3), 0, size(1, 3)).quarterTurn(dice.pick(List.of(Axis.X, Axis.Y)));
            case 2 -> Csg.cylinder(0, size(1, 3));
            case 3 -> Csg.sphere(size(1, 3)).emptyShell();
            default -> Csg.box(size(1, 3), size(1, 3), size(1, 3)).emptyShell();
        };
    }

    private Csg placed(Csg piece, int steps) {
        return piece.translate(size(-steps, steps), size(-steps, steps), size(-steps, steps));
    }

    private double size(int least, int most) {
        return dice.count(least, most) * step;
    }
}
