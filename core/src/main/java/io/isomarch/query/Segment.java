package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A line segment, which may be a single point. */
final class Segment {
    final Vector3d centre = new Vector3d();
    /** Of length 1, or zero. */
    final Vector3d direction = new Vector3d();

    double halfLength;

    /** Of a descent: where it is, and its last place and shift. */
    private double here;

    private double lastPlace;
    private double lastShift;

    Segment set(Vector3dc middle, Vector3dc halfAxis) {
        centre.set(middle);
        halfLength = halfAxis.length();
        halfAxis.mul(halfLength > 0 ? 1 / halfLength : 0, direction);
        return this;
    }

    /** A point's signed coordinate along the line, from the centre. */
    double place(Vector3dc p) {
        return direction.dot(p) - direction.dot(centre);
    }

    /** Clamps such a coordinate to the segment. */
    double clamp(double place) {
        return Math.max(-halfLength, Math.min(halfLength, place));
    }

    /** Begins to look for its nearest point to a solid, by alternating projection, and sets the first to try. */
    void beginDescent(Vector3dc near, Vector3d dest) {
        here = clamp(place(near));
        lastShift = 0;
        centre.fma(here, direction, dest);
    }

    /** Takes the last point's foot on the solid, and sets the next point unless that has converged. */
    boolean descend(Vector3dc foot, double scale, Vector3d dest) {
        double shift = clamp(place(foot)) - here;
        if (!(Math.abs(shift) > 1e-6 * scale)) {
            return false;
        }
        // Alternating projection converges only linearly, so a secant step speeds it up.
        double gain = lastShift == 0 ? 1 : (here - lastPlace) / (lastShift - shift);
        lastPlace = here;
        lastShift = shift;
        double step = (gain > 0 ? gain : Double.POSITIVE_INFINITY) * Math.abs(shift);
        here = clamp(here + Math.copySign(Math.min(step, scale), shift));
        centre.fma(here, direction, dest);
        return true;
    }

    double distance(Vector3dc p) {
        double place = clamp(place(p));
        return p.distance(
                centre.x + place * direction.x, centre.y + place * direction.y, centre.z + place * direction.z);
    }

    Vector3d nearest(Vector3dc p, Vector3d dest) {
        return centre.fma(clamp(place(p)), direction, dest);
    }
}
