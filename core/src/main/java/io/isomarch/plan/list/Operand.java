package io.isomarch.plan.list;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.plan.kind.Anchoring;
import io.isomarch.plan.kind.Brush;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.Derived;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.SeamFunction;
import io.isomarch.plan.layout.OperandHeader;
import io.isomarch.plan.row.Instance;
import io.isomarch.plan.row.Numbers;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lifted;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One place in an edit list: an instance, and the boolean and blend that join it to the chain before it. */
final class Operand implements Runnable {
    /** The largest swept bounds and margin, in typical operand sizes. Larger ones would lengthen too many lists. */
    private static final double SWEPT_SIDES = 3;

    private static final double MARGIN_SIDES = 0.25;

    final int position;
    Chain.Edit edit;
    Instance instance;
    /** Copied from the instance, for the fold's inner loop. The routine is null unless the list is of unit slope. */
    int offset;

    @Nullable
    Routine distance;

    /** A sphere, the commonest brush, is enclosed from these numbers, with no call of its code. */
    boolean isSphere;

    /** Whether it is a sphere that is subtracted. */
    boolean isDig;

    /** Its field is then {@linkplain Lifted#field lifted}. */
    boolean isPatch;

    double centreX;
    double centreY;
    double centreZ;
    double radius;

    SeamFunction seam;
    double width;
    boolean cuts;
    /** −1 for an intersection, which subtracts the operand's outside. */
    double sign;
    /** Whether it has changed since the cells were last updated. */
    boolean changed;
    /** Whether that change is more than a move: its mode, its blend, its sweep or its row's address may differ. */
    boolean rejoined;
    /** As {@link SplitPolicy#size} gives it. */
    double size;

    /** Set if the cells allow for every value of its parameters. */
    @Nullable
    SweptLimits sweep;

    @Nullable
    MotionMargin margin;

    /** The longest side of its widest bounds, or NaN until that is needed. */
    private double sweptSide = Double.NaN;

    /** The formula of its width, if that follows a parameter or the time. */
    private @Nullable Scalar liveWidth;

    private final ListStore store;
    private final KindSet kinds;
    private final EditList list;
    private final double[] widthNumber = new double[1];
    private Numbers numbers = Numbers.NONE;

    Operand(ListStore store, KindSet kinds, EditList list, int position, Chain.Edit edit) {
        this.store = store;
        this.kinds = kinds;
        this.list = list;
        this.position = position;
        take(edit, null);
    }

    void assign(Chain.Edit next) {
        if (!edit.matches(next)) {
            take(next, instance);
        }
        edit = next;
    }

    /** For a list whose scale has changed. */
    void rescale() {
        if (position == 0
                || instance.kind().siteCount() > 0
                || !instance.kind().equals(kinds.find(Brush.in(kinds, edit, list.scale)))) {
            take(edit, instance);
        }
    }

    private void take(Chain.Edit next, @Nullable Instance old) {
        boolean joinsAsBefore =
                old != null && edit.mode() == next.mode() && edit.joint().equals(next.joint());
        edit = next;
        liveWidth = ((Term) next.joint().width()).isLive() ? next.joint().width() : null;
        cuts = next.mode() != Combine.Mode.UNION;
        sign = next.mode() == Combine.Mode.INTERSECT ? -1 : 1;
        seam = kinds.seam(next.joint().seam());
        kinds.expect(next, list.scale);
        isPatch = next.isPatch();
        numbers.release(store.values());
        numbers = Numbers.bind(List.of(next.joint().width()), widthNumber, 0, store.values(), this);
        instance = Instance.reassign(
                old, store, kinds, Brush.in(kinds, next, list.scale), list.scale, OperandHeader.TEXELS, this);
        offset = instance.offset();
        isSphere = instance.kind().isSphere();
        isDig = isSphere && subtracts() && !isPatch;
        distance = kinds.grade() == Grade.UNIT ? instance.kind().routine(Channel.DISTANCE) : null;
        instance.anchorAt(list.anchor.point);
        forgetMargins();
        rejoined = true;
        list.touch(this);
        if (!instance.equals(old) || !joinsAsBefore) {
            list.moved(this);
        }
    }

    /** A parameter that it reads has changed. */
    @Override
    public void run() {
        list.invalidate(this);
    }

