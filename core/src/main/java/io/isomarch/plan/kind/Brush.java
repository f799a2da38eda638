package io.isomarch.plan.kind;

import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.patch.Patch;
import io.isomarch.shape.primitive.Sphere;
import java.util.List;

/**
 * Normalises the operands of lists, so that edits seldom need new code. Painted or not, a shape gets at most two kinds:
 * a cheap one that is only translated, and one for any pose. A sphere needs only the first.
 */
public final class Brush {
    private static final Vec3 NO_SHIFT = Vec3.of(0, 0, 0);

    /** An identity placement whose code allows for rotation and scale. */
    private static final Node ANY_POSE =
            Node.of(new Placement(true, true), Sphere.of(Terms.ONE), NO_SHIFT, NO_SHIFT, List.of(Terms.ONE, Terms.ONE));

    private static final Node PATCH = Patch.packed(Patch.SAMPLE);

    private Brush() {}

    /** The blueprint for an edit's operand: the cheaper one, unless the set has code only for the other. */
    public static Blueprint in(KindSet kinds, Chain.Edit edit, double scale) {
        Blueprint own = blueprint(kinds, edit, scale, false);
        if (kinds.has(own)) {
            return own;
        }
        Blueprint posed = blueprint(kinds, edit, scale, true);
        return kinds.has(posed) ? posed : own;
    }

    /** The blueprint that serves an edit's operand in every pose. */
    static Blueprint forAnyPose(KindSet kinds, Chain.Edit edit, double scale) {
        return blueprint(kinds, edit, scale, true);
    }

    /** The blueprint for the patches that may follow an edit, bare or in its material. */
    static Blueprint forPatch(KindSet kinds, Chain.Edit edit, boolean painted, double scale) {
        Node own = edit.operand();
        Node patch = painted && own.operator() instanceof Painted ? Painted.like(own, PATCH) : PATCH;
        return blueprint(kinds, painted ? edit.painted(patch) : patch, scale);
    }

    private static Blueprint blueprint(KindSet kinds, Chain.Edit edit, double scale, boolean anyPose) {
        Node operand = edit.isPatch() ? placed(Patch.packed(edit.operand()), false) : placed(edit.operand(), anyPose);
        return blueprint(kinds, edit.painted(operand), scale);
    }

    private static Blueprint blueprint(KindSet kinds, Node painted, double scale) {
        Node whole = Painted.of(Placement.translate(painted, NO_SHIFT), Paint.NONE);
        return Blueprint.of(kinds.target().operandAnchoring(whole, scale).mark(whole), false);
    }

    private static Node placed(Node operand, boolean anyPose) {
        if (Painted.isPlain(operand)) {
            return Painted.like(operand, placed(operand.child(), anyPose));
        }
        Node moved = operand.operator() instanceof Placement ? operand : Placement.translate(operand, NO_SHIFT);
        Placement how = (Placement) moved.operator();
        boolean posed = how.rotated() || how.scaled();
        if (moved.child().operator() instanceof Sphere sphere) {
            return posed
                    ? Placement.translate(
                            Node.of(sphere, moved.child().number(0).mul(how.factor(moved))), moved.vector(0))
                    : moved;
        }
        return posed || anyPose ? Placement.like(ANY_POSE, moved) : moved;
    }

    /** Rounds a list's scale down to a power of two, so that a changing scale seldom costs a pass over the operands. */
    public static double roundedScale(double scale) {
        return Math.scalb(1.0, Math.max(0, Math.getExponent(scale)));
    }
}
