package io.isomarch.plan.list;

import io.isomarch.plan.layout.ListCell;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * An octree over an edit list's own space, whose cells keep only the operands that matter in them. Each is pruned from
 * its parent, and a change goes down only as far as it alters a list. The large cells near the root are an index: they
 * keep {@link ForwardList}s, which take a change without a pass over the rest.
 *
 * <p>Each cell is also sent to the {@link CellSink}. Cells are given to methods with their centre and side.
 */
final class CellTree {
    /** A cube's bounding radius over its side: √3 / 2, padded for points that rounding puts in the wrong cell. */
    static final double RADIUS_PER_SIDE = 0.867;

    /** In a list this long, an appended operand that leaves the limits unchanged is added without pruning again. */
    private static final int LONG_LIST = 64;

    /** An update stops making cells ahead of need once it has spent so many evaluations on them. */
    private static final int EVALUATIONS_AHEAD = 2048;

    private static final int SPARE_BLOCKS = 64;

    private final ListStore store;
    private final List<Operand> operands;
    private final Entries all;
    private final SplitPolicy policy;
    private final CellGrid lookup;
    /** The grid as it may be soon, once the hull has grown. */
    private UniformGrid ahead = new UniformGrid();

    private UniformGrid lastAhead = new UniformGrid();

    private final Deque<@Nullable TreeCell[]> spare = new ArrayDeque<>();
    /** What changed in the forward list that is being updated, at each depth. */
    private final List<Entries> affectedByDepth = new ArrayList<>();

    /** The field must be true up to here. */
    double level;

    /** Whether it is among {@link ListStore#coarseTrees}. */
    boolean isListed;

    private TreeCell root = new TreeCell();
    private final double[] centre = new double[3];
    /** 0 while there is no root. */
    private double rootSide;

    private int rootTexel;
    private int splitCells;
    /** If the update only appends: the position of the first new operand. Otherwise 0. */
    private int settled;

    /** Whether a few operands have changed in place, as they will again if a parameter moves them. */
    private boolean operandsMove;

    private boolean gridIsStale;
    /** Whether the large cells around the grid have all been made. */
    private boolean isAhead;
    /** Whether the last update left some of them to be made. */
    private boolean growsAhead;
    /** Under a cap on the cells: the least side that may split, and whether a smaller cell would have. */
    private double leastSide;

    private boolean wantsMore;

    CellTree(ListStore store, List<Operand> operands, Entries all) {
        this.store = store;
        this.operands = operands;
        this.all = all;
        policy = new SplitPolicy(store.sink.splitMode());
        lookup = new CellGrid(store);
    }

    /** Takes the positions that have changed, come or gone, in order. */
    void update(double[] hull, Entries changed, ListTotals totals) {
        int changes = changed.countBefore(operands.size());
        int firstChanged = changes == 0 ? operands.size() : changed.get(0);
        settled = changes == operands.size() - firstChanged ? firstChanged : 0;
        boolean recuts = policy.count(operands.size(), (int) totals.live());
        if (policy.adapt(2 * changes > operands.size()) || recuts) {
            clear();
        }
        long budget = Math.min(store.maxCells, policy.gridCells(operands.size()));
        gridIsStale = lookup.fit(hull, budget);
        growsAhead = false;
        if (lookup.grid().count() == 0) {
            clear();
        } else if (store.isCapped()) {
            buildWithin(store.maxCells);
        } else if (gridIsStale || changed.size() > 0 || rootSide == 0) {
            boolean changesMany = 8 * changes > operands.size();
            operandsMove = !changesMany && changes > 0 && (settled == 0 || !operands.get(firstChanged).rejoined);
            if (changesMany && rootSide > 2 * lookup.grid().enclosingSide()) {
                clear();
            }
            lookAhead(hull, totals.usualSide(), budget);
            refresh(changesMany ? null : changed);
            growsAhead = !changesMany && !isAhead && root.isIndex;
        }
    }

    private void lookAhead(double[] hull, double usualSide, long budget) {
        UniformGrid next = lastAhead;
        lastAhead = ahead;
        ahead = next;
        ahead.fitAhead(hull, usualSide, budget);
        isAhead &= !gridIsStale && ahead.matches(lastAhead);
    }

    /** Whether the cells are coarse, because most operands were moving. */
    boolean isCoarse() {
        return policy.isCoarse();
    }

    /** Notes a frame, and cuts finer cells once the operands have been still for long. */
    void rest() {
        if (policy.adapt(false) && rootSide > 0) {
            operandsMove = false;
            clear();
            refresh(null);
        }
    }

