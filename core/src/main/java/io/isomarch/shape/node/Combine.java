package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.Locale;

/** One link of a chain of booleans: the first child is the chain so far. The formula takes the chain whole. */
public record Combine(Mode mode, Seam seam) implements Operator {
    /**
     * By De Morgan's laws all three use the formula of a union: an intersection is −union(−a, −b), and a subtraction is
     * −union(−a, b).
     */
    public enum Mode {
        UNION,
        INTERSECT,
        SUBTRACT
    }

    /** How many blends in a row can pass an operand's influence on to the surface, to any size that matters. */
    public static final int CASCADE = 4;

    /** How much deeper than its left side a union's right may nest before the two change places. */
    private static final int LEAN = 4;

    /** The link as it is written. A blend is yet to have its children rewritten. */
    public static Node of(Mode mode, Node chain, Shape other, Blend blend) {
        Joint joint = (Joint) Checks.given("blend", blend);
        Node operand = Node.from("other", other);
        // A union that keeps growing on its right is a chain too. Stairs alone are not symmetric.
        boolean growsRight = mode == Mode.UNION
                && chain.links() == 0
                && operand.links() > 0
                && operand.nesting() > chain.nesting() + LEAN
                && !(joint.seam() instanceof Seam.Stairs);
        List<Node> children = growsRight ? List.of(operand, chain) : List.of(chain, operand);
        return Node.of(new Combine(mode, joint.seam()), joint.isHard() ? List.of() : List.of(joint.width()), children);
    }

    public static boolean isBlend(Node node) {
        return node.operator() instanceof Combine && !node.numbers().isEmpty();
    }

    public static boolean isHardCut(Node node) {
        return node.operator() instanceof Combine how && how.mode == Mode.SUBTRACT && !isBlend(node);
    }

    static boolean mayCutFlush(Node node) {
        return node.operator() instanceof Combine how
                && how.mode == Mode.SUBTRACT
                && Chain.edit(node, null).mayCutFlush();
    }

    @Override
    public boolean isLink() {
        return true;
    }

    @Override
    public boolean isHardUnion() {
        return mode == Mode.UNION && seam instanceof Seam.Hard;
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        List<Scalar> widths = Chain.edits(node).stream()
                .filter(edit -> !edit.joint().isHard())
                .map(edit -> edit.joint().width())
                .toList();
        return level.add(widths.stream().reduce(Scalar::max).orElse(Terms.ZERO).mul(Math.min(widths.size(), CASCADE)));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        List<Chain.Edit> edits = Chain.edits(node);
        Probe wider = at.forChildOf(node);
        Accumulator sum = Accumulator.of(edits.get(0).painted().sample(wider));
        for (Chain.Edit edit : edits.subList(1, edits.size())) {
            Sample own = edit.painted().sample(wider);
            Accumulator operand = Accumulator.of(edit.isPatch() ? own.map(Lifted::field) : own);
            sum = switch (edit.mode()) {
                case UNION -> sum.union(operand, edit.joint());
                case INTERSECT -> sum.cut(operand.negate(), edit.joint());
                case SUBTRACT -> sum.cut(operand, edit.joint());
            };
        }
        if (node.grade() == Grade.UNIT) {
            return Sample.unit(sum.field, sum.surface);
        }
        if (edits.stream().allMatch(edit -> edit.joint().isHard())) {
            return new Sample(sum.field, sum.distance.low, sum.stride.low, sum.slope, sum.surface);
        }
        Scalar stride = sum.stride.hold(sum.field.div(sum.slope));
        Scalar distance = sum.distance.hold(node.grade() == Grade.ESTIMATED ? Terms.ZERO : sum.field.div(sum.slope));
        return new Sample(sum.field, distance, stride, sum.slope, sum.surface);
    }

    @Override
    public Box bounds(Node node) {
        List<Chain.Edit> edits = Chain.edits(node);
        Box box = edits.get(0).operand().box();
        Scalar growth = Terms.ZERO;
        Scalar widest = Terms.ZERO;
        for (Chain.Edit edit : edits.subList(1, edits.size())) {
            if (edit.mode() == Mode.UNION && !edit.isPatch()) {
                box = box.hull(edit.operand().box());
                growth = growth.add(edit.joint().width().mul(edit.joint().seam().depth()));
                widest = widest.max(edit.joint().width());
            } else if (edit.mode() == Mode.INTERSECT) {
                box = box.overlap(edit.operand().box());
            }
        }
        return box.at(growth.min(widest));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        Symmetry all = Symmetry.CENTRED;
        for (Chain.Edit edit : Chain.edits(node)) {
            all = all.and(edit.operand().symmetry(axis))
                    .and(edit.mode() == Mode.SUBTRACT ? Symmetry.MIRRORED : Symmetry.CENTRED);
        }
        return all;
    }

    /**
     * Two 1-Lipschitz functions made from the operands' distances: {@code low} is never positive in the solid, and
     * {@code high} never negative outside it. Away from seams they agree, so a steep operand slows only its own seams.
     */
    private record Bracket(Scalar low, Scalar high) {
        Bracket negate() {
            return new Bracket(high.negate(), low.negate());
        }

        Bracket union(Bracket other, Joint joint) {
            return new Bracket(joint.union(low, other.low), high.min(other.high));
        }

        Scalar hold(Scalar value) {
            return value.clamp(low, high);
        }
    }

    /** The chain so far. */
    private record Accumulator(Scalar field, Bracket distance, Bracket stride, Scalar slope, Surface surface) {
        static Accumulator of(Sample s) {
            return new Accumulator(
                    s.field(),
                    new Bracket(s.distance(), s.distance()),
                    new Bracket(s.stride(), s.stride()),
                    s.slope(),
                    s.surface());
        }

        Accumulator negate() {
            return new Accumulator(field.negate(), distance.negate(), stride.negate(), slope, surface);
        }

        Accumulator union(Accumulator other, Joint joint) {
            Surface both = joint.isHard()
                    ? other.surface.where(other.field.lessThan(field), surface)
                    : surface.mix(
                            other.surface,
                            field.sub(other.field)
                                    .div(joint.width().mul(2).max(Term.TINY))
                                    .add(0.5)
                                    .clamp(0, 1));
            return join(other, joint, both);
        }

        Accumulator cut(Accumulator cutter, Joint joint) {
            return negate().join(cutter, joint, surface).negate();
        }

        private Accumulator join(Accumulator other, Joint joint, Surface shown) {
            return new Accumulator(
                    joint.union(field, other.field),
                    distance.union(other.distance, joint),
                    stride.union(other.stride, joint),
                    slope.max(other.slope),
                    shown);
        }
    }

    @Override
    public boolean isEndless(Node node) {
        return switch (mode) {
            case UNION -> Operator.super.isEndless(node);
            case INTERSECT -> node.children().stream().allMatch(Node::isEndless);
            case SUBTRACT -> node.child().isEndless();
        };
    }

    @Override
    public double featureSize(Node node) {
        return mode == Mode.UNION
                ? Operator.super.featureSize(node)
                : node.child().featureSize();
    }

    @Override
    public boolean isTight(Node node) {
        return mode == Mode.UNION && node.children().stream().allMatch(Node::isTight);
    }

    @Override
    public Code code(Node node) {
        if (Chain.edit(node, null).isPatch()) {
            return node.child().code();
        }
        Object blend = node.numbers().isEmpty() ? List.of() : new Joint(seam, node.number(0));
        return Code.call(
                node.child(),
                mode.name().toLowerCase(Locale.ROOT),
                node.children().get(1),
                blend);
    }
}
