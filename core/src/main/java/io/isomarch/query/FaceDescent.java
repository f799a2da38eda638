package io.isomarch.query;

import io.isomarch.query.Descent.Outcome;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A descent among hard cuts, where the field is the maximum of a few faces' signed distances. It is an active-set method:
 * go to the nearest point of the known faces, and add a face if the field disagrees there. It samples just under the
 * surface, since no phantom reaches into the solid.
 */
final class FaceDescent {
    private static final int MAX_ROUNDS = 14;
    private static final int MAX_RETREATS = 3;
    private static final int MAX_STEPS = 6;
    private static final int MAX_HALVINGS = 10;

    /** As shares of the scale: a step along the surface, and how near two contacts are the same. */
    private static final double STEP = 0.3;

    private static final double NEAR = 4e-3;

    /** The depth of the anchor, as a share of the scale. */
    private static final double ANCHOR = 0.1;

    /** A face whose normal is this nearly opposite to another's is the far side of a phantom. */
    private static final double OPPOSITE_COSINE = -0.999;

    /** The faces round the point that was found. */
    final Wedge wedge = new Wedge();

    /** Whether the last descent came to the far side of a phantom. */
    boolean metPhantom;

    private final Solid solid;
    private final FaceCache faces;
    private final Vector3d[] normals = Vectors.array(3);
    private final FittedFace[] touched = new FittedFace[3];
    /** The point that the descent has reached. */
    private final Vector3d here = new Vector3d();

    /** A point just under the seed's face, from which bisections start. */
    private final Vector3d anchor = new Vector3d();

    private final Vector3d inside = new Vector3d();
    private final Vector3d outside = new Vector3d();
    private final Vector3d middle = new Vector3d();
    private final Vector3d along = new Vector3d();
    private final Vector3d probe = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    /** The last sample that the wedge took in, and the field there. */
    private final Vector3d last = new Vector3d();

    private double fieldAtLast;
    private double scale;
    private double step;
    private boolean lost;
    private boolean dives;
    private boolean metSoft;
    /** Whether a face has had to be fitted again, since it is not a sphere or a plane. */
    private boolean refitted;
    /** The last such fit. */
    private @Nullable FittedFace refuted;

    FaceDescent(Solid solid, FaceCache faces) {
        this.solid = solid;
        this.faces = faces;
    }

    /**
     * As {@link Descent#find}, from the face at the seed.
     *
     * @param hardOnly whether to give up on meeting a blend or a relief, where Newton's method does better
     * @param passesPhantoms whether to go on past a phantom, and not to give up there
     */
    Outcome find(
            Segment axis,
            Vector3dc seed,
            double field,
            FittedFace first,
            double length,
            double reach,
            @Nullable Manifold known,
            boolean hardOnly,
            boolean passesPhantoms) {
        dives = passesPhantoms;
        metPhantom = false;
        scale = length;
        wedge.clear();
        wedge.add(first);
        last.set(seed);
        seed.fma(-first.height(seed), first.normalAt(seed, normal), here);
        here.fma(-ANCHOR * scale, normal, anchor);
        fieldAtLast = field;
        lost = false;
        refitted = false;
        refuted = null;
        step = STEP * scale;
        metSoft = false;
        for (int round = 0; round < MAX_ROUNDS && !lost && !(hardOnly && metSoft); round++) {
            if (!wedge.project(axis, here, scale)) {
                // The axis is behind every face, so the solid ends at another on the way there.
                if (readsExitBefore(axis.nearest(anchor, probe))) {
                    continue;
                }
                return Outcome.LOST;
            }
            Vector3d point = wedge.point;
            wedge.touchWithin(2 * depthAt(point));
            double distance = axis.nearest(point, along).distance(point);
            int count = 0;
            double doubt = 0;
            for (int i = 0; i < wedge.size; i++) {
                if (wedge.isOn(i)) {
                    touched[count] = wedge.get(i);
                    touched[count].normalAt(point, normals[count]);
                    doubt += touched[count++].doubt(point, scale);
                }
            }
            if (known != null && (distance - doubt > reach || known.holds(point, NEAR * scale, Double.MAX_VALUE))) {
                return Outcome.NOTHING_NEW;
            }
            if (count == 2) {
                normals[0].cross(normals[1], along);
            } else {
                point.sub(last, along);
            }
            // A second contact is sought near its seed, and a leap could end at the first.
            if ((known == null || walksTo(point)) && isOnSurface(count)) {
                return Outcome.FOUND;
            }
        }
        return Outcome.LOST;
    }