    /**
     * Builds level by level up to a cap. Cells are made depth first, so merely stopping at the cap would be lopsided.
     */
    private void buildWithin(long maxCells) {
        leastSide = 2 * lookup.grid().enclosingSide();
        do {
            leastSide /= 2;
            wantsMore = false;
            clear();
            refresh(null);
        } while (wantsMore && 8L * splitCells <= maxCells);
        if (8L * splitCells > maxCells) {
            leastSide *= 2;
            clear();
            refresh(null);
        }
    }

    private void refresh(@Nullable Entries changed) {
        growRoot();
        update(root, all, true, changed, 0, centre[0], centre[1], centre[2], rootSide, rootTexel);
        if (gridIsStale) {
            fill(root, 0, centre[0], centre[1], centre[2], rootSide, rootTexel);
            gridIsStale = false;
        }
    }

    /** Puts new roots above the old one until they hold the grid. */
    private void growRoot() {
        UniformGrid grid = lookup.grid();
        if (rootSide == 0) {
            rootSide = grid.enclosingSide();
            for (int axis = 0; axis < 3; axis++) {
                centre[axis] = UniformGrid.cubeStart(grid.corner[axis] + grid.side / 2, rootSide) + rootSide / 2;
            }
            rootTexel = store.sink.allocate(1);
            gridIsStale = true;
        }
        while (gridIsStale && !rootHolds(grid)) {
            doubleRoot();
        }
    }

    private void doubleRoot() {
        int octant = 0;
        rootSide *= 2;
        for (int axis = 0; axis < 3; axis++) {
            double middle = UniformGrid.cubeStart(centre[axis], rootSide) + rootSide / 2;
            octant |= centre[axis] > middle ? 1 << axis : 0;
            centre[axis] = middle;
        }
        TreeCell parent = new TreeCell();
        split(parent)[octant] = root;
        store.sink.copy(rootTexel, parent.block + octant, parent.block + octant + 1, 0);
        root = parent;
    }

    /**
     * A large new cell costs a pass over most of the list, and a grid that crosses into new space needs dozens at once.
     * So each update makes a few of those that it may need next.
     * The operands must no longer be marked as changed, or a new root would send them down the whole tree again.
     */
    void growAhead() {
        if (growsAhead && rootHolds(ahead)) {
            isAhead = !growAhead(
                    root,
                    store.evaluator.evaluations() + EVALUATIONS_AHEAD,
                    0,
                    centre[0],
                    centre[1],
                    centre[2],
                    rootSide);
        } else if (growsAhead) {
            doubleRoot();
            refresh(null);
        }
    }

    /** Tells whether it stopped at the limit on the evaluations. */
    private boolean growAhead(TreeCell cell, long limit, int depth, double x, double y, double z, double side) {
        @Nullable TreeCell[] children = cell.children;
        ForwardList forward = cell.forward;
        if (!cell.isIndex || !cell.isPartial || children == null || forward == null) {
            return false;
        }
        for (int i = 0; i < 8; i++) {
            double cx = childCentre(x, i, side);
            double cy = childCentre(y, i >> 1, side);
            double cz = childCentre(z, i >> 2, side);
            TreeCell child = children[i];
            if (!ahead.meets(cx, cy, cz, side / 2)) {
                continue;
            }
            if (child == null) {
                child = new TreeCell();
                children[i] = child;
                update(child, forward.positions, true, null, depth + 1, cx, cy, cz, side / 2, cell.block + i);
            }
            if (store.evaluator.evaluations() >= limit || growAhead(child, limit, depth + 1, cx, cy, cz, side / 2)) {
                return true;
            }
        }
        return false;
    }

    /** Along one axis, for the child whose half of it is the lowest bit of {@code half}. */
    private static double childCentre(double centre, int half, double side) {
        return centre + ((half & 1) - 0.5) * side / 2;
    }

    private boolean rootHolds(UniformGrid grid) {
        boolean holds = rootSide >= grid.side;
        for (int axis = 0; axis < 3; axis++) {
            holds &= grid.place(axis, centre[axis] - rootSide / 2) == 0
                    && grid.place(axis, centre[axis] + rootSide / 2) == grid.size[axis];
        }
        return holds;
    }

