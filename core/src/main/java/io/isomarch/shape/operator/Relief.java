package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Noise;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.List;

/** Adds a pattern to the field. The numbers are its amplitude and its frequency. */
public interface Relief extends Operator {
    /** From −1 to 1. */
    Scalar pattern(Vec3 p);

    Lipschitz patternSlope(Vec3 p);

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

        /**
         * The noise is seldom as steep as it can be. The first few octaves stay within their slope here and their
         * curvature, and the rest within their height, which gives a safe step for each place to split them. The
         * stride is the longest.
         */
        @Override
        public Sample sample(Node node, Probe at) {
            Sample child = node.child().sample(at.forChildOf(node));
            Scalar amplitude = node.number(0);
            Scalar frequency = node.number(1);
            Scalar size = amplitude.abs();
            Vec3 phase = at.point().mul(frequency);
            Lipschitz slope = patternSlope(phase).scaled(size, frequency.abs()).plus(child.slope());
            // A plane's gradient is known, and the noise's is mostly across it, so their sum is less than their
            // lengths'.
            boolean flat = isFlat(node.child());
            Vec3 tilt = flat ? gradientOfFlat(node.child()) : Vec3.all(Terms.ZERO);
            Noise.Scored noise = Noise.scored(phase, octaves, amplitude.mul(frequency), tilt, coarse -> {
                Scalar room = child.field()
                        .add(coarse.sum().mul(amplitude))
                        .abs()
                        .sub(coarse.rest().mul(size));
                // Offsets and blends take the field to fall by no more than 1 a unit from the stride.
                Scalar here =
                        flat ? coarse.steepness().max(1) : coarse.steepness().add(child.slope());
                Scalar change = coarse.curvature().mul(size.mul(frequency.square()));
                return new Lipschitz(slope.most(), here, change).step(room.max(0));
            });
            Scalar field = child.field().add(noise.value().mul(amplitude));
            Sample plain = child.displaced(Grade.STEEP, field, size.negate(), size, slope);
            Scalar stride = noise.best()
                    .mul(field.sign())
                    .clamp(child.stride().sub(size), child.stride().add(size));
            return new Sample(field, plain.distance(), stride, plain.slope(), plain.surface());
        }

        private static boolean isFlat(Node node) {
            Node bare = Painted.bare(node);
            return bare.operator().isPlane() || (bare.operator() instanceof Placement && isFlat(bare.child()));
        }

        private static Vec3 gradientOfFlat(Node flat) {
            Scalar atOrigin = flat.sample(Probe.plain(Vec3.all(Terms.ZERO))).field();
            return Axes.each(
                    axis -> flat.sample(Probe.plain(Axes.unit(axis))).field().sub(atOrigin));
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
