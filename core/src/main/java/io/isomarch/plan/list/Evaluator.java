package io.isomarch.plan.list;

import io.isomarch.expr.graph.Builtin;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.jvm.Routine;
import io.isomarch.jvm.Workspace;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.kind.ListCall;
import io.isomarch.plan.row.Instance;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.HostInput;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Runs the code of instances on one thread, and answers its calls to edit lists by folding their operands. Points and
 * results are in an instance's own space and units.
 */
public final class Evaluator extends Workspace {
    public static final int SURFACE_NUMBERS = SurfaceProperty.NUMBERS;

    private static final double EXACT = Far.ENDLESS;

    /** The two sides of the footprint that materials are filtered over, in the part's space. For queries they stay 0. */
    public final double[] footprint = new double[6];

    private final ListStore store;
    private final List<double[]> surfaces = new ArrayList<>();
    private int surfaceDepth;
    /** Whether steps are strides. Not a Channel, since storing a reference costs a barrier on every query. */
    private boolean sighted;

    private long evaluations;
    private final Map<EditList, LazyOctree> octrees = new HashMap<>();
    private @Nullable LazyOctree lastOctree;
    private double octreeSide;
    /** Null unless {@link #followSamples} has been called, and while it is in use. */
    private @Nullable CoherentFold coherent;
    /** The least and the greatest value that the chain, or a bound on it, took during the last fold. */
    private double lowest;

    private double highest;

    public Evaluator(ListStore store) {
        this.store = store;
    }

    public boolean serves(ListStore other) {
        return store.equals(other);
    }

    /** Reads long lists through a {@link LazyOctree} with cubes of this side. The plan must not change from now on. */
    public void readDensely(double side) {
        octreeSide = side;
    }

    /** Speeds up fields that are read close together. Call it again after each change of the plan. */
    public void followSamples() {
        coherent = coherent == null ? new CoherentFold() : coherent;
        coherent.forget();
    }

    /** The second result of the last {@link #bound} or {@link #sight}. */
    public double step() {
        return out[1];
    }

    /** Fills {@code dest} with {@link #SURFACE_NUMBERS} numbers. The normal is given in the world, and in the instance's space. */
    public void surface(
            Instance instance, double x, double y, double z, Vector3dc normal, Vector3dc outwards, double[] dest) {
        ask(Channel.SIGHT, 0, EXACT);
        for (int axis = 0; axis < 3; axis++) {
            in[Kind.NORMAL + axis] = normal.get(axis);
            in[Kind.OUTWARDS + axis] = outwards.get(axis);
        }
        run(instance, Channel.SURFACE, x, y, z);
        System.arraycopy(out, 1, dest, 0, SURFACE_NUMBERS);
    }

    /** How many times a kind's function has run here, or a {@link CoherentFold} has passed over it. */
    public long evaluations() {
        return evaluations;
    }

    /**
     * The field as a line of sight sees it; {@link #step()} then gives the stride. Fractals are solid within the
     * tolerance, and above the horizon both numbers may be mere lower bounds.
     */
    public double sight(Instance instance, double x, double y, double z, double tolerance, double horizon) {
        ask(Channel.SIGHT, tolerance, horizon);
        return run(instance, Channel.SIGHT, x, y, z);
    }

    /** The same field with no stride, which in noise costs a fifth as much again. */
    public double field(Instance instance, double x, double y, double z, double tolerance, double horizon) {
        ask(Channel.SIGHT, tolerance, horizon);
        return run(instance, Channel.FIELD, x, y, z);
    }

    /** The distance bound, or above the horizon perhaps a smaller one, which can cost far less. */
    public double distance(Instance instance, double x, double y, double z, double horizon) {
        ask(Channel.BOUND, 0, horizon);
        return run(instance, Channel.DISTANCE, x, y, z);
    }

    /** The distance to an operand that is a sphere, from a point that is not relative to its anchor. */
    double sphere(Operand operand, double x, double y, double z) {
        evaluations++;
        return operand.fromCentre(x, y, z) - operand.radius;
    }

    /** The field; {@link #step()} then gives the distance bound. */
    public double bound(Instance instance, double x, double y, double z) {
        ask(Channel.BOUND, 0, EXACT);
        return run(instance, Channel.BOUND, x, y, z);
    }

    /** Prepares for a caller that runs a kind's distance routine itself. */
    public void askExactly() {
        ask(Channel.BOUND, 0, EXACT);
    }

