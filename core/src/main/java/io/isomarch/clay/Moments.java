package io.isomarch.clay;

import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.BrickTree;
import io.isomarch.shape.sampled.Leaf;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/** The integrals of 1, p and ppᵀ over the solid of a volume with no base. */
final class Moments {
    /** The side in cells of the cubes that are summed near the surface. */
    private static final double STEP = 0.5;

    private final Lattice lattice;
    /** Sums are taken about a point of the solid, or they would cancel far from the origin. */
    private final Vector3d origin;

    private final Vector3d point = new Vector3d();
    private final Vector3d first = new Vector3d();
    private final double[] second = new double[9];
    private double cells;

    Moments(SparseVolume volume) {
        lattice = volume.lattice();
        SampleBox all = volume.surface();
        origin = new Vector3d(all.middle(0), all.middle(1), all.middle(2));
        volume.solid().forEachDifference(BrickTree.of(Leaf.UNTOUCHED), (x, y, z, side, leaf) -> {
            Brick brick = ((Leaf) leaf).solid();
            SampleBox box = SampleBox.ofBricks(x, y, z, side);
            if (brick.equals(Brick.LOW)) {
                addCube(box.middle(0), box.middle(1), box.middle(2), side * Brick.CELLS, 1);
            } else if (!brick.isUniform()) {
                addBrick(new DenseGrid(box, brick.unpack()));
            }
        });
    }

    private void addBrick(DenseGrid samples) {
        samples.box.grown(-1).forEach((i, j, k) -> {
            float middle = samples.get(i, j, k);
            if (middle < -2) {
                addCube(i, j, k, 1, 1);
            }
            for (int child = 0; Math.abs(middle) <= 2 && child < 8; child++) {
                double x = i + STEP * ((child & 1) - 0.5);
                double y = j + STEP * ((child >> 1 & 1) - 0.5);
                double z = k + STEP * ((child >> 2) - 0.5);
                addCube(x, y, z, STEP, share(samples, x, y, z));
            }
        });
    }

    /** How much of a small cube lies behind the surface. In a thin part the spline's slope is well below 1. */
    private static double share(DenseGrid samples, double x, double y, double z) {
        double value = samples.spline(x, y, z);
        if (Math.abs(value) > STEP) {
            return value < 0 ? 1 : 0;
        }
        double h = STEP / 8;
        double rise = Vector3d.length(
                samples.spline(x + h, y, z) - value,
                samples.spline(x, y + h, z) - value,
                samples.spline(x, y, z + h) - value);
        return Math.max(0, Math.min(1, 0.5 - value * h / (STEP * rise + 1e-12)));
    }

    private void addCube(double x, double y, double z, double side, double share) {
        double mass = share * side * side * side;
        point.set(x, y, z).sub(origin);
        cells += mass;
        first.fma(mass, point);
        for (int i = 0; mass > 0 && i < second.length; i++) {
            second[i] += mass * (point.get(i / 3) * point.get(i % 3) + (i / 3 == i % 3 ? side * side / 12 : 0));
        }
    }

    double cells() {
        return cells;
    }

    double volume() {
        return cells * Math.pow(lattice.cell(), 3);
    }

    Vector3d centre() {
        return cells == 0
                ? new Vector3d()
                : lattice.world(origin.x + first.x / cells, origin.y + first.y / cells, origin.z + first.z / cells);
    }

    /** About the centre, at unit density. */
    Matrix3d inertia() {
        if (cells == 0) {
            return new Matrix3d().zero();
        }
        double trace = second[0] + second[4] + second[8] - first.lengthSquared() / cells;
        Matrix3d inertia = new Matrix3d();
        for (int i = 0; i < second.length; i++) {
            double central = second[i] - first.get(i / 3) * first.get(i % 3) / cells;
            inertia.set(i / 3, i % 3, ((i / 3 == i % 3 ? trace : 0) - central) * Math.pow(lattice.cell(), 5));
        }
        return inertia;
    }
}
