package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands for an edit list in a kind's structure. The list supplies the site's numbers. */
public record ListSite(Grade grade) implements Operator {
    public static final int HANDLE = 0;
    public static final int SLOPE = 1;
    public static final int BOUNDS = 2;
    /** The point that the list's grid and operands are relative to. */
    public static final int ANCHOR = BOUNDS + Bounds.NUMBERS;

    // The list's grid, for a target that reads the cells from the heap.
    public static final int START = ANCHOR + 3;
    public static final int START_REST = START + 3;
    public static final int SIZE = START_REST + 3;
    public static final int ADDRESS = SIZE + 3;
    public static final int SIDE = ADDRESS + 1;
    public static final int ROOM = SIDE + 1;
    public static final int LEVEL = ROOM + 1;
    public static final int OPERAND_LEVEL = LEVEL + 1;

    public static final int NUMBERS = OPERAND_LEVEL + 1;

    /** How many numbers tell a list where its owner's anchor lies: a point and a unit. */
    public static final int VIEW_NUMBERS = 4;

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
        final KindSet operands;
        private final ListSite site;
        private final boolean isOutermost;

        Scalar level = Terms.ZERO;
        /** Whether the kind keeps far points precise, so that the list gains by an anchor of its own. */
        boolean isAnchored;

        private @Nullable Probe firstAsked;

        Wired(ListSite site, Catalog catalog, int depth) {
            this.site = site;
            isOutermost = depth == 1;
            this.operands = new KindSet(catalog, site.grade, depth);
        }

        @Override
        public Sample sample(Node node, Probe at) {
            level = level.max(at.level());
            // In a nested list the level is always a variable, and so does not show whether there is an offset.
            operands.isOffset |= isOutermost && !((Term) at.level()).is(0);
            firstAsked = firstAsked == null ? at : firstAsked;
            Vec3 point = isAnchored ? at.point().sub(node.vector(ANCHOR)) : at.point();
            List<Term> steps = call(node, false, point, at.tolerance(), at.horizon());
            Surface surface = new Surface(call(
                    node, true, point, at.footprint().normal(), at.footprint().outwardsAt(at.point())));
            Scalar field = (Scalar) steps.get(0);
            Scalar step = (Scalar) steps.get(1);
            return site.grade == Grade.UNIT
                    ? Sample.unit(field, surface)
                    : new Sample(field, step, step, node.number(SLOPE), surface);
        }

        /**
         * The kind's anchor in the list's space, and the length of the kind's unit there, given the probe that the kind was
         * sampled with. A site in a loop has no single position, so it gets the origin.
         */
        List<Term> viewOfAnchor(Probe kindAsked) {
            List<Term> origin = Terms.list(Vec3.all(Terms.ZERO), Terms.ONE);
            if (firstAsked == null) {
                return origin;
            }
            // The tolerance is a length, so substituting 1 for it gives the product of the scales above the site.
            List<Term> view = Graph.substitute(
                    Terms.list(firstAsked.point(), firstAsked.tolerance()),
                    Map.of((Term) kindAsked.point(), origin.get(0), (Term) kindAsked.tolerance(), origin.get(1)));
            return view.get(0).isUniform()
                    ? List.of(view.get(0), view.get(1).isUniform() ? view.get(1) : origin.get(1))
                    : origin;
        }

        private List<Term> call(Node node, boolean surface, Object... question) {
            List<Object> args = new ArrayList<>(List.of(node.number(HANDLE)));
            args.addAll(List.of(question));
            args.addAll(operands.target().listArguments(node));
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
