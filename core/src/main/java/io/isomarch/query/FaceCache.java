package io.isomarch.query;

import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A cache of the faces fitted round one body. Where the field matches one of them, one sample replaces a new fit. */
final class FaceCache {
    private static final int CAPACITY = 48;

    /** In shares of the scale: the tolerance of a match, and the step over which curvature is measured. */
    static final double MATCH = 2e-6;

    private static final double CURVATURE_STEP = 1e-3;

    /** A match proves a face exact if it is this far from the foot. */
    private static final double FAR = 0.05;

    /** A curvature above SHARP / scale comes from the field around an edge, and not from a face. */
    private static final double SHARP = 12;

    private final Solid solid;
    private final FittedFace[] faces =
            Stream.generate(FittedFace::new).limit(CAPACITY).toArray(FittedFace[]::new);
    private final Vector3d normal = new Vector3d();
    private final Vector3d across = new Vector3d();
    private final Vector3d probe = new Vector3d();
    private int count;

    FaceCache(Solid solid) {
        this.solid = solid;
    }

    /** Blends and reliefs change the field's slope, and hard cuts do not. */
    static boolean isHard(double slope) {
        return Math.abs(slope - 1) < 1e-5;
    }

    void clear() {
        count = 0;
    }

    /** The face that gives the field this value at the point, if it is known. */
    @Nullable
    FittedFace known(Vector3dc p, double field, double scale) {
        for (int i = count - 1; i >= Math.max(0, count - CAPACITY); i--) {
            FittedFace face = faces[i % CAPACITY];
            double height = field / face.slope;
            if (Math.abs(face.height(p) - height) <= MATCH * scale + 10 * solid.grain) {
                face.exact |= face.foot.distanceSquared(p) - height * height > FAR * FAR * scale * scale;
                return face;
            }
        }
        return null;
    }

    /**
     * Reads the face at a point, or returns null where the field is level.
     *
     * @param along the direction in which its curvature matters most, if that is known
     */
    @Nullable
    FittedFace read(Vector3dc p, double field, double scale, @Nullable Vector3dc along) {
        double height = solid.tangentPlane(p, field, scale, normal);
        return Double.isNaN(height) ? null : fit(p, field, normal, solid.slope, scale, along);
    }

    /** The same where the gradient is known. */
    FittedFace fit(
            Vector3dc p, double field, Vector3dc unitNormal, double slope, double scale, @Nullable Vector3dc along) {
        if (along == null
                || !Vectors.reject(across.set(along), unitNormal).normalize().isFinite()) {
            Vectors.perpendicular(unitNormal, across);
        }
        double h = Math.max(CURVATURE_STEP * scale, 100 * solid.resolution(p, scale));
        double ahead = solid.field(p.fma(h, across, probe), 4 * scale) - field;
        double rise = 0;
        if (Math.abs(ahead) >= 1e-6 * h) {
            double behind = solid.field(p.fma(-h, across, probe), 4 * scale) - field;
            // If the two differ, the greater has crossed onto another face.
            double lesser = Math.abs(ahead) < Math.abs(behind) ? ahead : behind;
            rise = Math.abs(ahead - behind) < 1e-5 * h + Math.abs(ahead) / 4 ? (ahead + behind) / 2 : lesser;
        }
        double here = 2 * rise / (h * h * slope);
        double height = field / slope;
        FittedFace face = faces[count++ % CAPACITY];
        face.curvature = here / (1 - height * here);
        if (height * here >= 1 || !(Math.abs(face.curvature) * scale < SHARP)) {
            face.curvature = 0;
        }
        face.normal.set(unitNormal);
        p.fma(-height, unitNormal, face.foot);
        face.slope = isHard(slope) ? 1 : slope;
        face.exact = false;
        // A blend's fillet is concave in only one direction and over a short way, so a sphere must not follow it fully.
        face.curvature = face.slope == 1 ? face.curvature : Math.max(face.curvature, -0.5 / scale);
        return face;
    }
}
