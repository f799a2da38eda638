package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds the nearest point of a convex edge or corner, where the gradient is discontinuous. Each face is approximated by a
 * tangent plane, which is resampled on that face's side of the edge until the point converges.
 */
final class Crease {
    private static final int MAX_FACES = 3;
    private static final int MAX_ROUNDS = 12;
    private static final int MAX_RETREATS = 3;

    /** In shares of the scale: how far from the edge a face is read, at first and at least; and a negligible move. */
    private static final double FIRST_OFFSET = 0.03;

    private static final double LEAST_OFFSET = 3e-4;
    private static final double SETTLED = 3e-4;

    /** A normal more than about 25° from every known face's belongs to a new face. */
    private static final double NEW_FACE_COSINE = 0.9;

    final Vector3d point = new Vector3d();
    /** How many faces meet at the point. With one, it is no crease after all. */
    int faces;

    private final Solid solid;
    /** Face i is where {@code normals[i] · p = levels[i]}. */
    private final Vector3d[] normals = Vectors.array(MAX_FACES);

    private final double[] levels = new double[MAX_FACES];
    private final Vector3d[] probes = Vectors.array(MAX_FACES);
    private final Vector3d last = new Vector3d();
    private final Vector3d foot = new Vector3d();
    private final Vector3d trial = new Vector3d();
    private final Vector3d edge = new Vector3d();
    private final Vector3d scratch = new Vector3d();

    Crease(Solid solid) {
        this.solid = solid;
    }

    /** Adds the plane with this normal that lies the given height below a point. */
    void add(Vector3dc p, double height, Vector3dc normal) {
        normals[faces].set(normal);
        levels[faces++] = normal.dot(p) - height;
    }

