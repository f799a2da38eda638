package io.isomarch.testing;

import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;

/** Looks for a wall that an offset or a shell has grown where the oracle has no surface to grow it from. */
public final class FalseWalls {
    private FalseWalls() {}

    /**
     * A point that lies nine tenths of the size deep in the new material, though no surface is within that size.
     *
     * @param step the pitch of the solid's grid
     */
    public static Optional<Vector3d> find(Csg solid, double step, double size, boolean hollow) {
        Shape shape = hollow ? solid.shape().shell(2 * size) : solid.shape().offset(size);
        Specimen grown = Specimen.of(shape);
        Dice dice = new Dice(1);
        List<Vector3d> points = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            // Half of the lines follow the grid, to find the rods and beads that edges and corners leave.
            Vector3d origin = dice.point(5 * step);
            points.addAll(
                    i % 2 == 0
                            ? solid.onFaces(origin, dice.direction())
                            : solid.onFaces(
                                    origin.div(step).round().mul(step),
                                    new Vector3d().setComponent(dice.count(0, 2), 1)));
        }
        return points.stream()
                .filter(p -> grown.at(p).field() < -0.9 * size)
                .filter(p -> solid.contains(p)
                        ? hollow && !isNear(solid.complement(), p, size)
                        : !solid.touches(p) && !isNear(solid, p, size))
                .findFirst();
    }

    private static boolean isNear(Csg solid, Vector3d p, double size) {
        Dice dice = new Dice(2);
        for (int i = 0; i < 2000; i++) {
            if (solid.firstEntry(p, dice.direction()) < size) {
                return true;
            }
        }
        // Those all but miss the sliver where two faces touch. Lines that run just beside a flat face cross it.
        for (int i = 0; i < 200; i++) {
            for (Vector3d face : solid.onFaces(dice.point(size / 2).add(p), dice.direction())) {
                Vector3d way = dice.direction().setComponent(i % 3, 0).normalize();
                Vector3d from = dice.point(1e-6).add(face).fma(-size, way);
                double entry = face.distance(p) < size ? solid.firstEntry(from, way) : Double.POSITIVE_INFINITY;
                if (from.fma(entry, way).distance(p) < size) {
                    return true;
                }
            }
        }
        return false;
    }
}
