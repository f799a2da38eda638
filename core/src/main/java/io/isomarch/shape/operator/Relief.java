package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Noise;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Regulariser;
import io.isomarch.shape.node.Sample;
import java.util.List;

/** Adds a pattern to the field. The numbers are its amplitude and its frequency. */
public interface Relief extends Operator {
    /** From −1 to 1. */
    Scalar pattern(Vec3 p);

    Lipschitz patternSlope(Vec3 p);

    static Node of(Relief relief, String name, Node child, Scalar amplitude, Scalar frequency) {
        Scalar size = Checks.number("amplitude", amplitude).abs();
        return Node.of(
                relief,
                new Regulariser(size, true, true).apply(child.withSlope(name)),
                amplitude,
                Checks.number("frequency", frequency));
    }

    @Override
    default Scalar childLevel(Node node, Scalar level) {
        return level.add(node.number(0).abs());
    }

    @Override
    default Sample sample(Node node, Probe at) {
        Sample child = node.child().sample(at.forChildOf(node));
        Scalar size = node.number(0).abs();
        Vec3 phase = at.point().mul(node.number(1));
        Scalar field = child.field().add(pattern(phase).mul(node.number(0)));
        Lipschitz slope = patternSlope(phase).scaled(size, node.number(1).abs()).plus(child.slope());
        return child.displaced(Grade.STEEP, field, size.negate(), size, slope);
    }

    @Override
    default Box bounds(Node node) {
        return node.child().box().at(node.number(0).abs());
    }

    @Override
    default Grade grade(List<Node> children) {
        return Grade.STEEP;
    }

    /** A product of three sines. */
    record Ripple() implements Relief {
        /** Keeps a square root from magnifying a float's rounding. */
        private static final double SOFTENING = 1e-3;

        @Override
        public Scalar pattern(Vec3 p) {
            Vec3 waves = p.sin();
            return waves.x().mul(waves.y()).mul(waves.z());
        }

        @Override
        public Lipschitz patternSlope(Vec3 p) {
            // It is the mean of four plane waves, along the cube's diagonals, so its first two derivatives are at most
            // 1.
            Vec3 s = p.sin().square();
            Scalar pairs = s.x().add(s.y()).mul(s.z()).add(s.x().mul(s.y()).mul(Terms.ONE.sub(s.z().mul(3))));
            return new Lipschitz(Terms.ONE, pairs.add(SOFTENING).sqrt(), Terms.ONE);
        }

        @Override
        public int weight() {
            return 2;
        }
    }

    /** Octaves of value noise. */
    record Roughness(int octaves) implements Relief {
        @Override
        public Code code(Node node) {
            return Code.call(node.child(), "noise", node.numbers(), octaves);
        }

        @Override
        public Scalar pattern(Vec3 p) {
            return p.noise(octaves);
        }

        @Override
        public Lipschitz patternSlope(Vec3 p) {
            return Lipschitz.of(Scalar.of(Noise.slope(octaves)));
        }

        @Override
        public int weight() {
            return 10;
        }
    }

    @Override
    default boolean isTight(Node node) {
        return node.child().isTight();
    }
}
