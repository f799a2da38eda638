package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;

/**
 * The formula of a blend. Every seam never falls as a or b rises, rises by c when both do, is at most
 * {@code min(a, b)}, and equals that where {@code |a − b| ≥ width}. Bounds and pruning rest on all four.
 */
public interface Seam {
    /** Must be defined at width 0. */
    Scalar union(Scalar a, Scalar b, Scalar width);

    /** The most by which the result lies below {@code min(a, b)}, as a share of the width. */
    double depth();

    /**
     * How far a run of such blends can carry an operand's influence, in widths. An operand can sway one that is a width
     * nearer, which sways the next, and so on. A fillet or a chamfer passes on only a share each time, so under a
     * billionth of a width is left after this distance.
     */
    default double reach() {
        return 32;
    }

    /** No blend. */
    record Hard() implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            return a.min(b);
        }

        @Override
        public double depth() {
            return 0;
        }
    }

    /** The quadratic fillet. */
    record Smooth() implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            Scalar overlap = width.sub(a.sub(b).abs()).max(0);
            return a.min(b).sub(overlap.square().mul(Scalar.of(0.25).div(width.max(Term.TINY))));
        }

        @Override
        public double depth() {
            return 0.25;
        }

        @Override
        public double reach() {
            return 9;
        }
    }

    /** A quarter circle of that radius, between surfaces that meet squarely. */
    record Round() implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            Scalar apart = a.sub(b).abs().min(width);
            Scalar chord = width.square().mul(2).sub(apart.square()).sqrt();
            return a.min(b).sub(width.sub(apart.add(chord).mul(0.5)).max(0));
        }

        @Override
        public double depth() {
            return 1 - Math.sqrt(0.5);
        }
    }

    /** A flat bevel. The usual factor of √½ draws the same surface, but has slope √2. */
    record Chamfer() implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            return a.min(b).min(a.add(b).sub(width).mul(0.5));
        }

        @Override
        public double depth() {
            return 0.5;
        }
    }

    /** A bevel plus a triangle wave. */
    record Stairs(int steps) implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            Scalar overlap = width.sub(a.sub(b).abs()).max(0);
            Scalar period = width.mul(2.0 / steps);
            Scalar wave = overlap.sub(overlap.div(period.max(Term.TINY)).round().mul(period))
                    .abs();
            return a.min(b).sub(overlap.add(wave).mul(0.5));
        }

        @Override
        public double depth() {
            return 0.5 + 0.5 * (steps % 2) / steps;
        }

        /** On a tread the result follows the farther operand alone, so all of its influence is passed on. */
        @Override
        public double reach() {
            return Double.POSITIVE_INFINITY;
        }
    }
}
