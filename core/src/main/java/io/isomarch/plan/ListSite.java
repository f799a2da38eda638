package io.isomarch.plan;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.ArrayList;
import java.util.List;

/** Stands for an {@link EditList} in a kind's structure. The list supplies the site's numbers. */
record ListSite(Grade grade) implements Operator {
    static final int HANDLE = 0;
    static final int SLOPE = 1;
    static final int BOUNDS = 2;
    /** The arguments of {@code findEntries} in {@code data.glsl}. */
    static final int GRID = BOUNDS + Bounds.NUMBERS;

    static final int NUMBERS = GRID + 11;

    @Override
    public Sample sample(Node node, Probe at) {
        throw new IllegalStateException("a site is sampled through its kind");
    }

    @Override
    public Box bounds(Node node) {
        return new Box(node.vector(BOUNDS), node.vector(BOUNDS + 3), node.vector(BOUNDS + 6));
    }

    /** The site within one kind. It notes the highest level at which the kind asks for it. */
    static final class Wired implements Operator {
        final Family operands;
        private final ListSite site;
        private final boolean forShader;
        Scalar level = Terms.ZERO;

        Wired(ListSite site, Catalog catalog, int depth) {
            this.site = site;
            this.forShader = catalog.forShader;
            this.operands = new Family(catalog, site.grade, depth);
        }

        @Override
        public Sample sample(Node node, Probe at) {
            level = level.max(at.level());
            List<Term> steps = call(node, false, at.point(), at.tolerance(), at.horizon());
            Surface surface =
                    Surface.of(call(node, true, at.point(), at.footprint().normal()));
            Scalar field = (Scalar) steps.get(0);
            Scalar step = (Scalar) steps.get(1);
            return site.grade == Grade.UNIT
                    ? Sample.unit(field, surface)
                    : new Sample(field, step, step, node.number(SLOPE), surface);
        }

        private List<Term> call(Node node, boolean surface, Object... question) {
            List<Object> args = new ArrayList<>(List.of(node.number(HANDLE)));
            args.addAll(List.of(question));
            if (forShader) {
                args.addAll(List.of(
                        Terms.ONE.div(node.number(SLOPE)),
                        node.vector(GRID),
                        node.vector(GRID + 3),
                        node.vector(GRID + 6),
                        Vec2.of(node.number(GRID + 9), node.number(GRID + 10))));
            }
            return Terms.call(new ListCall(operands, surface), args.toArray());
        }

        @Override
        public Box bounds(Node node) {
            return site.bounds(node);
        }

        @Override
        public Grade grade(List<Node> children) {
            return site.grade;
        }
    }
}
