package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The intersection of the solids behind a few faces, and its nearest point to an axis. It never samples the field. */
final class Wedge {
    private static final int CAPACITY = 5;

    final Vector3d point = new Vector3d();
    int size;

    /** The set of faces that the point is on. */
    private int touching;

    private final FittedFace[] faces = new FittedFace[CAPACITY];
    private final Vector3d[] planes = Vectors.array(2);
    private final Vector3d[] normals = Vectors.array(3);
    private final Vector3d centre = new Vector3d();
    private final Vector3d trial = new Vector3d();
    private final Vector3d gradient = new Vector3d();

    FittedFace get(int index) {
        return faces[index];
    }

    boolean isOn(int index) {
        return (touching >> index & 1) != 0;
    }

    FittedFace highestAt(Vector3dc p) {
        FittedFace highest = faces[0];
        for (int i = 1; i < size; i++) {
            highest = faces[i].height(p) > highest.height(p) ? faces[i] : highest;
        }
        return highest;
    }

    void clear() {
        size = 0;
        touching = 0;
    }

    /** When it is full, the oldest face that the point is not on makes room. */
    void add(FittedFace face) {
        if (size == CAPACITY) {
            remove(Integer.numberOfTrailingZeros(~touching));
        }
        faces[size++] = face;
    }

    void remove(int index) {
        System.arraycopy(faces, index + 1, faces, index, --size - index);
        touching = (touching & ((1 << index) - 1)) | (touching >> (index + 1) << index);
    }

    /** Sets the point, and tells whether there is one. Hollow faces may give several, and it takes that nearest a place. */
    boolean project(Segment axis, Vector3dc near, double scale) {
        axis.beginDescent(near, centre);
        for (int i = 0; i < 16; i++) {
            if (!project(centre, near, scale)) {
                return false;
            }
            if (!axis.descend(point, scale, centre)) {
                break;
            }
        }
        return true;
    }

    /** Counts as touching any face within this distance of the point. Round coordinates often cause such ties. */
    void touchWithin(double distance) {
        for (int i = 0; i < size && Integer.bitCount(touching) < 3; i++) {
            boolean touches = faces[i].power(point) > -distance;
            for (int j = 0; j < size && touches; j++) {
                touches = !isOn(j) || faces[j].normalAt(point, trial).dot(faces[i].normalAt(point, gradient)) < 0.9;
            }
            touching |= touches ? 1 << i : 0;
        }
    }

    private boolean project(Vector3dc from, Vector3dc near, double scale) {
        double least = Double.POSITIVE_INFINITY;
        touching = 0;
        for (int set = 1; set < 1 << size; set++) {
            if (Integer.bitCount(set) <= 3
                    && projectOnto(set, from)
                    && trial.distance(near) < least - 1e-9 * scale
                    && isBehindOthers(set, scale)
                    && isNearestAround(set, from)) {
                least = trial.distance(near);
                touching = set;
                point.set(trial);
            }
        }
        return touching != 0;
    }

    /** The KKT test: whether the vector from the trial to a point lies in the cone of a set's normals. */
    private boolean isNearestAround(int set, Vector3dc from) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            if ((set >> i & 1) != 0) {
                faces[i].normalAt(trial, normals[count++]);
            }
        }
        from.sub(trial, gradient);
        if (count == 1) {
            return gradient.dot(normals[0]) >= 0;
        }
        if (count == 2) {
            normals[0].cross(normals[1], normals[2]);
        }
        for (int i = 0; i < count; i++) {
            Vector3d dual = normals[(i + 1) % 3].cross(normals[(i + 2) % 3], planes[0]);
            if (dual.dot(gradient) * dual.dot(normals[i]) < 0) {
                return false;
            }
        }
        return true;
    }

    private boolean isBehindOthers(int set, double scale) {
        for (int i = 0; i < size; i++) {
            if ((set >> i & 1) == 0 && faces[i].power(trial) > FaceCache.MATCH * scale) {
                return false;
            }
        }
        return true;
    }

    /** Sets the trial to the nearest point that is on all of a set. Two spheres meet in a plane, so only one is curved. */
    private boolean projectOnto(int set, Vector3dc from) {
        FittedFace roundest = faces[Integer.numberOfTrailingZeros(set)];
        for (int i = 0; i < size; i++) {
            if ((set >> i & 1) != 0 && Math.abs(faces[i].curvature) > Math.abs(roundest.curvature)) {
                roundest = faces[i];
            }
        }
        trial.set(from);
        int done = 0;
        for (int i = 0; i < size; i++) {
            if ((set >> i & 1) != 0 && !faces[i].equals(roundest)) {
                double share = roundest.curvature == 0 ? 0 : faces[i].curvature / roundest.curvature;
                Vector3d plane = faces[i].gradient(trial, planes[done]).fma(-share, roundest.gradient(trial, gradient));
                double length = keepToPlanes(plane, done++).length();
                if (length < 1e-4) {
                    return false;
                }
                trial.fma((share * roundest.power(trial) - faces[i].power(trial)) / length, plane.div(length));
            }
        }
        double length = keepToPlanes(roundest.gradient(trial, gradient), done).length();
        double power = roundest.power(trial);
        double root = Math.sqrt(length * length - 2 * roundest.curvature * power);
        trial.fma(-2 * power / (length + root) / length, gradient);
        return length > 1e-6 && root > 1e-4;
    }

    private Vector3d keepToPlanes(Vector3d direction, int count) {
        for (int i = 0; i < count; i++) {
            Vectors.reject(direction, planes[i]);
        }
        return direction;
    }
}
