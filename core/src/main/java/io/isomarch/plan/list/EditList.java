package io.isomarch.plan.list;

import io.isomarch.plan.kind.Brush;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.ListSite;
import io.isomarch.plan.row.SiteList;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.regular.Regulariser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chain of booleans as data: its operands in order, and cells that say which of them matter where. It gives what
 * {@link Combine} gives for the same chain. An update visits only the operands that have changed.
 */
final class EditList implements SiteList {
    /**
     * Cells allow for the motion of operands only while at most one in this many moves, since that lengthens their
     * lists.
     */
    private static final int OPERANDS_PER_MOVER = 32;

    /** Its number in the store. */
    private final int handle;

    final List<Operand> operands = new ArrayList<>();
    /** Every operand. */
    final Entries all = new Entries();
    /** The operands that still matter outside the hull. */
    final Entries endless = new Entries();
    /** Every operand but the bounded ones that are subtracted. */
    final Entries uncut = new Entries();
    /** Every operand but the spheres that are subtracted. */
    final Entries undug = new Entries();

    final ListTotals totals = new ListTotals(operands);
    final CellTree cells;
    /** A box around the bounded operands, grown to their level. */
    final double[] hull = new double[6];

    /** At the origin in a plan for the CPU. */
    final ListAnchor anchor = new ListAnchor();

    /** Its scale in the world, by {@link Brush#roundedScale}. It decides which operands are vast. */
    double scale = 1;

    double level;
    double operandLevel;
    double slope = 1;

    @Nullable
    Node source;

    private final ListStore store;
    private final KindSet kinds;
    private final Runnable onChange;
    /** The positions that have changed, come or gone since the cells were last updated. */
    private final Entries changed = new Entries();

    /** Those of them whose change the cells do not already allow for. */
    private final Entries affected = new Entries();

    private final Entries unbounded = new Entries();
    private final Entries boundedIntersections = new Entries();
    private final Entries levelReaders = new Entries();
    private int firstMoved;

    EditList(ListStore store, KindSet kinds, Runnable onChange) {
        this.store = store;
        this.kinds = kinds;
        this.onChange = onChange;
        handle = store.lists.add(this);
        cells = new CellTree(store, operands, all);
    }

    Grade grade() {
        return kinds.grade();
    }

    @Override
    public void assign(Node chain, double drawnScale) {
        source = chain;
        Regulariser.expectBlend(chain);
        int size = chain.links() + 1;
        while (operands.size() > size) {
            changed.add(operands.size() - 1);
            operands.remove(operands.size() - 1).release();
        }
        if (scale != Brush.roundedScale(drawnScale)) {
            scale = Brush.roundedScale(drawnScale);
            operands.forEach(Operand::rescale);
        }
        List<Chain.Edit> edits = Chain.editsAfter(chain, i -> i < operands.size() ? operands.get(i).edit : null);
        for (int i = size - edits.size(), next = 0; i < size; i++) {
            if (i < operands.size()) {
                operands.get(i).assign(edits.get(next++));
            } else {
                operands.add(new Operand(store, kinds, this, i, edits.get(next++)));
            }
        }
    }

    /** Notes an operand that is new or has changed. */
    void touch(Operand operand) {
        if (!operand.changed) {
            operand.changed = true;
            changed.add(operand.position);
        }
    }

    /** The same for a change by a parameter, which must also be passed up to the owner. */
    void invalidate(Operand operand) {
        touch(operand);
        onChange.run();
    }

    /** Notes an operand whose row has a new address or a new header. */
    void moved(Operand operand) {
        firstMoved = Math.min(firstMoved, operand.position);
    }

    @Override
    public void measure(double[] out, int site) {
        changed.sortDistinct();
        for (int i = 0; i < changed.size() && changed.get(i) < operands.size(); i++) {
            operands.get(changed.get(i)).measure();
        }
        totals.update(changed);
        totals.bounds(out, site + ListSite.BOUNDS);
        out[site + ListSite.HANDLE] = handle;
        out[site + ListSite.SLOPE] = 1;
    }

    @Override
    public void aimAnchor(double[] view, int at) {
        anchor.aim(view, at);
    }

    @Override
    public void level(double asked) {
        level = asked;
    }

