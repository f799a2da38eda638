package io.isomarch.testing;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Op;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A random formula of three numbers, built in {@code expr} and worked out in plain Java side by side. */
public final class RandomFormula {
    /** A term, and what it should come to. */
    public record Known(Scalar term, double value) {}

    private static final int OPERATIONS = 34;

    private final Dice dice;
    private final List<Known> pool = new ArrayList<>();

    private RandomFormula(long seed) {
        dice = new Dice(seed);
    }

    /** The sum of so many steps, each of which reads earlier ones. Its structure depends on the seed alone. */
    public static Known of(long seed, int steps, Vec3 input, Vector3dc value) {
        RandomFormula formula = new RandomFormula(seed);
        formula.pool.addAll(List.of(
                new Known(input.x(), value.x()), new Known(input.y(), value.y()), new Known(input.z(), value.z())));
        Known sum = new Known(Scalar.of(0), 0);
        for (int i = 0; i < steps; i++) {
            Known next = formula.step(
                    formula.dice.count(0, OPERATIONS - 1), formula.operand(), formula.operand(), formula.operand());
            sum = new Known(sum.term.add(next.term), sum.value + next.value);
            // Kept small, so that rounding does not grow, and off whole numbers, where some functions jump.
            formula.pool.add(new Known(
                    next.term.mul(0.31).add(0.123).clamp(-1.9, 1.9), clamp(next.value * 0.31 + 0.123, -1.9, 1.9)));
        }
        return sum;
    }

    private static double clamp(double value, double low, double high) {
        return Math.max(low, Math.min(high, value));
    }

    /** Now and then a constant, of those that simplification looks for. */
    private Known operand() {
        double constant = dice.pick(List.of(0.0, 1.0, -0.75));
        return dice.chance(0.15) ? new Known(Scalar.of(constant), constant) : dice.pick(pool);
    }

    private Known step(int operation, Known first, Known second, Known third) {
        Scalar a = first.term;
        Scalar b = second.term;
        Scalar c = third.term;
        double x = first.value;
        double y = second.value;
        double z = third.value;
        Vec3 vector = Vec3.of(a, b, c);
        return switch (operation) {
            case 0 -> new Known(a.sub(b.sub(c)), x - (y - z));
            case 1 -> new Known(a.mul(b.add(c)), x * (y + z));
            case 2 -> new Known(a.div(b.square().add(1).mul(c.exp())), x / ((y * y + 1) * Math.exp(z)));
            case 3 -> new Known(a.negate().min(b), Math.min(-x, y));
            case 4 -> new Known(a.max(b).negate().negate(), Math.max(x, y));
            case 5 -> new Known(a.mix(b, c), x + (y - x) * z);
            case 6 -> new Known(a.mod(0.7), x - 0.7 * Math.floor(x / 0.7));
            case 7 -> new Known(a.abs().sub(b.negate()), Math.abs(x) + y);
            case 8 -> new Known(a.sign(), Math.signum(x));
            case 9 ->
                new Known(a.floor().add(b.ceil()).add(c.round()), Math.floor(x) + Math.ceil(y) + Math.floor(z + 0.5));
            case 10 -> new Known(a.fract(), x - Math.floor(x));
            case 11 -> new Known(a.sqrt(), Math.sqrt(Math.max(x, 0)));
            case 12 -> new Known(a.mul(4).sin(), Math.sin(4 * x));
            case 13 -> new Known(a.mul(4).cos(), Math.cos(4 * x));
            case 14 -> new Known(a.add(2).log(), Math.log(x + 2));
            case 15 -> new Known(a.abs().add(0.5).pow(b), Math.pow(Math.abs(x) + 0.5, y));
            case 16 -> new Known(a.pow(3).add(b.add(3).pow(-2)), x * x * x + 1 / ((y + 3) * (y + 3)));
            case 17 -> new Known(a.acos(), Math.acos(clamp(x, -1, 1)));
            case 18 -> new Known(a.add(0.01).atan2(b), Math.atan2(x + 0.01, y));
            case 19 -> new Known(a.hypot(b), Math.hypot(x, y));
            case 20 -> new Known(a.smoothstep(0, 1), Math.pow(clamp(x, 0, 1), 2) * (3 - 2 * clamp(x, 0, 1)));
            case 21 -> new Known(a.lessThan(b).select(c, a), x < y ? z : x);
            case 22 ->
                new Known(
                        a.lessThan(0).or(b.lessThan(0)).and(c.lessThan(0).not()).select(a, b),
                        (x < 0 || y < 0) && z >= 0 ? x : y);
            case 23 -> new Known(vector.length(), Vector3d.length(x, y, z));
            case 24 ->
                new Known(
                        vector.cross(Vec3.of(1, 2, 3)).dot(Vec3.of(3, -1, 0.5)),
                        new Vector3d(x, y, z).cross(1, 2, 3).dot(3, -1, 0.5));
            case 25 -> new Known(vector.add(c).dot(Vec3.of(0, 2, 0)), 2 * (y + z));
            case 26 -> new Known(vector.mul(a).xz().rotate(b).y(), x * x * Math.sin(y) + z * x * Math.cos(y));
            case 27 ->
                new Known(
                        vector.max(0.2).normalize().maxComponent(),
                        new Vector3d(x, y, z)
                                .max(new Vector3d(0.2))
                                .normalize()
                                .get(new Vector3d(x, y, z)
                                        .max(new Vector3d(0.2))
                                        .maxComponent()));
            case 28 ->
                new Known(vector.mul(9).hash(), Op.hash(Math.floor(9 * x), Math.floor(9 * y), Math.floor(9 * z)));
            case 29 ->
                new Known(
                        a.greaterThan(0).select(vector, vector.negate()).yz().minComponent(),
                        x > 0 ? Math.min(y, z) : Math.min(-y, -z));
            case 30 -> swapping(first, second);
            case 31 -> stopping(first);
            case 32 -> nested(first, second);
            default -> new Known(a.clamp(b, c), Math.min(Math.max(x, y), z));
        };
    }

    /** Each variable reads the other's old value. */
    private static Known swapping(Known a, Known b) {
        Loop loop = Loop.times(3);
        Loop.Variable<Scalar> u = loop.variable(a.term);
        Loop.Variable<Scalar> v = loop.variable(b.term);
        Scalar old = u.get();
        u.set(v.get());
        v.set(old.mul(0.5).add(loop.index()));
        loop.end();
        return new Known(u.get().sub(v.get()), b.value * 0.5 + 1 - (a.value * 0.25 + 2));
    }

    private static Known stopping(Known a) {
        Loop loop = Loop.times(4);
        Loop.Variable<Scalar> u = loop.variable(a.term);
        loop.stopAfter(u.get().greaterThan(0.55));
        u.set(u.get().add(0.4));
        loop.end();
        return new Known(u.get(), a.value + 0.4 * clamp(Math.floor((0.55 - a.value) / 0.4) + 2, 1, 4));
    }

    /** The inner loop's count is the outer one's round, and the outer one's depends on an operand. */
    private static Known nested(Known a, Known b) {
        Loop outer = Loop.times(b.term.add(2.5));
        Loop.Variable<Scalar> total = outer.variable(a.term);
        Loop inner = Loop.times(outer.index());
        Loop.Variable<Scalar> part = inner.variable(total.get());
        part.set(part.get().add(0.25));
        inner.end();
        total.set(part.get());
        outer.end();
        double rounds = Math.floor(b.value + 2.5);
        return new Known(total.get(), a.value + 0.125 * rounds * (rounds - 1));
    }
}