    void measure() {
        numbers.refresh(widthNumber, store.values());
        rejoined |= widthNumber[0] != width;
        width = widthNumber[0];
        instance.measure();
        double[] box = instance.bounds();
        centreX = (box[0] + box[3]) / 2;
        centreY = (box[1] + box[4]) / 2;
        centreZ = (box[2] + box[5]) / 2;
        radius = (box[3] - box[0]) / 2;
        OperandHeader.write(
                store.heap(),
                instance.row() - OperandHeader.TEXELS,
                instance.kind().id(),
                seam.style(),
                cuts,
                sign < 0,
                width);
    }

    /** Whether it is left out of the hull: it is endless, or a vast ground, which would stretch the grid over all of it. */
    boolean isEverywhere() {
        return Bounds.isEndless(instance.bounds())
                || (position == 0 && list.scale * Bounds.longestSide(instance.bounds()) >= 2 * Anchoring.VAST);
    }

    /** The bounds that the cells were pruned for, with any allowance for motion. */
    double[] bounds() {
        return sweep != null ? sweep.bounds : margin != null ? margin.bounds : instance.bounds();
    }

    /** Whether their {@link OperandHeader}s are the same, and stay so whatever the parameters do. */
    boolean hasHeaderOf(Operand other) {
        return instance.kind().equals(other.instance.kind())
                && cuts == other.cuts
                && sign == other.sign
                && seam.style() == other.seam.style()
                && (liveWidth == null
                        ? other.liveWidth == null && width == other.width
                        : liveWidth.equals(other.liveWidth));
    }

    /** Whether the cells allow for it to move without their being told. */
    boolean hasRoom() {
        return sweep != null || (margin != null && margin.radius > 0);
    }

    /** For a sphere. The point is not relative to the anchor. */
    double fromCentre(double x, double y, double z) {
        double dx = x - centreX;
        double dy = y - centreY;
        double dz = z - centreZ;
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    /** For a change that neither a sweep nor a margin allows for. */
    void forgetMargins() {
        sweep = null;
        sweptSide = Double.NaN;
        margin = null;
    }

    /**
     * After a change: tells whether the cells already allow for it. If not, it picks the allowance that they will be
     * pruned for next, in proportion to the typical side of the list's operands; 0 means none.
     */
    boolean staysWithinMargin(double usualSide) {
        SweptLimits next = sweepWithin(SWEPT_SIDES * usualSide);
        rejoined |= !Objects.equals(next, sweep);
        sweep = next;
        if (next != null) {
            margin = null;
            return !rejoined;
        }
        margin = margin == null && instance.onlyMoves() ? new MotionMargin(instance) : margin;
        return margin != null && margin.follow(MARGIN_SIDES * usualSide) && !rejoined;
    }

    private @Nullable SweptLimits sweepWithin(double side) {
        // Far from its bounds, swept limits are little more than the distance to them, which is tight only for an exact
        // field.
        boolean suits =
                instance.kind().grade() == Grade.UNIT && instance.kind().siteCount() == 0 && position > 0 && sign > 0;
        if (!suits || !instance.isLive() || side == 0 || sweptSide > side) {
            return null;
        }
        if (sweep != null) {
            return sweep;
        }
        Derived derived = Derived.of(instance.kind(), instance.formulas());
        double[] widest = instance.bounds().clone();
        WorstCase.grow(widest, derived.bounds());
        sweptSide = Bounds.longestSide(widest);
        return sweptSide <= side ? new SweptLimits(instance.kind(), widest, derived, anchor()) : null;
    }

    /** The point of the list's space that its row is relative to. */
    Vector3dc anchor() {
        return list.anchor.point;
    }

    boolean subtracts() {
        return cuts && sign > 0;
    }

    /** The farthest that a run of blends of its type and width can propagate a change in the field. */
    double reach() {
        return width > 0 ? width * seam.seam().reach() : 0;
    }

    /** The chain so far, joined with this operand's value times its sign. */
    double join(double chain, double value, Workspace frame) {
        return cuts ? -seam.union(-chain, value, width, frame) : seam.union(chain, value, width, frame);
    }

    /** The same, for the lower of the two bounds that {@link Combine} keeps. */
    double joinLow(double low, double value, Workspace frame) {
        return cuts ? Math.max(low, -value) : join(low, value, frame);
    }

    double joinHigh(double high, double value, Workspace frame) {
        return cuts ? join(high, value, frame) : Math.min(high, value);
    }

    void release() {
        numbers.release(store.values());
        instance.release();
    }
}