    /** If the candidates are a forward list, {@code changed} is as {@link Pruner#follow} takes it. */
    private void update(
            TreeCell cell,
            Entries candidates,
            boolean areForward,
            @Nullable Entries changed,
            int depth,
            double x,
            double y,
            double z,
            double side,
            int texel) {
        double radius = RADIUS_PER_SIDE * side;
        store.pruner.aim(x, y, z, radius);
        Entries passedOn = null;
        int firstNew = 0;
        if (areForward) {
            boolean isNew = cell.fresh || cell.forward == null;
            ForwardList forward = cell.forward == null ? new ForwardList() : cell.forward;
            cell.forward = forward;
            Entries affected = affectedAt(depth);
            store.pruner.follow(operands, candidates, isNew ? null : changed, forward, affected);
            passedOn = isNew || changed == null ? null : affected;
            if (!isNew && affected.size() == 0) {
                return;
            }
            if (passedOn != null && !store.pruner.altered && (cell.children == null || cell.passesForward)) {
                if (cell.children != null) {
                    updateChildren(cell, affected, false, depth, x, y, z, side);
                }
                return;
            }
            firstNew = takeEntries(cell, forward, passedOn != null, side);
        } else if (!prune(cell, candidates)) {
            return;
        }
        cell.fresh = false;
        cell.passesForward = areForward && (cell.isIndex || operandsMove || (cell.passesForward && passedOn != null));
        if (cell.isIndex || (policy.splits(cell, x, y, z, radius, operands) && maySplit(side))) {
            cell.entries.free(store.heap());
            updateChildren(cell, passedOn, false, depth, x, y, z, side);
            store.sink.writeInner(texel, cell.block);
        } else {
            merge(cell);
            writeLeaf(cell, radius, firstNew, texel);
        }
        if (!gridIsStale && isAtGrid(cell, side)) {
            lookup.cover(cell, x, y, z, side, texel);
        }
    }

    private Entries affectedAt(int depth) {
        while (affectedByDepth.size() <= depth) {
            affectedByDepth.add(new Entries());
        }
        return affectedByDepth.get(depth);
    }

    /** Sets a cell's limits and entries from its forward list, and returns how many entries are surely as they were. */
    private int takeEntries(TreeCell cell, ForwardList forward, boolean mayAppend, double side) {
        boolean sameLimits = cell.limit(forward.low(), forward.high());
        boolean appends = mayAppend && sameLimits && settled >= forward.prunedAt && cell.entries.size() >= LONG_LIST;
        cell.isIndex = policy.isIndex(cell, forward.positions, RADIUS_PER_SIDE * side, operands) && maySplit(side);
        if (cell.isIndex) {
            cell.entries.clear();
            return 0;
        }
        if (!appends) {
            store.pruner.prune(operands, forward, operandsMove);
            cell.entries.set(store.pruner.kept, store.pruner.first, store.pruner.end);
            forward.prunedAt = operands.size();
            return 0;
        }
        cell.entries.dropFrom(settled);
        int kept = cell.entries.size();
        for (int i = forward.positions.countBefore(settled); i < forward.size(); i++) {
            cell.entries.add(forward.positions.get(i));
        }
        return kept;
    }

    /** Brings a cell up to date from its parent's entries, and tells whether anything in it has changed. */
    private boolean prune(TreeCell cell, Entries candidates) {
        Pruner pruner = store.pruner;
        boolean isNew = cell.fresh || cell.forward != null;
        cell.forward = null;
        cell.isIndex = false;
        boolean isStillValid = !isNew && settled > 0 && candidates.containsAll(cell.entries);
        if (isStillValid && !pruner.dependsOnTail(operands, candidates, settled, cell)) {
            return false;
        }
        if (isStillValid && cell.entries.countBefore(settled) == cell.entries.size()) {
            pruner.extend(operands, cell.entries, candidates, settled);
        } else {
            pruner.prune(operands, candidates);
        }
        cell.limit(pruner.low, pruner.high);
        return cell.entries.set(pruner.kept, pruner.first, pruner.end) || isNew || holdsChange(cell.entries);
    }

    private boolean holdsChange(Entries entries) {
        for (int i = 0; i < entries.size(); i++) {
            if (operands.get(entries.get(i)).changed) {
                return true;
            }
        }
        return false;
    }

    private boolean maySplit(double side) {
        boolean may = side > 0.75 * leastSide && 8L * splitCells <= store.maxCells;
        wantsMore |= !may;
        return may;
    }

    private void writeLeaf(TreeCell cell, double radius, int firstNew, int texel) {
        if (SplitPolicy.isRemote(cell, cell.entries.size(), radius) && cell.low > level) {
            cell.entries.free(store.heap());
            store.sink.writeClearance(texel, cell.low + radius);
        } else if (!policy.isSlighted(cell, radius) && (cell.forward == null || cell.entries.size() < LONG_LIST)) {
            store.sink.writeSifted(texel, cell.low + radius, cell, operands, store.pruner);
        } else {
            store.sink.writeLeaf(texel, cell.low + radius, cell.entries, operands, firstNew);
        }
    }

