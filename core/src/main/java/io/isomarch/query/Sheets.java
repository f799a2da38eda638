package io.isomarch.query;

import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The phantoms that cross one body, and the valleys of the field that cutters leave where they barely overlap. */
final class Sheets {
    private static final int CAPACITY = 12;

    /** As shares of the scale: how far behind a face it looks, and the highest floor that a valley may have. */
    private static final double BEHIND = 2e-3;

    private static final double HIGHEST = 0.25;

    int size;

    private final Solid solid;
    private final FittedFace[] sheets =
            Stream.generate(FittedFace::new).limit(CAPACITY).toArray(FittedFace[]::new);
    /** The value of the field on each sheet: 0 for a phantom, and more for a valley. */
    private final double[] floors = new double[CAPACITY];

    private final Vector3d normal = new Vector3d();
    private final Vector3d probe = new Vector3d();

    Sheets(Solid solid) {
        this.solid = solid;
    }

    FittedFace get(int index) {
        return sheets[index];
    }

    /** Whether one of them gives the field this value at the point. */
    boolean explain(Vector3dc p, double field, double scale) {
        for (int i = 0; i < size; i++) {
            if (Math.abs(Math.abs(sheets[i].height(p)) + floors[i] - field)
                    <= 4 * FaceCache.MATCH * scale + 10 * solid.grain) {
                return true;
            }
        }
        return false;
    }

    /** Adds a face as a sheet if the field rises behind it as fast as it fell in front, and tells whether it did. */
    boolean addIfSheet(FittedFace face, Vector3dc from, double scale) {
        if (size == CAPACITY) {
            return false;
        }
        double step = BEHIND * scale + 2 * solid.roundingDepth(from);
        face.normalAt(from, normal);
        double behind = solid.field(from.fma(-face.height(from) - step, normal, probe), 4 * scale);
        double floor = (behind - step) / 2;
        if (floor < -solid.roundingDepth(from)
                || floor > HIGHEST * scale
                || Math.abs(solid.field(probe.fma(-step, normal), 4 * scale) - behind - step)
                        > 1e-5 * step + 10 * solid.grain) {
            return false;
        }
        FittedFace sheet = sheets[size];
        probe.fma(2 * step + floor, normal, sheet.foot);
        sheet.normal.set(normal);
        sheet.curvature = face.curvature / (1 + floor * face.curvature);
        floors[size++] = floor;
        return true;
    }
}
