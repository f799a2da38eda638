package io.isomarch.shape.fractal;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Fold;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Mirrors;
import io.isomarch.shape.node.Placement;
import java.util.List;
import java.util.Locale;

/** One map of the point, with its numbers. */
public record FoldStep(Move move, List<Scalar> numbers) implements Fold, Code.Source {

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
        TRANSLATE(3);

        final int numbers;

        Move(int numbers) {
            this.numbers = numbers;
        }
    }

    public static FoldStep of(Move move, Scalar... numbers) {
        return new FoldStep(move, List.of(numbers));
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

    Vec3 apply(Vec3 z, Growth growth) {
        return switch (move) {
            case PLANE -> Mirrors.fold(z, vector(), numbers.get(3));
            case ABS -> z.abs();
            case BOX -> Mirrors.intoCube(z, numbers.get(0));
            case MENGER -> Mirrors.sorted(z.abs());
            case SIERPINSKI -> Mirrors.tetrahedral(z);
            case TRANSLATE -> z.add(vector());
            case ROTATE -> {
                Scalar half = numbers.get(3).mul(0.5);
                Placement.Quaternion turn = new Placement.Quaternion(vector().mul(half.sin()), half.cos());
                yield Axes.each(axis -> z.dot(turn.row(axis)));
            }
            case SCALE -> {
                growth.stretch(numbers.get(0), Terms.ZERO);
                yield z.mul(numbers.get(0));
            }
            case SPHERE -> {
                Scalar inverse = Terms.ONE.div(z.length().max(numbers.get(0)));
                Scalar factor = inverse.mul(numbers.get(1)).square().max(1);
                growth.stretch(factor, inverse);
                yield z.mul(factor);
            }
        };
    }

    /** What it multiplies every length by, a sphere fold aside. */
    Scalar scale() {
        return move == Move.SCALE ? numbers.get(0) : Terms.ONE;
    }

    Scalar greatestStretch() {
        return move == Move.SPHERE ? numbers.get(1).div(numbers.get(0)).square() : scale();
    }

    /** How far from the origin a point can be, if this takes it to within the radius. */
    Scalar radiusBefore(Scalar radius) {
        return switch (move) {
            case PLANE -> radius.sub(numbers.get(3).min(0).mul(2));
            case BOX -> radius.add(numbers.get(0).mul(2 * Math.sqrt(3)));
            case TRANSLATE -> radius.add(vector().length());
            default -> radius.div(scale());
        };
    }

    @Override
    public Code code() {
        List<Object> arguments =
                move == Move.ROTATE ? List.of(numbers.get(3), numbers.subList(0, 3)) : List.of(numbers);
        return Code.function("Fold." + move.name().toLowerCase(Locale.ROOT), arguments.toArray());
    }

    @Override
    public String toString() {
        return Code.text(this);
    }
}