    private void ask(Channel channel, double tolerance, double horizon) {
        sighted = channel == Channel.SIGHT;
        in[Kind.TOLERANCE] = tolerance;
        in[Kind.HORIZON] = horizon;
    }

    private Channel steps() {
        return sighted ? Channel.SIGHT : Channel.BOUND;
    }

    private double run(Instance instance, Channel channel, double x, double y, double z) {
        evaluations++;
        return instance.kind().routine(channel).run(store.heap().data(), instance.offset(), x, y, z, this);
    }

    @Override
    public void call(Callee callee) {
        if (callee instanceof HostInput input
                && (input.equals(HostInput.PIXEL_ACROSS) || input.equals(HostInput.PIXEL_ALONG))) {
            System.arraycopy(footprint, input.equals(HostInput.PIXEL_ACROSS) ? 0 : 3, out, 0, 3);
            return;
        }
        if (callee instanceof Builtin builtin) {
            builtin.evaluate(out);
            return;
        }
        if (callee instanceof BulkData.Reader reader) {
            reader.read(store.bulk().get((int) out[0]), out);
            return;
        }
        EditList list = store.lists.get((int) out[0]);
        double tolerance = in[Kind.TOLERANCE];
        double horizon = in[Kind.HORIZON];
        if (((ListCall) callee).surface()) {
            ask(steps(), 0, EXACT);
            double x = in[Kind.OUTWARDS];
            double y = in[Kind.OUTWARDS + 1];
            double z = in[Kind.OUTWARDS + 2];
            System.arraycopy(out, 7, in, Kind.OUTWARDS, 3);
            listSurface(list, out[1], out[2], out[3]);
            in[Kind.OUTWARDS] = x;
            in[Kind.OUTWARDS + 1] = y;
            in[Kind.OUTWARDS + 2] = z;
        } else {
            ask(steps(), out[4], out[5]);
            listField(list, out[1], out[2], out[3]);
        }
        ask(steps(), tolerance, horizon);
    }

    private @Nullable LazyOctree octree(EditList list) {
        if (octreeSide == 0 || list.all.size() < LazyOctree.MIN_OPERANDS) {
            return null;
        }
        if (lastOctree == null || !lastOctree.list.equals(list)) {
            lastOctree = octrees.computeIfAbsent(list, key -> new LazyOctree(key, store, octreeSide));
        }
        return lastOctree;
    }

    /** The operands that matter at a point, or null outside the list's cells. Points are relative to its anchor. */
    private static @Nullable Entries entriesAt(
            EditList list, @Nullable LazyOctree octree, double x, double y, double z) {
        Entries few = octree == null ? null : octree.at(x, y, z);
        TreeCell cell = few == null ? list.cellAt(x, y, z) : null;
        return cell == null ? few : cell.entries;
    }

    private void listField(EditList list, double x, double y, double z) {
        Entries entries = entriesAt(list, octree(list), x, y, z);
        if (entries != null) {
            if (!sighted || !foldCoherently(list, entries, x, y, z)) {
                fold(list, entries, x, y, z, null);
            }
            return;
        }
        // Outside the grid, the gap to the hull bounds all bounded operands at once. Only an exact query evaluates
        // them.
        double gap = list.gapToHull(x, y, z);
        if (in[Kind.HORIZON] < Far.HORIZON) {
            fold(list, list.endless, x, y, z, null);
            out[0] = Math.copySign(Math.min(Math.abs(out[0]), gap + list.operandLevel), out[0]);
            out[1] = Math.copySign(Math.min(Math.abs(out[1]), gap), out[0]);
        } else {
            foldOutside(list, gap, x, y, z);
        }
    }

    private boolean foldCoherently(EditList list, Entries entries, double x, double y, double z) {
        CoherentFold taken = coherent;
        if (taken == null || entries.size() < CoherentFold.MIN_ENTRIES || list.grade() != Grade.UNIT) {
            return false;
        }
        // An operand may hold a list of its own.
        coherent = null;
        evaluations += entries.size();
        out[0] = taken.fold(list.operands, entries, store.heap().data(), x, y, z, this);
        out[1] = out[0];
        coherent = taken;
        return true;
    }

