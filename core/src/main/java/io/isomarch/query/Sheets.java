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
    private final Face[] sheets = Stream.generate(Face::new).limit(CAPACITY).toArray(Face[]::new);
    /** The value of the field on each sheet: 0 for a phantom, and more for a valley. */
    private final double[] floors = new double[CAPACITY];

    private final Vector3d normal = new Vector3d();
    private final Vector3d across = new Vector3d();
    private final Vector3d probe = new Vector3d();

    Sheets(Solid solid) {
        this.solid = solid;
    }

    Face get(int index) {
        return sheets[index];
    }

    /** Whether one of them gives the field this value at the point. */
    boolean explain(Vector3dc p, double field, double scale) {
        for (int i = 0; i < size; i++) {
            if (Math.abs(Math.abs(sheets[i].height(p)) + floors[i] - field)
                    <= 4 * Faces.MATCH * scale + 10 * solid.grain) {
                return true;
            }
        }
        return false;
    }

    /** Whether the field at a point is that of a face which lies level with a sheet, and a little above it. */
    boolean isOverPlate(int index, Vector3dc p, double field, double scale) {
        double height = sheets[index].height(p);
        double shortfall = Math.abs(height) - field;
        if (shortfall < 2 * solid.roundingDepth(p) + 4 * Faces.MATCH * scale || shortfall > HIGHEST * scale) {
            return false;
        }
        double step = BEHIND * scale;
        p.fma(Math.copySign(step, height), sheets[index].normalAt(p, normal), probe);
        return solid.field(probe, 4 * scale) - field > 0.999 * step;
    }

    /** Lowers such a point, and moves it aside wherever it would lose that face. Returns the field in the plate, or at least 0. */
    double descendToPlate(int index, Vector3d p, double field) {
        Face sheet = sheets[index];
        double height = sheet.height(p);
        double thickness = Math.abs(height) - field;
        Vectors.perpendicular(sheet.normalAt(p, normal), across);
        while (Math.abs(height) > thickness / 2) {
            height *= 0.75;
            boolean held = false;
            for (int i = 0; i <= 12 && !held; i++) {
                Vectors.sixth(i % 6, across, normal, probe)
                        .mul(i == 0 ? 0 : i <= 6 ? 0.6 * height : 1.3 * height)
                        .add(p);
                probe.fma(height - sheet.height(probe), normal);
                held = solid.field(probe, 4 * Math.abs(height) + thickness)
                        < Math.max(0, Math.abs(height) - thickness / 2);
            }
            if (!held) {
                return 0;
            }
            p.set(probe);
            if (Math.abs(height) < thickness && solid.field(p, thickness) < -solid.roundingDepth(p)) {
                return solid.field(p, thickness);
            }
        }
        return 0;
    }

    /** The sheets within a distance of a point, as a bit set. */
    int within(Vector3dc p, double distance) {
        int set = 0;
        for (int i = 0; i < size; i++) {
            set |= Math.abs(sheets[i].height(p)) <= distance ? 1 << i : 0;
        }
        return set;
    }

    /** Moves a point across the sheets in a bit set, and at least a gap away from every sheet. */
    Vector3d beyond(int set, Vector3dc p, double gap, Vector3d dest) {
        dest.set(p);
        for (int i = 0; i < size; i++) {
            double side = Math.copySign(1, sheets[i].height(p)) * ((set >> i & 1) == 0 ? 1 : -1);
            dest.fma(side * Math.max(0, gap - side * sheets[i].height(dest)), sheets[i].normalAt(dest, normal));
        }
        return dest;
    }

    /** Adds a face as a sheet if the field rises behind it as fast as it fell in front, and tells whether it did. */
    boolean addIfSheet(Face face, Vector3dc from, double scale) {
        if (size == CAPACITY) {
            return false;
        }
        double step = BEHIND * scale + 2 * solid.roundingDepth(from);
        face.normalAt(from, normal);
        double behind = solid.field(from.fma(-face.height(from) - step, normal, probe), 4 * scale);
        double floor = (behind - step) / 2;
        if (floor < -solid.roundingDepth(from)
                || floor > HIGHEST * scale
                || Math.abs(solid.field(probe.fma(-step, normal), 4 * scale) - behind - step) > 1e-3 * step) {
            return false;
        }
        Face sheet = sheets[size];
        probe.fma(2 * step + floor, normal, sheet.foot);
        sheet.normal.set(normal);
        sheet.curvature = face.curvature / (1 + floor * face.curvature);
        floors[size++] = floor;
        return true;
    }
}
