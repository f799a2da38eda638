package io.isomarch.plan.list;

import io.isomarch.plan.kind.ListSite;
import io.isomarch.plan.row.Instance;
import io.isomarch.shape.node.Chain;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The operands of an edit list that matter anywhere in a box, in order. Their chain has the list's sign there. It is for
 * one thread, and a plan for the CPU.
 */
public final class Neighbourhood {
    /** A box that meets more cubes than this is not looked into. */
    private static final int MAX_CUBES = 1024;

    private final Entries entries = new Entries();
    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();
    private List<Operand> operands = List.of();
    private int cubesLeft;
    private boolean takesRoundCuts;

    /** Takes those of the one cell at a point, but for the spheres that cut. The instance is a list and nothing more. */
    public void at(ListStore store, Instance instance, Vector3dc point) {
        EditList list = begin(store, instance, false);
        add(list, list.cellAt(point.x(), point.y(), point.z()));
    }

    /** Whether the list may add anything to its first shape. */
    public static boolean adds(ListStore store, Instance instance) {
        return store.list(instance, 0).uncut.size() > 1;
    }

    /**
     * Takes those of a box, and tells whether it could.
     *
     * @param roundCuts whether to take the spheres that cut, of which dug ground has very many
     */
    public boolean within(ListStore store, Instance instance, Vector3dc centre, Vector3dc half, boolean roundCuts) {
        EditList list = begin(store, instance, roundCuts);
        if (!roundCuts && list.undug.size() == 1) {
            entries.add(0);
            return true;
        }
        centre.sub(half, low);
        centre.add(half, high);
        double side = instance.arguments()[instance.kind().siteArguments(0) + ListSite.SIDE];
        cubesLeft = MAX_CUBES;
        for (double x = UniformGrid.cubeStart(low.x, side); x < high.x && cubesLeft > 0; x += side) {
            for (double y = UniformGrid.cubeStart(low.y, side); y < high.y && cubesLeft > 0; y += side) {
                for (double z = UniformGrid.cubeStart(low.z, side); z < high.z && cubesLeft > 0; z += side) {
                    visit(list, x, y, z, side);
                }
            }
        }
        return cubesLeft > 0;
    }

    private EditList begin(ListStore store, Instance instance, boolean roundCuts) {
        EditList list = store.list(instance, 0);
        takesRoundCuts = roundCuts;
        operands = list.operands;
        entries.clear();
        return list;
    }

    private void visit(EditList list, double x, double y, double z, double side) {
        if (--cubesLeft <= 0) {
            return;
        }
        double quarter = side / 4;
        double half = side / 2;
        TreeCell cell = list.cellAt(x + quarter, y + quarter, z + quarter);
        // A cube is split if two of its eighths lie in different leaves.
        if (cell == null || cell.equals(list.cellAt(x + quarter + half, y + quarter, z + quarter))) {
            add(list, cell);
            return;
        }
        for (int i = 0; i < 8; i++) {
            double u = x + (i & 1) * half;
            double v = y + (i >> 1 & 1) * half;
            double w = z + (i >> 2) * half;
            if (u < high.x && v < high.y && w < high.z && u + half > low.x && v + half > low.y && w + half > low.z) {
                visit(list, u, v, w, half);
            }
        }
    }

    private void add(EditList list, @Nullable TreeCell cell) {
        Entries own = cell == null ? list.endless : cell.entries;
        for (int i = 0; i < own.size(); i++) {
            if (takesRoundCuts || !operands.get(own.get(i)).isDig) {
                entries.include(own.get(i), true);
            }
        }
    }

    public int size() {
        return entries.size();
    }

    /** Whether it is added to the chain, and is not its first shape. */
    public boolean isAddition(int index) {
        return entries.get(index) > 0 && !operands.get(entries.get(index)).cuts;
    }

    public Chain.Edit edit(int index) {
        return operands.get(entries.get(index)).edit;
    }

    public Instance instance(int index) {
        return operands.get(entries.get(index)).instance;
    }

    /** The width of its blend, or 0. */
    public double width(int index) {
        return operands.get(entries.get(index)).width;
    }
}
