package io.isomarch.gl.pass;

import io.isomarch.expr.graph.Far;
import io.isomarch.gl.data.ViewRays;
import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.PixelRect;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3dc;
import org.joml.Vector4d;

/** Finds the pixels that a box in the scene can cover, so that a pass costs what it shows. */
final class ScreenBounds {

    /** In pixels, to allow for rounding. */
    private static final double MARGIN = 0.5;

    private final HostTarget target;
    private final ViewRays rays;
    private final Vector4d[] corners = Stream.generate(Vector4d::new).limit(16).toArray(Vector4d[]::new);
    private final Vector4d crossing = new Vector4d();
    private final Matrix4d fromClip = new Matrix4d();
    private final PixelRect ends = new PixelRect();
    private int cornerCount;
    private boolean hasOutline;
    private double left;
    private double bottom;
    private double right;
    private double top;

    ScreenBounds(HostTarget target, ViewRays rays) {
        this.target = target;
        this.rays = rays;
    }

    /** Forgets the last box. */
    void reset() {
        hasOutline = false;
    }

    /** Cuts the pixels down to those of a box, given as its least corner and then its greatest; or of two. */
    void clip(PixelRect pixels, double[] boxes) {
        for (double side : boxes) {
            // So far out, a box's corners are too large for their differences to mean anything.
            if (Math.abs(side) > Far.RAY) {
                return;
            }
        }
        int outsideAll = ~0;
        cornerCount = boxes.length / 6 * 8;
        for (int i = 0; i < cornerCount; i++) {
            Vector3dc origin = rays.origin();
            int first = i / 8 * 6;
            corners[i].set(
                    boxes[first + 3 * (i & 1)] - origin.x(),
                    boxes[first + 1 + 3 * (i >> 1 & 1)] - origin.y(),
                    boxes[first + 2 + 3 * (i >> 2 & 1)] - origin.z(),
                    1);
            outsideAll &= outcode(rays.toClip().transform(corners[i]));
        }
        if (outsideAll != 0) {
            pixels.set(0, 0, 0, 0);
            return;
        }
        outline();
        pixels.intersect(left - MARGIN, bottom - MARGIN, right + MARGIN, top + MARGIN);
    }

    /** Cuts the pixels down to the rows in which a plane lies between the near plane and the far one. */
    void clipRows(PixelRect pixels, Vector4d plane) {
        clipRows(pixels, plane, lowestZ(), 1);
    }

    /** The same for the rows in which those cut it off. */
    void clipToEnds(PixelRect pixels, Vector4d plane) {
        clipRows(ends.set(pixels), plane, lowestZ(), lowestZ());
        boolean showsLowest = !ends.isEmpty();
        clipRows(ends.set(pixels), plane, 1, 1);
        clipRows(pixels, plane, showsLowest ? lowestZ() : 1, showsLowest && ends.isEmpty() ? lowestZ() : 1);
    }

    private double lowestZ() {
        return target.isClipDepthZeroToOne() ? 0 : -1;
    }

    private void clipRows(PixelRect pixels, Vector4d plane, double fromZ, double toZ) {
        Vector3dc origin = rays.origin();
        Vector4d inClip = crossing.set(plane.x, plane.y, plane.z, plane.dot(origin.x(), origin.y(), origin.z(), 1));
        rays.toClip().invert(fromClip).transformTranspose(inClip);
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < 4; i++) {
            double z = i < 2 ? fromZ : toZ;
            double y = windowY(-inClip.dot(2 * (i & 1) - 1, 0, z, 1) / inClip.y);
            low = Math.min(low, y);
            high = Math.max(high, y);
        }
        if (Double.isFinite(high - low) && !target.clampsDepth()) {
            pixels.intersect(
                    pixels.left(),
                    Math.min(low - MARGIN, pixels.top()),
                    pixels.right(),
                    Math.max(high + MARGIN, pixels.bottom()));
        }
    }

    /** Whether the last box lies wholly before the eye, so that {@link #narrow} can follow its outline. */
    boolean hasOutline() {
        return hasOutline;
    }

    /** Cuts the sides of a band of rows down to where the last box's edges run through it. */
    void narrow(PixelRect band) {
        left = Double.POSITIVE_INFINITY;
        right = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < cornerCount; i++) {
            for (int axis = 0; axis < 3; axis++) {
                Vector4d from = corners[i];
                Vector4d to = corners[i ^ (1 << axis)];
                double y = windowY(from.y / from.w);
                double rise = windowY(to.y / to.w) - y;
                // Each edge is visited from both ends, and each visit finds where it enters the band.
                double climb = Math.max(band.bottom() - MARGIN, Math.min(band.top() + MARGIN, y)) - y;
                double t = climb == 0 ? 0 : climb / rise;
                if (t >= 0 && t <= 1) {
                    double x = windowX(from.x / from.w + t * (to.x / to.w - from.x / from.w));
                    left = Math.min(left, x);
                    right = Math.max(right, x);
                }
            }
        }
        band.intersect(
                Math.min(left - MARGIN, band.right()),
                band.bottom(),
                Math.max(right + MARGIN, band.left()),
                band.top());
    }

    private double windowX(double clipX) {
        return target.x() + (clipX + 1) / 2 * target.width();
    }

    private double windowY(double clipY) {
        return target.y() + (clipY * target.ySign() + 1) / 2 * target.height();
    }

    /** A bit for each plane of the frustum that the point lies outside. */
    private int outcode(Vector4d p) {
        int sides = (p.x < -p.w ? 1 : 0) | (p.x > p.w ? 2 : 0) | (p.y < -p.w ? 4 : 0) | (p.y > p.w ? 8 : 0);
        int ends = (p.z < (target.isClipDepthZeroToOne() ? 0 : -p.w) ? 16 : 0) | (p.z > p.w ? 32 : 0);
        return sides | (target.clampsDepth() ? 0 : ends) | (p.w <= 0 ? 64 : 0);
    }

    /** Bounds the projected corners. An edge that goes behind the eye projects to infinity on that side. */
    private void outline() {
        hasOutline = true;
        left = bottom = Double.POSITIVE_INFINITY;
        right = top = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < cornerCount; i++) {
            Vector4d corner = corners[i];
            if (corner.w <= 0) {
                hasOutline = false;
                continue;
            }
            include(corner.x / corner.w, corner.y / corner.w);
            for (int axis = 0; axis < 3; axis++) {
                Vector4d other = corners[i ^ (1 << axis)];
                if (other.w <= 0) {
                    corner.lerp(other, corner.w / (corner.w - other.w), crossing);
                    include(
                            Math.copySign(Double.POSITIVE_INFINITY, crossing.x),
                            Math.copySign(Double.POSITIVE_INFINITY, crossing.y));
                }
            }
        }
    }

    private void include(double x, double y) {
        left = Math.min(left, windowX(x));
        right = Math.max(right, windowX(x));
        bottom = Math.min(bottom, windowY(y));
        top = Math.max(top, windowY(y));
    }
}
