package io.isomarch.plan;

import io.isomarch.jvm.Workspace;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One place in an edit list: an instance, and how it joins those before it, which its header tells a shader. */
final class Operand implements Runnable {
    final int position;
    Chain.Edit edit;
    Instance instance;
    Blender blender;
    boolean cuts;
    /** −1 for an intersection, which subtracts the operand's outside. */
    double sign;
    /** Whether the cells have yet to hear of a change. */
    boolean changed;
    /** Whether that change is more than a move: its mode, its blend or its row's address may differ. */
    boolean rejoined;
    /** As {@link Fineness#size} gives it. */
    double size;

    /** Set where the cells must hold for every value of the parameters. */
    @Nullable
    Sweep sweep;

    private final Store store;
    private final Family family;
    private final EditList list;
    final double[] width = new double[1];
    private Numbers numbers = Numbers.NONE;

    Operand(Store store, Family family, EditList list, int position, Chain.Edit edit) {
        this.store = store;
        this.family = family;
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

    private void take(Chain.Edit next, @Nullable Instance old) {
        edit = next;
        cuts = next.mode() != Combine.Mode.UNION;
        sign = next.mode() == Combine.Mode.INTERSECT ? -1 : 1;
        blender = family.blender(next.joint().seam());
        numbers.release(store.values);
        numbers = Numbers.bind(List.of(next.joint().width()), width, 0, store.values, this);
        instance = Instance.reassign(old, store, family, Brush.in(family, next), 1, this);
        if (store.forShader) {
            instance.anchorAt(list.anchor.point);
        }
        rejoined = true;
        list.touch(this);
        if (!instance.equals(old)) {
            list.moved(this);
        }
    }

    /** A parameter that it reads has changed. */
    @Override
    public void run() {
        list.invalidate(this);
    }

    void measure() {
        double formerWidth = width[0];
        numbers.refresh(width, store.values);
        rejoined |= width[0] != formerWidth;
        instance.measure();
        store.heap.set(instance.row - 1, instance.kind.id(), blender.style(), !cuts ? 1 : sign > 0 ? -1 : -2, width[0]);
    }

    /** Whether it is left out of the hull: it is endless, or a vast ground, which would stretch the grid over all of it. */
    boolean isEverywhere() {
        return Bounds.isEndless(instance.bounds)
                || (position == 0 && Bounds.longestSide(instance.bounds) >= 2 * Anchoring.VAST);
    }

    /** The point of the list's space that its row is relative to. */
    Vector3dc anchor() {
        return list.anchor.point;
    }

    boolean subtracts() {
        return cuts && sign > 0;
    }

    double width() {
        return width[0];
    }

    /** The chain so far, joined with this operand's value times its sign. */
    double join(double chain, double value, Workspace frame) {
        return cuts ? -blender.union(-chain, value, width[0], frame) : blender.union(chain, value, width[0], frame);
    }

    /** The same, for the lower of the two bounds that {@link Combine} keeps. */
    double joinLow(double low, double value, Workspace frame) {
        return cuts ? Math.max(low, -value) : join(low, value, frame);
    }

    double joinHigh(double high, double value, Workspace frame) {
        return cuts ? join(high, value, frame) : Math.min(high, value);
    }

    void release() {
        numbers.release(store.values);
        instance.release();
    }
}