    /** Goes towards a point in short steps, and tells whether the wedge stays true all the way. */
    private boolean walksTo(Vector3dc point) {
        double depth = depthAt(point);
        for (int i = 0; i < MAX_STEPS && here.distance(point) > step; i++) {
            here.lerp(point, step / here.distance(point));
            FittedFace top = wedge.highestAt(here);
            here.fma(-top.height(here), top.normalAt(here, normal));
            if (!agrees(here.fma(-depth, normal, probe), top)) {
                return false;
            }
        }
        return true;
    }

    private double depthAt(Vector3dc point) {
        return 2 * solid.roundingDepth(point) + 20 * FaceCache.MATCH * scale;
    }

    /** Samples under the wedge's point and under each face beside it, until one sample changes the wedge. */
    private boolean isOnSurface(int count) {
        Vector3d point = wedge.point;
        double depth = depthAt(point);
        normal.zero();
        for (int i = 0; i < count; i++) {
            normal.add(normals[i]);
        }
        double least = 1;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, normals[i].dot(normal.normalize()));
        }
        if (!agrees(point.fma(-depth / Math.max(least, 0.05), normal, probe), null)) {
            return false;
        }
        boolean all = true;
        for (int i = 0; i < count && count > 1 && !lost; i++) {
            probe.zero();
            double sine = 1;
            for (int j = 0; j < count; j++) {
                if (j != i) {
                    sine = Math.min(
                            sine,
                            Vectors.reject(scratch.set(normals[j]), normals[i]).length());
                    probe.sub(scratch.normalize());
                }
            }
            // Far enough from the edge for this face to be the highest.
            double offset = Math.min(scale / 16, 4 * (depth + touched[i].doubt(point, scale) / 8) / sine);
            all &= agrees(probe.normalize(offset).add(point).fma(-depth, normals[i]), touched[i]);
        }
        return all && !lost;
    }

    /** Whether the field at a point is the wedge's, and that of one face if given. If not, the wedge takes it in. */
    private boolean agrees(Vector3d p, @Nullable FittedFace expected) {
        for (int retreats = 0; retreats <= MAX_RETREATS && p.isFinite(); retreats++) {
            double field = solid.field(p, 4 * scale);
            if (retreats == 0 && field < 0 && isForetold(p, field, expected)) {
                return true;
            }
            FittedFace face = faceAt(p, field);
            boolean farSide = face != null && field > 0 && isFarSide(face, p);
            metPhantom |= farSide;
            if (farSide && !dives) {
                break;
            }
            // A field of 0 has no one gradient if it is a phantom's.
            double rounding = solid.roundingDepth(p);
            if (dives && field > -rounding && (metPhantom || field < rounding / 8) && readsExitBefore(p)) {
                return false;
            }
            if (farSide) {
                // The phantom hides the face that the solid ends at, except from deeper than that face is far.
                p.fma(Math.min(scale, 1.2 * p.distance(last) + scale / 16), normal);
                field = solid.field(p, 4 * scale);
                face = faceAt(p, field);
                face = face == null || isFarSide(face, p) ? null : face;
            } else if (face != null && field > 0 && face.equals(refuted)) {
                // The same fit would be refuted again, so a new one is read near where that was.
                p.lerp(last, 0.9);
                continue;
            } else if (face != null && field > 0 && isAbove(face, last, fieldAtLast, face.doubt(last, scale))) {
                // It bounds another solid, and the edge of this one lies on the way.
                p.lerp(last, 0.5);
                continue;
            }
            if (face == null) {
                break;
            }
            takeIn(face, p, field);
            return false;
        }
        lost = true;
        return false;
    }

    /**
     * Among phantoms only a face that is read from within is sure to be real. This bisects for one between the anchor
     * and a point outside, and tells whether it found one.
     */
    private boolean readsExitBefore(Vector3dc p) {
        FittedFace top = wedge.highestAt(anchor);
        double depth = -top.height(anchor);
        if (!(depth > 0 && solid.field(anchor, 4 * scale) < -solid.roundingDepth(anchor))) {
            return false;
        }
        inside.set(anchor);
        // As deep as the anchor, so that the faces that are known do not hide the next one.
        outside.set(p);
        for (int i = 0; i < wedge.size; i++) {
            FittedFace face = wedge.get(i);
            outside.fma(-Math.max(0, depth + face.height(outside)), face.normalAt(outside, scratch));
        }
        for (int i = 0; i < MAX_HALVINGS; i++) {
            double field = solid.field(inside.lerp(outside, 0.5, middle), 4 * scale);
            if (field > -solid.roundingDepth(middle)) {
                outside.set(middle);
            } else if (isForetold(middle, field, wedge.highestAt(middle))) {
                inside.set(middle);
            } else {
                FittedFace face = faceAt(middle, field);
                if (face != null) {
                    takeIn(face, middle, field);
                }
                return face != null;
            }
        }
        return false;
    }

    private boolean isForetold(Vector3dc p, double field, @Nullable FittedFace expected) {
        for (int i = 0; i < wedge.size; i++) {
            FittedFace face = wedge.get(i);
            if ((expected == null ? wedge.isOn(i) : face.equals(expected))
                    && Math.abs(face.height(p) - field / face.slope) <= FaceCache.MATCH * scale + 10 * solid.grain) {
                return true;
            }
        }
        return false;
    }

    private @Nullable FittedFace faceAt(Vector3dc p, double field) {
        FittedFace face = faces.known(p, field, scale);
        return face != null ? face : faces.read(p, field, scale, refitted ? along : null);
    }

    /** Leaves the face's normal at the point in {@link #normal}. */
    private boolean isFarSide(FittedFace face, Vector3dc p) {
        face.normalAt(p, normal);
        for (int i = 0; i < wedge.size; i++) {
            FittedFace other = wedge.get(i);
            if (other.normalAt(p, scratch).dot(normal) < OPPOSITE_COSINE
                    && face.height(p) + other.height(p) > -depthAt(p) / 2) {
                return true;
            }
        }
        return false;
    }

    /** Whether a face is higher at a point than the field allows, if it is one of those that make the field there. */
    private boolean isAbove(FittedFace face, Vector3dc p, double field, double doubt) {
        return face.slope * (face.height(p) - doubt - FaceCache.MATCH * scale) - 10 * solid.grain > field;
    }

    /** Adds a face in place of those that the sample refutes, and of earlier fits to the same surface. */
    private void takeIn(FittedFace face, Vector3dc p, double field) {
        for (int i = wedge.size - 1; i >= 0; i--) {
            FittedFace other = wedge.get(i);
            if (other.equals(face) || isRefit(face, other, p) || isAbove(other, p, field, 0)) {
                // A fit that the sample contradicts was extrapolated too far.
                step = other.exact || field > 0 ? step : Math.max(step / 3, STEP / 9 * scale);
                refuted = other.exact || other.equals(face) ? refuted : other;
                refitted |= !other.exact && !other.equals(face);
                wedge.remove(i);
            }
        }
        wedge.add(face);
        metSoft |= face.slope != 1;
        last.set(p);
        here.set(p);
        fieldAtLast = field;
    }

    /** Whether a new face's normal differs from an earlier one's by no more than a fit errs over the way between them. */
    private boolean isRefit(FittedFace face, FittedFace earlier, Vector3dc p) {
        double allowed = earlier.exact ? 1e-4 : 2e-3 + 0.5 * earlier.foot.distance(face.foot) / scale;
        // Hard cuts may well meet at a slight angle.
        allowed /= face.slope == 1 && earlier.slope == 1 ? 8 : 1;
        return !face.exact && earlier.normalAt(p, scratch).distance(face.normalAt(p, normal)) < allowed;
    }
}
