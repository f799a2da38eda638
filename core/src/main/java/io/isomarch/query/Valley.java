package io.isomarch.query;

import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Looks for solid in a small ball among cuts, by Kelley's cutting planes. There the field is the maximum of a few smooth faces, and
 * its valleys may fall to 0 in a phantom or just below it in a crumb. The solid lies behind every tangent plane, so each sample
 * goes to the nearest point that does, until it is in the solid or no such point is left.
 */
final class Valley {
    /** What a ball holds. */
    enum Verdict {
        SOLID,
        EMPTY,
        /** The planes leave no room, but faces that curve might. */
        UNSURE
    }

    private static final int MAX_PLANES = 8;

    /** The last sample, which is in the solid if any was. */
    final Vector3d point = new Vector3d();

    /** A plane that the caller sets, with all that it is interested in behind it. */
    final FittedFace fence = new FittedFace();

    private final Solid solid;
    private final Wedge wedge = new Wedge();
    private final FittedFace[] planes =
            Stream.generate(FittedFace::new).limit(MAX_PLANES).toArray(FittedFace[]::new);
    private final Segment centre = new Segment();

    Valley(Solid solid) {
        this.solid = solid;
    }

    /** Begins at the ball's centre, where the solid's last tangent plane was read. Only what lies behind the fence counts. */
    Verdict explore(Vector3dc from, double radius, double field, Vector3dc normal, double scale) {
        double depth = solid.roundingDepth(from);
        double here = field;
        centre.centre.set(point.set(from));
        if (here < -depth && fence.height(from) <= 0) {
            return Verdict.SOLID;
        }
        planes[0].normal.set(normal);
        wedge.clear();
        wedge.add(fence);
        for (int i = 0; i < MAX_PLANES; i++) {
            FittedFace plane = planes[i];
            if (i > 0 && Double.isNaN(solid.tangentPlane(point, here, scale, plane.normal))) {
                break;
            }
            point.fma(-(here + 1.25 * depth) / solid.slope, plane.normal, plane.foot);
            wedge.add(plane);
            if (!hasRoom(radius, depth)) {
                relax(i + 1, radius, scale);
                return hasRoom(radius, depth) ? Verdict.UNSURE : Verdict.EMPTY;
            }
            here = solid.field(point.set(wedge.point), 4 * scale);
            if (here < -depth) {
                return Verdict.SOLID;
            }
        }
        return Verdict.UNSURE;
    }

    private boolean hasRoom(double radius, double depth) {
        Vector3d from = centre.centre;
        // At this scale the wedge's tolerance is well below the depth that counts as solid.
        double scale = depth / (16 * FaceCache.MATCH);
        return wedge.highestAt(from).height(from) <= 0
                || (wedge.project(centre, from, scale) && wedge.point.distance(from) <= radius);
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