    private boolean isAtGrid(TreeCell cell, double side) {
        return side == lookup.grid().side || (side > lookup.grid().side && cell.children == null);
    }

    /** Makes the children that the grid needs. The others are updated, or with {@code filling} passed to fill. */
    private void updateChildren(
            TreeCell cell,
            @Nullable Entries changed,
            boolean filling,
            int depth,
            double x,
            double y,
            double z,
            double side) {
        @Nullable TreeCell[] children = cell.children == null ? split(cell) : cell.children;
        Entries candidates = cell.passesForward && cell.forward != null ? cell.forward.positions : cell.entries;
        // Small cells are made outside the grid too. Otherwise one update that widens it would have to make them all.
        boolean makesAll = root.isIndex && !cell.isIndex && !store.isCapped();
        cell.isPartial = false;
        for (int i = 0; i < 8; i++) {
            double cx = childCentre(x, i, side);
            double cy = childCentre(y, i >> 1, side);
            double cz = childCentre(z, i >> 2, side);
            TreeCell child = children[i];
            boolean isNeeded = lookup.grid().meets(cx, cy, cz, side / 2);
            if (child == null && (isNeeded || makesAll)) {
                child = new TreeCell();
                children[i] = child;
            }
            if (child != null && (child.fresh || !filling)) {
                update(child, candidates, cell.passesForward, changed, depth + 1, cx, cy, cz, side / 2, cell.block + i);
            }
            if (child != null && filling && isNeeded) {
                fill(child, depth + 1, cx, cy, cz, side / 2, cell.block + i);
            }
            cell.isPartial |= child == null || child.isPartial;
            isAhead = isAhead && (child != null || !ahead.meets(cx, cy, cz, side / 2));
        }
    }

    /** Covers a new grid, and makes the cells that it lacks. */
    private void fill(TreeCell cell, int depth, double x, double y, double z, double side, int texel) {
        if (cell.children != null && (cell.isPartial || side > lookup.grid().side)) {
            updateChildren(cell, null, true, depth, x, y, z, side);
        }
        if (isAtGrid(cell, side)) {
            lookup.cover(cell, x, y, z, side, texel);
        }
    }

    private @Nullable TreeCell[] split(TreeCell cell) {
        @Nullable TreeCell[] children = spare.isEmpty() || cell.fresh ? new TreeCell[8] : spare.pop();
        cell.children = children;
        cell.block = store.sink.allocate(8);
        splitCells++;
        return children;
    }

    /** Makes the cell a leaf. Its children are kept for reuse, so that moving operands make no garbage. */
    private void merge(TreeCell cell) {
        @Nullable TreeCell[] children = cell.children;
        if (children == null) {
            return;
        }
        for (TreeCell child : children) {
            if (child != null) {
                merge(child);
                child.entries.free(store.heap());
                child.forward = null;
                child.fresh = true;
            }
        }
        store.heap().free(cell.block, 8);
        if (spare.size() < SPARE_BLOCKS + splitCells / 8) {
            spare.push(children);
        }
        cell.children = null;
        cell.isPartial = false;
        cell.block = 0;
        splitCells--;
    }

    private void clear() {
        merge(root);
        root.entries.free(store.heap());
        store.heap().free(rootTexel, 1);
        spare.clear();
        root = new TreeCell();
        rootTexel = 0;
        rootSide = 0;
    }

    /** Writes the two cells for what is outside the grid. The rows before {@code firstMoved} lie where they did. */
    void writeOutside(int firstMoved, Entries endless) {
        store.sink.writeLeaf(lookup.address() + ListCell.WHOLE_LIST, 0, all, operands, firstMoved);
        store.sink.writeLeaf(lookup.address() + ListCell.OUTSIDE_GRID, 0, endless, operands, 0);
    }

    /** Writes the grid's numbers among a site's. */
    void describe(double[] out, int site, double[] hull, Vector3dc anchor) {
        lookup.grid().describe(out, site, hull, anchor, lookup.address());
    }

    /** The leaf that holds a point, or null outside the grid. */
    @Nullable
    TreeCell find(double x, double y, double z) {
        return lookup.find(x, y, z);
    }

    /** All of them, parents first. */
    Stream<TreeCell> cells() {
        return root.andBelow();
    }

    void release() {
        clear();
        lookup.release();
    }
}
