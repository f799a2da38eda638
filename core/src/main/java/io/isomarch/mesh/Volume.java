package io.isomarch.mesh;

import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Grade;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The solid to be meshed, read on one thread. Coordinates and lengths are in cells of the grid. */
final class Volume {
    /** A fractal has detail at every scale, and swells by up to this. */
    private static final double FRACTAL_TOLERANCE = 0.25;

    /** Beyond this, the field need only be known to be large. */
    private static final double HORIZON = 4;

    /** Smaller cubes would cost more to prune than they save. */
    private static final double OCTREE_LEAF_SIDE = 3.5;

    private static final double GRADIENT_STEP = 1e-5;

    /** On a fixed grid the field is cut off at this. Further out a clay's follows strokes that are far away. */
    private static final double LOCAL_FIELD = 0.101;

    /** Stands for {@link Part#roundingDepth} on a fixed grid, since that follows the whole shape. */
    private static final double LOCAL_ROUNDING = 2e-4;

    private final VoxelGrid grid;
    private final Sampler sampler;
    private final double tolerance;
    private final Vector3d behind = new Vector3d();
    private final Vector3d across = new Vector3d();
    private final Vector3d along = new Vector3d();
    private final double[] surface = new double[Evaluator.SURFACE_NUMBERS];

    Volume(Plan plan, VoxelGrid grid) {
        this.grid = grid;
        sampler = new Sampler(plan, null);
        sampler.evaluator().readDensely(OCTREE_LEAF_SIDE * grid.cell());
        boolean fractal = plan.scene().objects().stream()
                .anyMatch(object -> ((ObjectState) object).shape().isFractal());
        tolerance = fractal ? FRACTAL_TOLERANCE : 0;
    }

    boolean mayHoldSurface(Octant cube) {
        if (!grid.hasCellAt(cube)) {
            return false;
        }
        double radius = Math.sqrt(0.75) * cube.side();
        double x = grid.at(0, cube.i() + cube.side() / 2.0);
        double y = grid.at(1, cube.j() + cube.side() / 2.0);
        double z = grid.at(2, cube.k() + cube.side() / 2.0);
        double bound = clipped(sampler.distance(x, y, z, (radius + HORIZON) * grid.cell()), x, y, z);
        return bound >= -radius && bound <= radius + tolerance;
    }

    /** At a cube's least corner. It depends on the point alone, so that all blocks agree about their corners. */
    double atCorner(Octant cube) {
        boolean rim = cube.i() <= 0 || cube.j() <= 0 || cube.k() <= 0 || !grid.hasCellAt(cube);
        return rim ? 1 : field(cube.i(), cube.j(), cube.k());
    }

    double field(Vector3dc p) {
        return field(p.x(), p.y(), p.z());
    }

    /** Positive outside the solid. */
    private double field(double i, double j, double k) {
        double x = grid.at(0, i);
        double y = grid.at(1, j);
        double z = grid.at(2, k);
        double field = sampler.field(x, y, z, tolerance * grid.cell(), HORIZON * grid.cell());
        Part part = sampler.least();
        // A point that is inside by no more than rounding error counts as outside, so that a flush cut leaves no film.
        double cells = clipped(part == null ? field : field + roundingDepth(part), x, y, z);
        return isLocal() ? Math.max(-LOCAL_FIELD, Math.min(LOCAL_FIELD, cells)) : cells;
    }

    /** Whether a vertex may depend on nothing further than a cell from its own. */
    boolean isLocal() {
        return grid.isFixed();
    }

    /** Whether the part that gave the last {@link #field} may be 0 where it has no solid. */
    boolean mayHavePhantoms() {
        return isLocal() || part().featureSize() == 0;
    }

    private double roundingDepth(Part part) {
        return isLocal() ? LOCAL_ROUNDING * grid.cell() : part.roundingDepth();
    }

    /** The part that gave the last {@link #field}. */
    Part part() {
        return Objects.requireNonNull(sampler.least());
    }

    double field(Part part, double i, double j, double k) {
        double x = grid.at(0, i);
        double y = grid.at(1, j);
        double z = grid.at(2, k);
        double field = sampler.fieldAlone(part, x, y, z, tolerance * grid.cell(), HORIZON * grid.cell());
        return clipped(field + roundingDepth(part), x, y, z);
    }

    private double clipped(double value, double x, double y, double z) {
        double[] box = grid.clip();
        double beyond = Math.max(
                Math.max(box[0] - x, x - box[3]),
                Math.max(Math.max(box[1] - y, y - box[4]), Math.max(box[2] - z, z - box[5])));
        return Math.max(value, beyond) / grid.cell();
    }

    /** Sets the gradient at a point where the part has just given this value. */
    void gradient(Part part, Vector3dc p, double value, Vector3d dest) {
        // A fractal's normal is that of the detail which the cells can hold.
        boolean rough = part.grade() == Grade.ESTIMATED;
        double h = rough ? FRACTAL_TOLERANCE : GRADIENT_STEP;
        around(part, p, h, dest);
        dest.sub(rough ? around(part, p, -h, behind) : behind.set(value)).div(rough ? 2 * h : h);
    }

    /** The field after a step along each axis. */
    private Vector3d around(Part part, Vector3dc p, double h, Vector3d dest) {
        return dest.set(
                field(part, p.x() + h, p.y(), p.z()),
                field(part, p.x(), p.y() + h, p.z()),
                field(part, p.x(), p.y(), p.z() + h));
    }

    /** The linear colour, filtered over a cell as a renderer filters it over a pixel, in an array that the next call reuses. */
    double[] color(Part part, Vector3dc p, Vector3dc normal) {
        across.zero().setComponent(normal.minComponent(), 1).cross(normal).normalize(grid.cell() / part.pose().scale);
        part.pose().rotation.transformInverseUnit(across.cross(normal, along));
        part.pose().rotation.transformInverseUnit(across);
        for (int axis = 0; axis < 3; axis++) {
            sampler.evaluator().footprint[axis] = across.get(axis);
            sampler.evaluator().footprint[3 + axis] = along.get(axis);
        }
        sampler.surface(part, grid.at(0, p.x()), grid.at(1, p.y()), grid.at(2, p.z()), normal, surface);
        return surface;
    }
}