    /** How far a point lies outside the faces. */
    double heightOf(Vector3dc p) {
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < faces; i++) {
            most = Math.max(most, normals[i].dot(p) - levels[i]);
        }
        return most;
    }

    /** Takes a new reading for the face that it is most like, or as a new face. */
    void update(Vector3dc p, double height, Vector3dc normal) {
        update(likest(normal), p, height, normal, NEW_FACE_COSINE);
    }

    private void update(int face, Vector3dc p, double height, Vector3dc normal, double newFace) {
        if (normal.dot(normals[likest(normal)]) < newFace && faces < MAX_FACES) {
            add(p, height, normal);
        } else {
            normals[face].set(normal);
            levels[face] = normal.dot(p) - height;
        }
    }

    private int likest(Vector3dc normal) {
        int likest = 0;
        for (int i = 1; i < faces; i++) {
            likest = normal.dot(normals[i]) > normal.dot(normals[likest]) ? i : likest;
        }
        return likest;
    }

    /** Sets the point behind the faces' planes that is nearest to the axis, and drops the faces that it is not on. */
    boolean project(Segment axis, Vector3dc near, double scale) {
        return project(axis, near, scale, false);
    }

    private boolean project(Segment axis, Vector3dc near, double scale, boolean keepsBoth) {
        int set = 0;
        point.set(near);
        axis.nearest(near, foot);
        // Alternating projection between the axis and the planes.
        for (int i = 0; i < 24; i++) {
            if (keepsBoth && projectOnto(0b11, foot)) {
                set = 0b11;
                point.set(trial);
            } else {
                set = projectOntoFaces(foot, scale);
            }
            if (set == 0 || scratch.set(foot).distance(axis.nearest(point, foot)) <= 1e-7 * scale) {
                break;
            }
        }
        int kept = 0;
        for (int i = 0; i < faces; i++) {
            if ((set >> i & 1) != 0) {
                normals[kept].set(normals[i]);
                levels[kept++] = levels[i];
            }
        }
        faces = kept;
        return kept > 0 && point.distance(near) <= 2 * scale;
    }

    /** Tells whether it found the point of the faces, which were read near a place, that is nearest to the axis. */
    boolean solve(Segment axis, Vector3dc near, double scale) {
        last.set(near);
        double offset = Double.POSITIVE_INFINITY;
        double lastResidual = 0;
        double lastStep = 0;
        double turn = 0;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            // Planes that were read far from the edge are too coarse to say that the nearest point is not on it.
            boolean coarse =
                    round > 0 && offset > 4 * LEAST_OFFSET * scale && normals[0].distance(normals[1]) > turn / 2;
            if (!project(axis, last, scale, coarse && faces == 2)) {
                return false;
            }
            turn = normals[0].distance(normals[1]);
            if (faces == 1) {
                return true;
            }
            double moved = point.distance(last);
            if (moved <= SETTLED * scale && offset <= 4 * LEAST_OFFSET * scale) {
                double field = solid.field(point, 4 * scale);
                if (field <= 1e-6 * scale + 10 * solid.grain) {
                    return field > -1e-5 * scale - 10 * solid.grain && isReal(scale);
                }
                double height = solid.tangentPlane(point, field, scale, scratch);
                if (faces == MAX_FACES || Double.isNaN(height)) {
                    return false;
                }
                add(point, height, scratch);
                continue;
            }
            double residual = 0;
            if (faces == 2) {
                // Along a curved edge the iteration converges only linearly, so a secant step speeds it up.
                normals[0].cross(normals[1], edge).normalize();
                residual = point.dot(edge) - last.dot(edge);
                double gain = lastStep == 0 ? 1 : Math.max(0.05, Math.min(5, lastStep / (lastResidual - residual)));
                point.fma((gain - 1) * residual, edge);
            }
            offset = Math.max(round == 0 ? FIRST_OFFSET * scale : offset / 32, point.distance(last) / 4);
            offset = Math.max(LEAST_OFFSET * scale, Math.min(scale / 8, offset));
            for (int retreats = 0; !readFaces(offset, scale); retreats++) {
                if (retreats == MAX_RETREATS) {
                    return false;
                }
                point.lerp(last, 0.7);
                offset = Math.max(LEAST_OFFSET * scale, Math.min(offset, point.distance(last) / 2));
            }
            // The first planes were not sampled at the last point, so they give no secant.
            lastStep = faces == 2 && round > 0 ? point.dot(edge) - last.dot(edge) : 0;
            lastResidual = residual;
            last.set(point);
        }
        return false;
    }

    /** The planes of curved faces meet a little outside the edge, where a phantom would hide that from the field. */
    private boolean isReal(double scale) {
        scratch.zero();
        for (int i = 0; i < faces; i++) {
            scratch.add(normals[i]);
        }
        scratch.normalize();
        return solid.isReal(point, scratch) || solid.isReal(point.fma(-1e-5 * scale, scratch, trial), scratch);
    }

    private boolean readFaces(double offset, double scale) {
        int count = faces;
        for (int i = 0; i < count; i++) {
            probes[i].zero();
            for (int j = 0; j < count; j++) {
                if (j != i) {
                    probes[i].sub(normals[j]
                            .fma(-normals[j].dot(normals[i]), normals[i], scratch)
                            .normalize());
                }
            }
            probes[i].normalize(offset).add(point);
        }
        for (int i = 0; i < count; i++) {
            double height = probes[i].isFinite() ? solid.tangentPlane(probes[i], scale, scratch) : Double.NaN;
            // An opposite normal is the far side of a phantom that continues one face, and hides the other.
            if (Double.isNaN(height) || scratch.dot(normals[0]) < -0.99 || scratch.dot(normals[1]) < -0.99) {
                return false;
            }
            // After a long move, one face may have turned as far as another differs.
            update(i, probes[i], height, scratch, offset > scale / 24 ? 0.5 : NEW_FACE_COSINE);
        }
        return true;
    }

    /** Sets the nearest point that is behind every face, and returns the set of faces that it is on. */
    private int projectOntoFaces(Vector3dc centre, double scale) {
        double least = Double.POSITIVE_INFINITY;
        int best = 0;
        for (int set = 1; set < 1 << faces; set++) {
            if (projectOnto(set, centre) && heightOf(trial) <= 1e-9 * scale && trial.distance(centre) < least) {
                least = trial.distance(centre);
                best = set;
                point.set(trial);
            }
        }
        return best;
    }

    /** Sets the trial to the centre's foot on the planes of a set of faces, unless they are too nearly parallel. */
    private boolean projectOnto(int set, Vector3dc centre) {
        trial.set(centre);
        int done = 0;
        for (int i = 0; i < faces; i++) {
            if ((set >> i & 1) != 0) {
                // Gram-Schmidt: each move stays in the planes that are already met.
                Vector3d free = probes[done].set(normals[i]);
                for (int j = 0; j < done; j++) {
                    free.fma(-free.dot(probes[j]), probes[j]);
                }
                double length = free.length();
                if (length < 1e-3) {
                    return false;
                }
                trial.fma((levels[i] - normals[i].dot(trial)) / length, free.div(length));
                done++;
            }
        }
        return true;
    }
}
