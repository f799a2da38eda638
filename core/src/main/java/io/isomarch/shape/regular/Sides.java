package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Lifted;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.operator.Xor;
import io.isomarch.shape.patch.Patched;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a shape surely is, and where it surely is not. Near a blend it is neither. */
record Sides(Region inside, Region outside) {
    static final Sides EMPTY = new Sides(Region.Constant.NOWHERE, Region.Constant.EVERYWHERE);
    static final Sides UNKNOWN = new Sides(Region.Constant.NOWHERE, Region.Constant.NOWHERE);

    /** Of a shape with more bodies than this, only the bounds are known. */
    static final int MAX_BODIES = 256;

    /** A blend's fillet is looked for beside this many of the operands before it, or beside all of a short chain's. */
    private static final int MAX_FILLETED = 8;

    private static final int SHORT_CHAIN = 32;

    static Sides of(Node node) {
        return of(node, null);
    }

    private static Sides of(Node node, @Nullable Node placement) {
        Operator operator = node.operator();
        if (operator instanceof Painted) {
            return of(node.child(), placement);
        }
        if (operator instanceof Placement && isBoolean(node.child().operator())) {
            return of(node.child(), placed(node, placement));
        }
        if (operator instanceof Patched patched) {
            Combine.Mode mode = patched.solid() ? Combine.Mode.UNION : Combine.Mode.SUBTRACT;
            return node.children().stream()
                    .skip(1)
                    .map(patch -> of(patch, placement).ofPatch())
                    .reduce(of(node.child(), placement), (sum, patch) -> sum.joined(mode, patch));
        }
        if (!(operator instanceof Combine || operator instanceof Xor)) {
            PlacedOperand body = PlacedOperand.of(placed(node, placement));
            double[] bounds = body.bounds();
            return new Sides(new Region.Literal(body, true, bounds), new Region.Literal(body, false, bounds));
        }
        Sides sum = UNKNOWN;
        if (node.size() <= 4 * MAX_BODIES) {
            sum = operator instanceof Combine link
                    ? of(node.child(), placement).joined(link.mode(), ofOperand(node, placement))
                    : of(node.child(), placement).xor(of(node.children().get(1), placement));
        }
        return sum.equals(UNKNOWN) || sum.outside.size() > MAX_BODIES
                ? within(placed(node, placement).box())
                : sum;
    }

    private static boolean isBoolean(Operator operator) {
        return operator.isLink() || operator instanceof Xor || operator instanceof Patched;
    }

    /** A patch leaves the other side's field as it is. */
    private Sides ofPatch() {
        return new Sides(inside, Region.Constant.EVERYWHERE);
    }

    /** What a link adds, keeps or cuts, with all that its blend may change. */
    static Sides ofOperand(Node link, @Nullable Node placement) {
        Node operand = link.children().get(1);
        // The lengths of an operand that follows its neighbours would grow longer with each link.
        if (operand.moves() && Regulariser.isAdded(link)) {
            return EMPTY;
        }
        Sides sides = of(operand.moves() ? operand.origin() : operand, placement);
        Combine how = (Combine) link.operator();
        if (link.numbers().isEmpty()) {
            return Lifted.isPatch(operand) ? sides.ofPatch() : sides;
        }
        if (how.mode() == Combine.Mode.INTERSECT) {
            return new Sides(Region.Constant.NOWHERE, sides.outside);
        }
        Region.Literal zone = pastBlend(link, placement);
        if (how.mode() == Combine.Mode.SUBTRACT || link.moves()) {
            return new Sides(sides.inside, zone);
        }
        // A fillet needs both fields to be low.
        Scalar level = link.number(0).add(Math.min(Far.ENDLESS, link.child().widestBlend()));
        List<Node> near = Operands.of(link.child())
                .links(Bounds.grown(Operands.zone(link), Regulariser.MARGIN * Node.highest(level)), -1);
        int first = link.links() <= SHORT_CHAIN ? 0 : Math.max(0, near.size() - MAX_FILLETED);
        Region pastPieces = first == 0 ? Region.Constant.EVERYWHERE : Region.Constant.NOWHERE;
        for (Node earlier : near.subList(first, near.size())) {
            Chain.Edit edit = Chain.edit(earlier, null);
            if (edit.mode() == Combine.Mode.SUBTRACT) {
                pastPieces = pastPieces.or(deepIn(edit.operand(), level, placement));
            } else if (edit.mode() == Combine.Mode.UNION
                    && !edit.isPatch()
                    && !pastPieces.equals(Region.Constant.NOWHERE)) {
                pastPieces = pastPieces.and(past(edit.operand(), level, placement));
            }
        }
        return new Sides(sides.inside, sides.outside.and(zone.or(pastPieces.within(zone.bounds()))));
    }

    /** Where a link's blend changes nothing, since its operand is far. */
    static Region.Literal pastBlend(Node link, @Nullable Node placement) {
        double depth = ((Combine) link.operator()).seam().depth();
        return past(link.children().get(1), link.number(0).mul(1 + depth), placement);
    }

    /** Where a shape's field is above a level. */
    private static Region.Literal past(Node shape, Scalar level, @Nullable Node placement) {
        PlacedOperand zone = PlacedOperand.around(placed(Painted.bare(shape), placement), level.mul(scale(placement)));
        return new Region.Literal(zone, false, zone.bounds());
    }

    /** Where a plain cutter raises the field above a level. */
    private static Region deepIn(Node cutter, Scalar level, @Nullable Node placement) {
        Node placed = placed(Painted.bare(cutter), placement);
        if (placed.size() > 2 || placed.isLive()) {
            return Region.Constant.NOWHERE;
        }
        PlacedOperand core = PlacedOperand.around(placed, Scalar.of(-Node.highest(level.mul(scale(placement)))));
        return core.hasFaces() ? new Region.Literal(core, true, core.bounds()) : Region.Constant.NOWHERE;
    }

    private static Scalar scale(@Nullable Node placement) {
        return placement == null ? Terms.ONE : ((Placement) placement.operator()).factor(placement);
    }

    private static Sides within(Box box) {
        PlacedOperand body = PlacedOperand.of(box);
        return new Sides(Region.Constant.NOWHERE, new Region.Literal(body, false, body.bounds()));
    }

    private static Node placed(Node node, @Nullable Node placement) {
        return placement == null ? node : Placement.like(placement, node);
    }

    Region get(boolean in) {
        return in ? inside : outside;
    }

    Sides not() {
        return new Sides(/* inside= */ outside, /* outside= */ inside);
    }

    Sides joined(Combine.Mode mode, Sides other) {
        return switch (mode) {
            case UNION -> new Sides(inside.or(other.inside), outside.and(other.outside));
            case INTERSECT -> new Sides(inside.and(other.inside), outside.or(other.outside));
            case SUBTRACT -> joined(Combine.Mode.INTERSECT, other.not());
        };
    }

    Sides xor(Sides other) {
        return joined(Combine.Mode.UNION, other).joined(Combine.Mode.SUBTRACT, joined(Combine.Mode.INTERSECT, other));
    }

    Sides within(double[] box) {
        return new Sides(inside.within(box), outside.within(box));
    }

    /** Holds every body that it names. */
    double[] bounds() {
        double[] all = new double[6];
        Bounds.clear(all);
        for (Region region : List.of(inside, outside)) {
            for (Region.Literal literal : region.literals()) {
                all = Bounds.hull(all, literal.bounds());
            }
        }
        return all;
    }
}
