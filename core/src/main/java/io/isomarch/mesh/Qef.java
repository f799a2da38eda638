package io.isomarch.mesh;

import io.isomarch.plan.Part;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/**
 * Places a vertex by minimising dual contouring's quadratic error function (QEF): the sum of its squared distances to
 * the tangent planes of its crossings. That puts it on the edge or corner, if the cell has one. In the directions that
 * the planes leave open it stays at the crossings' mean.
 */
final class Qef {
    /** Where normals agree with their mean this well, a fit that lies in its cell is on the surface. */
    private static final double GENTLE = 0.9;

    /**
     * Eigenvalues below this share of the greatest are truncated, since noise in the normals would fling the vertex
     * along them.
     */
    private static final double LEAST_WEIGHT = 0.02;

    /**
     * The cut-off at a blade: an edge whose faces lie nearly back to back. Noise cannot make normals point apart, so a
     * small eigenvalue is real there.
     */
    private static final double LEAST_WEIGHT_OF_BLADE = 0.002;

    /** How far outside its cell a vertex may go to reach an edge that passes by, in cells. */
    private static final double OUTREACH = 1;

    /**
     * The same for a blade. It gets thinner than a cell well before its edge, so its last vertices have further to go.
     */
    private static final double OUTREACH_OF_BLADE = 8;

    /** Two cells that reach the same corner stay apart by about this, in cells. */
    private static final double SEPARATION = 1e-3;

    final Vector3d position = new Vector3d();
    final Vector3d normal = new Vector3d();

    private final Volume volume;
    private final Vector3d mean = new Vector3d();
    private final Vector3d pull = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    private final Matrix3d weights = new Matrix3d();
    private final Matrix3d rotation = new Matrix3d();
    private final Matrix3d eigenvectors = new Matrix3d();
    private final Vector3d eigenvalues = new Vector3d();

    Qef(Volume volume) {
        this.volume = volume;
    }

    void fit(List<Crossing> crossings, Octant cell) {
        int count = crossings.size();
        mean.zero();
        normal.zero();
        double slope = 0;
        for (Crossing crossing : crossings) {
            mean.add(crossing.point);
            normal.add(crossing.normal);
            slope += crossing.slope / count;
        }
        position.set(mean.div(count));
        if (!normal.normalize().isFinite()) {
            normal.set(crossings.get(0).normal);
        }
        pull.zero();
        double agreement = 0;
        boolean blade = false;
        for (Crossing crossing : crossings) {
            Vector3d towards = crossing.normal;
            pull.fma(towards.dot(crossing.point) - towards.dot(mean), towards);
            agreement += towards.dot(normal) * towards.dot(normal) / count;
            blade |= towards.dot(crossings.get(0).normal) < -0.1;
        }
        if (agreement > 1 - LEAST_WEIGHT && !blade) {
            position.fma(pull.dot(normal) / count, normal);
        } else if (count > 2) {
            diagonalize(crossings);
            if (!blade || volume.isLocal() || !reachEdge(Objects.requireNonNull(crossings.get(0).part), slope)) {
                solve(cell, slope, agreement > GENTLE && !blade);
            }
        }
    }

    /** Goes to where a blade's two faces meet, and tells whether the solid does go on that far. */
    private boolean reachEdge(Part part, double slope) {
        double firmest = eigenvalues.get(eigenvalues.maxComponent());
        double open = eigenvalues.get(eigenvalues.minComponent());
        double second = eigenvalues.dot(1, 1, 1) - firmest - open;
        // Three eigenvalues above the cut-off mean a corner, and one a face.
        if (open > LEAST_WEIGHT * firmest || second < LEAST_WEIGHT_OF_BLADE * firmest) {
            return false;
        }
        minimise(open);
        double reach = position.distance(mean);
        if (reach > OUTREACH_OF_BLADE || !settle(part, 0.1 + 0.15 * reach, slope)) {
            return false;
        }
        position.lerp(mean, SEPARATION);
        return volume.field(position.lerp(mean, 0.5, scratch)) < 0.2 * slope;
    }

    /** Curved faces leave their tangent planes, so the position is projected on them, if they are within the limit. */
    private boolean settle(Part part, double limit, double slope) {
        for (int round = 0; round < 8; round++) {
            double field = volume.field(part, position.x, position.y, position.z);
            if (Math.abs(field) > limit * slope) {
                return false;
            }
            if (Math.abs(field) < 0.01 * slope) {
                break;
            }
            volume.gradient(part, position, field, scratch);
            position.fma(-field / Math.max(scratch.lengthSquared(), 0.1 * slope * slope), scratch);
        }
        return true;
    }

    /** Tries a corner, then an edge, then a face, and takes the first that is near and on the surface. */
    private void solve(Octant cell, double slope, boolean gentle) {
        double cutOff = LEAST_WEIGHT * eigenvalues.get(eigenvalues.maxComponent());
        for (int attempt = 0; attempt < 3; attempt++) {
            cutOff = minimise(cutOff);
            position.sub(cell.i() + 0.5, cell.j() + 0.5, cell.k() + 0.5, scratch)
                    .absolute();
            double outside = scratch.get(scratch.maxComponent()) - 0.5;
            if ((gentle && outside <= 0)
                    || (outside <= OUTREACH && Math.abs(volume.field(position)) <= 0.1 * Math.min(slope, 1))) {
                position.lerp(mean, outside > 0 ? SEPARATION : 0);
                return;
            }
        }
        position.set(mean);
    }

    /** Leaves the mean along the eigenvectors whose values are above the cut-off, and returns the least of those. */
    private double minimise(double cutOff) {
        double weakest = Double.POSITIVE_INFINITY;
        position.set(mean);
        for (int axis = 0; axis < 3; axis++) {
            if (eigenvalues.get(axis) > cutOff) {
                position.fma(pull.dot(eigenvectors.getColumn(axis, scratch)) / eigenvalues.get(axis), scratch);
                weakest = Math.min(weakest, eigenvalues.get(axis));
            }
        }
        return weakest;
    }

    /** Jacobi's method: finds the eigenvalues and eigenvectors of Σ nnᵀ, by rotations that each clear one entry. */
    private void diagonalize(List<Crossing> crossings) {
        weights.zero();
        for (Crossing crossing : crossings) {
            Vector3d n = crossing.normal;
            weights.add(rotation.set(n, n, n).scale(n));
        }
        eigenvectors.identity();
        for (int turn = 0; turn < 12; turn++) {
            int p = turn % 3;
            int q = (p + 1) % 3;
            if (Math.abs(weights.get(p, q)) > 1e-5) {
                double cotangent = (weights.get(q, q) - weights.get(p, p)) / (2 * weights.get(p, q));
                double tangent = 1 / (cotangent + Math.copySign(Math.sqrt(cotangent * cotangent + 1), cotangent));
                double cosine = 1 / Math.sqrt(tangent * tangent + 1);
                rotation.identity().set(p, p, cosine).set(q, q, cosine);
                rotation.set(q, p, tangent * cosine).set(p, q, -tangent * cosine);
                eigenvectors.mul(rotation);
                weights.mul(rotation).mulLocal(rotation.transpose());
            }
        }
        eigenvalues.set(weights.m00, weights.m11, weights.m22);
    }
}
