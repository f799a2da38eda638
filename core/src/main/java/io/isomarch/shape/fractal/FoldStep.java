package io.isomarch.shape.fractal;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Fold;
import io.isomarch.shape.custom.Declared;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Mirrors;
import io.isomarch.shape.node.Placement;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One map of the point, with its numbers.
 *
 * @param trap the formula of a {@link Move#TRAP}, whose numbers they are
 */
public record FoldStep(
        Move move, List<Scalar> numbers, @Nullable Formula trap) implements Fold, Code.Source {

    public enum Move {
        /** The unit normal and the offset. */
        PLANE(4),
        ABS(0),
        /** The limit. */
        BOX(1),
        /** The least radius and the fixed one. */
        SPHERE(2),
        MENGER(0),
        SIERPINSKI(0),
        /** The unit axis and the angle. */
        ROTATE(4),
        SCALE(1),
        TRANSLATE(3),
        SORT(0),
        /** Half the side of the cube. */
        WRAP(1),
        /** The radius. */
        INVERSION(1),
        ADD_START(0),
        SQUARE(0),
        /** The four components. */
        ADD_QUATERNION(4),
        TRAP(0);

        final int numbers;

        Move(int numbers) {
            this.numbers = numbers;
        }

        /** Whether only an {@link EscapeTime} can take it. */
        boolean needsEscape() {
            return this == INVERSION || this == ADD_START || this == SQUARE || this == ADD_QUATERNION;
        }

        /** Whether it brings points from any distance near the origin. */
        boolean gathers() {
            return this == WRAP || this == INVERSION;
        }
    }

    /** Within this share of its radius an inversion is a plain scaling, so that it has no pole. */
    private static final double INVERSION_CORE = 1e-3;

    /** A longer quaternion is shortened to this before it is squared, which keeps floats from overflowing. */
    private static final double LONGEST_SQUARED = 1e4;

    /** A shorter one counts as this long in the derivative, which would otherwise vanish. */
    private static final double SHORTEST_SQUARED = 0.25;

    public static FoldStep of(Move move, Scalar... numbers) {
        return new FoldStep(move, List.of(numbers), null);
    }

    public static FoldStep trap(UnaryOperator<Vec3> formula) {
        Formula.Bound bound = Declared.capture("trap", formula);
        return new FoldStep(Move.TRAP, bound.numbers(), bound.formula());
    }

    /** A plane or a rotation. */
    public static FoldStep of(Move move, Vec3 direction, Scalar amount) {
        Vec3 unit = direction.normalize();
        return of(move, unit.x(), unit.y(), unit.z(), amount);
    }

    public static FoldStep sphere(Scalar minRadius, Scalar fixedRadius) {
        Checks.atMost(
                "minRadius",
                Checks.within("minRadius", minRadius, 1e-3, 1e3),
                "fixedRadius",
                Checks.within("fixedRadius", fixedRadius, 1e-3, 1e3));
        return of(Move.SPHERE, minRadius.min(fixedRadius), fixedRadius);
    }

    private Vec3 vector() {
        return Vec3.of(numbers.get(0), numbers.get(1), numbers.get(2));
    }

    void apply(Orbit orbit) {
        Vec3 z = orbit.z();
        switch (move) {
            case PLANE -> orbit.moveTo(Mirrors.fold(z, vector(), numbers.get(3)));
            case ABS -> orbit.moveTo(z.abs());
            case BOX -> orbit.moveTo(Mirrors.intoCube(z, numbers.get(0)));
            case MENGER -> orbit.moveTo(Mirrors.sorted(z.abs()));
            case SIERPINSKI -> orbit.moveTo(Mirrors.tetrahedral(z));
            case SORT -> orbit.moveTo(Mirrors.sorted(z));
            case TRANSLATE -> orbit.moveTo(z.add(vector()));
            case WRAP -> {
                // A triangle wave that passes small numbers on as they are, with no loss of precision.
                Scalar half = numbers.get(0);
                Vec3 centred = z.sub(z.div(half.mul(4)).round().mul(half.mul(4)));
                orbit.moveTo(Mirrors.intoCube(centred, half));
            }
            case ROTATE -> {
                Scalar half = numbers.get(3).mul(0.5);
                Placement.Quaternion turn = new Placement.Quaternion(vector().mul(half.sin()), half.cos());
                orbit.moveTo(Axes.each(axis -> z.dot(turn.row(axis))));
            }
            case SCALE -> orbit.scale(numbers.get(0), scale(), Terms.ZERO);
            case SPHERE -> {
                Scalar inverse = Terms.ONE.div(orbit.length().max(numbers.get(0)));
                Scalar factor = inverse.mul(numbers.get(1)).square().max(1);
                orbit.scale(factor, factor, inverse);
            }
            case INVERSION -> {
                Scalar inverse = Terms.ONE.div(orbit.length().max(numbers.get(0).mul(INVERSION_CORE)));
                Scalar factor = inverse.mul(numbers.get(0)).square();
                orbit.scale(factor, factor, inverse);
            }
            case ADD_START -> orbit.addStart();
            case SQUARE -> {
                Scalar length = orbit.length();
                Scalar size = length.clamp(SHORTEST_SQUARED, LONGEST_SQUARED);
                Scalar shrink = Scalar.of(LONGEST_SQUARED)
                        .div(length.max(LONGEST_SQUARED))
                        .square();
                Scalar twice = z.x().mul(shrink).mul(2);
                Scalar real =
                        z.x().square().sub(z.yz().dot(z.yz())).sub(orbit.w().square());
                orbit.moveTo(
                        Vec3.of(real.mul(shrink), z.y().mul(twice), z.z().mul(twice)),
                        orbit.w().mul(twice));
                orbit.growth().stretch(size.mul(2), Terms.ONE.div(size));
            }
            case ADD_QUATERNION -> orbit.moveTo(z.add(vector()), orbit.w().add(numbers.get(3)));
            case TRAP ->
                orbit.trap((Vec3) Objects.requireNonNull(trap)
                        .apply(Terms.list(z), numbers)
                        .get(0));
        }
    }

    /** What it multiplies every length by, if that is the same everywhere. */
    Scalar scale() {
        return move == Move.SCALE ? numbers.get(0).abs() : Terms.ONE;
    }

    Scalar greatestStretch() {
        return switch (move) {
            case SPHERE -> numbers.get(1).div(numbers.get(0)).square();
            case INVERSION -> Scalar.of(1 / (INVERSION_CORE * INVERSION_CORE));
            case SQUARE -> Scalar.of(2 * LONGEST_SQUARED);
            default -> scale();
        };
    }

    /**
     * How far from the origin a point can be, if this takes it to within the radius. It must not {@linkplain Move#gathers gather}.
     *
     * @param start how far the orbit's starting point can be
     */
    Scalar radiusBefore(Scalar radius, Scalar start) {
        return switch (move) {
            case PLANE -> radius.sub(numbers.get(3).min(0).mul(2));
            case BOX -> radius.add(numbers.get(0).mul(2 * Math.sqrt(3)));
            case TRANSLATE -> radius.add(vector().length());
            case ADD_QUATERNION -> radius.add(vector().length().hypot(numbers.get(3)));
            case ADD_START -> radius.add(start);
            case SQUARE ->
                radius.lessThan(0.1 * LONGEST_SQUARED * LONGEST_SQUARED).select(radius.sqrt(), Scalar.of(Far.ENDLESS));
            default -> radius.div(scale());
        };
    }

    @Override
    public Code code() {
        String name = switch (move) {
            case ADD_START -> "addStart";
            case ADD_QUATERNION -> "addQuaternion";
            default -> move.name().toLowerCase(Locale.ROOT);
        };
        List<Object> arguments = trap != null
                ? List.of(new Declared.Lambda(trap.asWritten(numbers).get(0)))
                : move == Move.ROTATE ? List.of(numbers.get(3), numbers.subList(0, 3)) : List.of(numbers);
        return Code.function("Fold." + name, arguments.toArray());
    }

    @Override
    public String toString() {
        return Code.text(this);
    }
}
