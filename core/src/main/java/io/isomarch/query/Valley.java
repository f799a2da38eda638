package io.isomarch.query;

import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Looks for solid in a small cube among cuts, by Kelley's cutting planes. There the field is the maximum of a few smooth faces, and
 * its valleys may fall to 0 in a phantom or just below it in a crumb. The solid lies behind every tangent plane, so each sample
 * goes to the nearest point that does, until it is in the solid or no such point is left.
 */
final class Valley {
    /** A set of a cube's octants, which are numbered x + 2y + 4z. */
    static final int ALL_OCTANTS = 0xFF;

    /** In place of such a set: a sample lay in the solid. */
    static final int SOLID = 0x100;

    private static final int MAX_PLANES = 8;
    private static final int SAMPLES_BESIDE = 4;

    /** The last sample, which is in the solid if any was. */
    final Vector3d point = new Vector3d();

    private final Solid solid;
    private final Wedge wedge = new Wedge();
    private final FittedFace[] planes =
            Stream.generate(FittedFace::new).limit(MAX_PLANES).toArray(FittedFace[]::new);
    private final Segment centre = new Segment();

    Valley(Solid solid) {
        this.solid = solid;
    }

    /**
     * Begins at the cube's centre, where the field and its gradient are known.
     *
     * @param fence if given, only what lies behind this plane counts
     * @return {@link #SOLID}, or the octants where the planes leave no room but faces that curve might
     */
    int explore(
            Vector3dc from,
            double half,
            double field,
            double slope,
            Vector3dc normal,
            double scale,
            @Nullable FittedFace fence) {
        double depth = solid.roundingDepth(from);
        double here = field;
        centre.centre.set(point.set(from));
        if (here < -depth && (fence == null || fence.height(from) <= 0)) {
            return SOLID;
        }
        planes[0].normal.set(normal);
        wedge.clear();
        if (fence != null) {
            wedge.add(fence);
        }
        int count = 0;
        while (count < MAX_PLANES
                && (count == 0 || !Double.isNaN(solid.tangentPlane(point, here, scale, planes[count].normal)))) {
            FittedFace plane = planes[count];
            point.fma(-(here + 1.25 * depth) / (count++ == 0 ? slope : solid.slope), plane.normal, plane.foot);
            wedge.add(plane);
            if (!hasRoom(half, depth)) {
                if (count > 1 && isSolidBeside(half, scale, depth, fence)) {
                    return SOLID;
                }
                break;
            }
            here = solid.field(point.set(wedge.point), 4 * scale);
            if (here < -depth) {
                return SOLID;
            }
        }
        relax(count, Math.sqrt(3) * half, scale);
        if (!hasRoom(half, depth)) {
            return 0;
        }
        int octants = 0;
        for (int i = 0; i < 8; i++) {
            centre.centre
                    .set((i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5)
                    .mul(half)
                    .add(from);
            octants |= meetsEveryPlane(half / 2) && hasRoom(half / 2, depth) ? 1 << i : 0;
        }
        return octants;
    }

    /**
     * A plate on a phantom may show only to a sample right in it. A cube has the same foot on the sheet at every look, so
     * it spreads more samples round that, by the R3 sequence. The cube on the other side takes their mirror images.
     */
    private boolean isSolidBeside(double half, double scale, double depth, @Nullable FittedFace fence) {
        for (int i = 1; i <= SAMPLES_BESIDE; i++) {
            point.set(i * 0.8192 % 1, i * 0.6710 % 1, i * 0.5497 % 1).sub(0.5, 0.5, 0.5);
            point.cross(planes[0].normal).mul(2 * half).add(planes[0].foot);
            if ((fence == null || fence.height(point) <= 0) && solid.field(point, 4 * scale) < -depth) {
                return true;
            }
        }
        return false;
    }

    private boolean meetsEveryPlane(double half) {
        for (int i = 0; i < wedge.size; i++) {
            Vector3d n = wedge.get(i).normal;
            if (wedge.get(i).power(centre.centre) > half * (Math.abs(n.x) + Math.abs(n.y) + Math.abs(n.z))) {
                return false;
            }
        }
        return true;
    }

    /** Whether any point behind all the planes lies in the ball round a cube at the centre. */
    private boolean hasRoom(double half, double depth) {
        Vector3d from = centre.centre;
        // At this scale the wedge's tolerance is well below the depth that counts as solid.
        double scale = depth / (16 * FaceCache.MATCH);
        return wedge.highestAt(from).height(from) <= 0
                || (wedge.project(centre, from, scale) && wedge.point.distance(from) <= Math.sqrt(3) * half);
    }

    /** Moves the planes out by as much as a hollow face may leave them. A phantom's two sides curve alike, and gain nothing. */
    private void relax(int count, double radius, double scale) {
        double tilt = radius / scale;
        for (int i = 1; i < count; i++) {
            for (int j = 0; j < i; j++) {
                tilt = Math.min(
                        tilt, planes[i].normal.add(planes[j].normal, point).length());
            }
        }
        for (int i = 0; i < count; i++) {
            planes[i].foot.fma(tilt * radius, planes[i].normal);
        }
    }
}
