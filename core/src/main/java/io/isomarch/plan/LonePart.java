package io.isomarch.plan;

import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Schedule;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.FixedRow;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.layout.BvhChild;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a program may take for granted about the only part in a plan's index: its kind, its traits, and those of its
 * numbers that follow no parameter. Its pose is free.
 */
public final class LonePart {
    /** A field of no more terms than this may stand in a program several times more. */
    private static final int MAX_COMPACT_TERMS = 200;

    private static final Trait[] TRAITS = Trait.values();

    private final Kind kind;
    private final List<Trait> traits;
    private final FixedRow row;

    /** What is true of a part or not, whatever its kind. */
    public enum Trait {
        /** As {@code isFractal} in its header. */
        FRACTAL(part -> part.isFractal() || part.grade() == Grade.ESTIMATED),
        TIGHT(part -> part.shape().isTight()),
        /** It has no thinnest piece, as a fractal has none. */
        SIZELESS(part -> featureSize(part) > Far.HORIZON),
        /** Its box is endless on all sides. */
        FILLS_SPACE(LonePart::fillsSpace);

        @SuppressWarnings("ImmutableEnumChecker")
        private final Predicate<Part> test;

        Trait(Predicate<Part> test) {
            this.test = test;
        }
    }

    private LonePart(Plan plan, Part part) {
        kind = part.instance().kind();
        traits = Arrays.stream(TRAITS).filter(trait -> trait.test.test(part)).toList();
        row = new FixedRow(
                kind,
                List.of(part.instance().formulas()).subList(0, kind.anchorArguments()),
                plan.heap(),
                part.instance().row());
    }

    /**
     * For the plan as it is now. Null unless its index holds one part, or would but for its being hidden, and that is a fractal or a repeat. An edit list, a
     * clay or a terrain spends its time in its field, and would gain nothing for the second compile.
     */
    public static @Nullable LonePart of(Plan plan) {
        Part part = plan.bvh().leafCount() == 0 ? onlyHidden(plan) : only(plan);
        boolean pays = part != null
                && (part.isFractal() || Painted.bare(part.shape()).operator().isPorous())
                && part.instance().kind().siteCount() == 0
                && !readsBulkData(part.shape());
        return part != null && pays ? new LonePart(plan, part) : null;
    }

    /** The only part in the plan's index, if all of this is true of it. */
    public @Nullable Part findIn(Plan plan) {
        Part part = only(plan);
        if (part == null || !part.instance().kind().equals(kind)) {
            return null;
        }
        for (Trait trait : TRAITS) {
            if (trait.test.test(part) != has(trait)) {
                return null;
            }
        }
        return row.matches(plan.heap(), part.instance().row()) ? part : null;
    }

    private static @Nullable Part only(Plan plan) {
        return plan.bvh().leafCount() == 1
                ? plan.part(BvhChild.part(
                        plan.heap().data(), plan.heap().offset(plan.bvh().rootAddress())))
                : null;
    }

    private static @Nullable Part onlyHidden(Plan plan) {
        List<Part> solids =
                plan.parts().stream().filter(part -> !part.isPlane()).toList();
        return solids.size() == 1 ? solids.get(0) : null;
    }

    /** As in its header. */
    public static double featureSize(Part part) {
        return Math.min(part.shape().featureSize() * part.pose().scale, Far.ENDLESS);
    }

    private static boolean readsBulkData(Node node) {
        return node.numbers().stream().anyMatch(number -> ((Term) number).op() == Op.HANDLE)
                || node.children().stream().anyMatch(LonePart::readsBulkData);
    }

    private static boolean fillsSpace(Part part) {
        for (int axis = 0; axis < 3; axis++) {
            if (part.box()[axis] > -Far.HORIZON || part.box()[3 + axis] < Far.HORIZON) {
                return false;
            }
        }
        return true;
    }

    public Kind kind() {
        return kind;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** As the kind's code for drawing. */
    public List<Term> code(Channel channel) {
        return row.code(channel);
    }

    /** Whether its field is short enough to stand in a program several times more. */
    public boolean isCompact() {
        return new Schedule(code(Channel.SIGHT)).all().size() <= MAX_COMPACT_TERMS;
    }

    /** Whether its field costs about as little as a ray's care near a surface, so that far steps are worth a loop. */
    public boolean isLight() {
        return isCompact()
                && !has(Trait.FRACTAL)
                && kind.stepBudget() == 1
                && new Schedule(code(Channel.SIGHT)).all().stream().noneMatch(term -> term.op() == Op.LOOP);
    }
}