    @Override
    public void settle(double[] out, int site) {
        double asked = level + totals.widest() * Math.min(totals.blends(), Combine.CASCADE);
        if (cells.level != level) {
            touch(all);
        } else if (operandLevel != asked) {
            touch(levelReaders);
        }
        operandLevel = asked;
        changed.sortDistinct();
        boolean fewMove = !store.isCapped() && OPERANDS_PER_MOVER * totals.live() <= operands.size();
        double usualSide = fewMove ? totals.usualSide() : 0;
        affected.clear();
        for (int i = 0; i < changed.size(); i++) {
            if (changed.get(i) >= operands.size() || settle(operands.get(changed.get(i)), usualSide)) {
                affected.add(changed.get(i));
            }
        }
        indexChanges(out, site);
    }

    /** Tells whether the cells must be updated for it. */
    private boolean settle(Operand operand, double usualSide) {
        operand.instance.settle(operandLevel);
        operand.instance.anchorLists(anchor.reach);
        operand.changed = !operand.staysWithinMargin(usualSide);
        return operand.changed;
    }

    @Override
    public boolean followAnchor(double reach, double[] out, int site) {
        if (!anchor.follow(reach)) {
            return false;
        }
        for (int i = 0; i < operands.size(); i++) {
            operands.get(i).instance.anchorAt(anchor.point);
            operands.get(i).instance.anchorLists(anchor.reach);
        }
        describe(out, site);
        return true;
    }

    private void describe(double[] out, int site) {
        cells.describe(out, site, hull, anchor.point);
        for (int axis = 0; axis < 3; axis++) {
            out[site + ListSite.ANCHOR + axis] = anchor.point.get(axis);
        }
        out[site + ListSite.LEVEL] = level;
        out[site + ListSite.OPERAND_LEVEL] = operandLevel;
    }

    /** Marks operands as changed and drops their margins, which do not allow for a new level. */
    private void touch(Entries positions) {
        for (int i = 0; i < positions.size() && positions.get(i) < operands.size(); i++) {
            Operand operand = operands.get(positions.get(i));
            touch(operand);
            operand.forgetMargins();
        }
    }

    /** The part of {@link #settle} that follows from the operands' bounds, for a caller that has changed them all. */
    void index(double[] out, int site) {
        changed.replace(0, changed.size(), all);
        affected.replace(0, affected.size(), all);
        indexChanges(out, site);
    }

    private void indexChanges(double[] out, int site) {
        classifyChanges();
        totals.update(changed);
        totals.hull(operandLevel, hull);
        slope = totals.slope();
        cells.level = level;
        cells.update(hull, affected, totals);
        if (cells.isCoarse()) {
            store.noteCoarse(cells);
        }
        for (int i = 0; i < changed.size() && changed.get(i) < operands.size(); i++) {
            operands.get(changed.get(i)).changed = false;
            operands.get(changed.get(i)).rejoined = false;
        }
        changed.clear();
        cells.growAhead();
        out[site + ListSite.SLOPE] = slope;
        cells.writeOutside(firstMoved, endless);
        describe(out, site);
        firstMoved = operands.size();
    }

    private void classifyChanges() {
        int size = operands.size();
        all.dropFrom(size);
        uncut.dropFrom(size);
        undug.dropFrom(size);
        unbounded.dropFrom(size);
        boundedIntersections.dropFrom(size);
        levelReaders.dropFrom(size);
        for (int i = 0; i < changed.size() && changed.get(i) < size; i++) {
            Operand operand = operands.get(changed.get(i));
            boolean isEndless = operand.isEverywhere();
            operand.size = SplitPolicy.size(operand.bounds(), operand.width, operand.position);
            all.include(operand.position, true);
            uncut.include(operand.position, isEndless || !operand.subtracts());
            undug.include(operand.position, !operand.isDig);
            unbounded.include(operand.position, isEndless);
            boundedIntersections.include(operand.position, !isEndless && operand.sign < 0);
            levelReaders.include(operand.position, operand.instance.kind().readsLevel());
        }
        int last = boundedIntersections.size() == 0 ? 0 : boundedIntersections.get(boundedIntersections.size() - 1);
        endless.clear();
        for (int i = unbounded.countBefore(last); i < unbounded.size(); i++) {
            endless.add(unbounded.get(i));
        }
    }

    /** The leaf that holds a point that is relative to the anchor, or null outside the grid. */
    @Nullable
    TreeCell cellAt(double x, double y, double z) {
        return cells.find(x + anchor.point.x, y + anchor.point.y, z + anchor.point.z);
    }

    double gapToHull(double x, double y, double z) {
        return Bounds.gap(hull, x + anchor.point.x, y + anchor.point.y, z + anchor.point.z);
    }

    @Override
    public void release() {
        operands.forEach(Operand::release);
        cells.release();
        store.coarseTrees.remove(cells);
        all.free(store.heap());
        endless.free(store.heap());
        store.lists.remove(handle);
    }
}
