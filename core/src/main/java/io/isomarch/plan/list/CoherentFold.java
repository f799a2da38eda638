package io.isomarch.plan.list;

import io.isomarch.expr.graph.Far;
import io.isomarch.jvm.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Folds a cell of a list of unit slope at points that lie close together, as those of rays, descents and finite differences
 * do. A dig's value falls by no more than the point moves, so most are known to change nothing, and the result is the very same
 * without them.
 */
final class CoherentFold {
    /** A shorter list gains nothing. */
    static final int MIN_ENTRIES = 16;

    /**
     * For each dig: its last value, less its blend's width, plus how far the point had travelled by then. Less the whole way
     * travelled, that is a floor under its value now. A cut changes nothing while that floor is above the chain's depth.
     */
    private double[] floors = {};

    private @Nullable Entries entries;
    private double travelled;
    private double lastX;
    private double lastY;
    private double lastZ;

    void forget() {
        entries = null;
    }

    double fold(List<Operand> operands, Entries cell, double[] data, double x, double y, double z, Workspace frame) {
        moveTo(cell, x, y, z);
        double[] known = floors;
        double way = travelled;
        double field = Far.ENDLESS;
        for (int i = 0, size = cell.size(); i < size; i++) {
            if (known[i] + field > way) {
                continue;
            }
            Operand operand = operands.get(cell.get(i));
            double value =
                    operand.sign * Objects.requireNonNull(operand.distance).run(data, operand.offset, x, y, z, frame);
            known[i] = operand.isDig ? value - operand.width + way : Double.NEGATIVE_INFINITY;
            field = operand.join(field, value, frame);
        }
        return field;
    }

    private void moveTo(Entries cell, double x, double y, double z) {
        if (cell.equals(entries)) {
            double step = Math.sqrt((x - lastX) * (x - lastX) + (y - lastY) * (y - lastY) + (z - lastZ) * (z - lastZ));
            // It overstates the step a little, so that rounding never hides a dig.
            travelled += step + 1e-9 * (1 + travelled + Math.abs(x) + Math.abs(y) + Math.abs(z));
        } else {
            floors = floors.length < cell.size() ? new double[2 * cell.size()] : floors;
            Arrays.fill(floors, 0, cell.size(), Double.NEGATIVE_INFINITY);
            entries = cell;
            travelled = 0;
        }
        lastX = x;
        lastY = y;
        lastZ = z;
    }
}