    /**
     * The exact fold at a gap from the hull, by the fewest operands that will do, which it returns. A bounded cut
     * changes nothing while the chain lies less deep than the cutter is far, nor a bounded union while the chain is
     * nearer than it.
     */
    private Entries foldOutside(EditList list, double gap, double x, double y, double z) {
        ListTotals totals = list.totals;
        if (list.endless.size() < list.uncut.size() && list.endless.size() > 0 && list.endless.get(0) == 0) {
            fold(list, list.endless, x, y, z, null);
            if (Math.max(-lowest, highest) + totals.widest() <= gap / totals.looseness()) {
                return list.endless;
            }
        }
        if (list.uncut.size() < list.all.size()) {
            fold(list, list.uncut, x, y, z, null);
            if (totals.widest() - lowest <= gap / totals.cutLooseness()) {
                return list.uncut;
            }
        }
        fold(list, list.all, x, y, z, null);
        return list.all;
    }

    /** Leaves the chain's field and step in {@link #out}, and mixes its operands' surfaces into any that is given. */
    private void fold(EditList list, Entries entries, double x, double y, double z, double @Nullable [] surface) {
        double field = Far.ENDLESS;
        double low = field;
        double high = field;
        double least = field;
        double most = -field;
        boolean unit = list.grade() == Grade.UNIT;

        double[] data = store.heap().data();
        evaluations += unit ? entries.size() : 0;

        for (int i = 0; i < entries.size(); i++) {
            Operand operand = list.operands.get(entries.get(i));
            Routine distance = operand.distance;
            double value;
            if (distance != null) {
                // Meshing is a fifth faster with a call site that sees few enough kinds for the JIT to inline them.
                value = operand.sign * distance.run(data, operand.offset, x, y, z, this);
            } else {
                value = operand.sign * run(operand.instance, steps(), x, y, z);
                double step = operand.sign * step();
                low = operand.joinLow(low, step, this);
                high = operand.joinHigh(high, step, this);
                least = Math.min(least, low);
                most = Math.max(most, high);
            }
            if (surface != null && !operand.cuts) {
                mixSurface(operand, field - value, x, y, z, surface);
            }
            field = operand.join(field, value, this);
            least = Math.min(least, field);
            most = Math.max(most, field);
        }
        lowest = least;
        highest = most;
        out[0] = field;
        out[1] = field;
        if (!unit) {
            double estimate = list.grade() == Grade.ESTIMATED && !sighted ? 0 : field / list.slope;
            out[1] = Math.min(Math.max(estimate, low), high);
        }
    }

    /** The lead is how far the operand's field lies below the chain's. */
    private void mixSurface(Operand operand, double lead, double x, double y, double z, double[] surface) {
        // Where faces coincide under a hard union the earlier one shows, as in straight code.
        double share = Math.min(1, 0.5 + (lead - Term.TINY) / Math.max(2 * operand.width, Term.TINY));
        if (share > 0) {
            run(operand.instance, Channel.SURFACE, x, y, z);
            for (int i = 0; i < SURFACE_NUMBERS; i++) {
                surface[i] = Op.mix(surface[i], out[1 + i], share);
            }
        }
    }

    /** The surface of a list whose solid operands all have the same plain one, or null. */
    double @Nullable [] commonSurface(EditList list) {
        double[] common = null;
        for (Operand operand : list.operands) {
            if (operand.cuts) {
                continue;
            }
            if (!operand.instance.kind().code(Channel.SURFACE).stream()
                    .allMatch(term -> term.op() == Op.DATA || term.isLiteral())) {
                return null;
            }
            run(operand.instance, Channel.SURFACE, 0, 0, 0);
            common = common == null ? Arrays.copyOfRange(out, 1, 1 + SURFACE_NUMBERS) : common;
            if (!Arrays.equals(common, 0, SURFACE_NUMBERS, out, 1, 1 + SURFACE_NUMBERS)) {
                return null;
            }
        }
        return common;
    }

    private void listSurface(EditList list, double x, double y, double z) {
        LazyOctree octree = octree(list);
        if (octree != null && octree.commonSurface != null) {
            System.arraycopy(octree.commonSurface, 0, out, 0, SURFACE_NUMBERS);
            return;
        }

        if (surfaceDepth == surfaces.size()) {
            surfaces.add(new double[SURFACE_NUMBERS]);
        }
        double[] shown = surfaces.get(surfaceDepth++);
        Arrays.fill(shown, 0);
        Entries entries = entriesAt(list, octree, x, y, z);
        if (entries == null) {
            entries = foldOutside(list, list.gapToHull(x, y, z), x, y, z);
        }
        fold(list, entries, x, y, z, shown);
        System.arraycopy(shown, 0, out, 0, SURFACE_NUMBERS);
        surfaceDepth--;
    }
}
