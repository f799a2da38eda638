package io.isomarch.mesh;

import io.isomarch.plan.Part;
import java.util.Objects;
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
    private final Vector3d[] axes = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final double[][] weights = new double[3][3];

    Qef(Volume volume) {
        this.volume = volume;
    }

    /** For the cell with this least corner. */
    void fit(Crossing[] crossings, int count, int i, int j, int k) {
        mean.zero();
        normal.zero();
        double slope = 0;
        for (int n = 0; n < count; n++) {
            mean.add(crossings[n].point);
            normal.add(crossings[n].normal);
            slope += crossings[n].slope / count;
        }
        position.set(mean.div(count));
        if (!normal.normalize().isFinite()) {
            normal.set(crossings[0].normal);
        }
        pull.zero();
        double agreement = 0;
        boolean blade = false;
        for (int n = 0; n < count; n++) {
            Vector3d towards = crossings[n].normal;
            pull.fma(towards.dot(crossings[n].point) - towards.dot(mean), towards);
            agreement += towards.dot(normal) * towards.dot(normal) / count;
            blade |= towards.dot(crossings[0].normal) < -0.1;
        }
        if (agreement > 1 - LEAST_WEIGHT && !blade) {
            position.fma(pull.dot(normal) / count, normal);
        } else if (count > 2) {
            diagonalize(crossings, count);
            if (!blade || volume.isLocal() || !reachEdge(Objects.requireNonNull(crossings[0].part), slope)) {
                solve(i + 0.5, j + 0.5, k + 0.5, slope, agreement > GENTLE && !blade);
            }
        }
    }

    /** Goes to where a blade's two faces meet, and tells whether the solid does go on that far. */
    private boolean reachEdge(Part part, double slope) {
        int open = 0;
        for (int axis = 1; axis < 3; axis++) {
            open = weights[axis][axis] < weights[open][open] ? axis : open;
        }
        double firmest = Math.max(weights[0][0], Math.max(weights[1][1], weights[2][2]));
        // Three eigenvalues above the cut-off mean a corner.
        if (weights[open][open] > LEAST_WEIGHT * firmest) {
            return false;
        }
        position.set(mean);
        for (int axis = 0; axis < 3; axis++) {
            if (axis != open) {
                if (weights[axis][axis] < LEAST_WEIGHT_OF_BLADE * firmest) {
                    return false;
                }
                position.fma(pull.dot(axes[axis]) / weights[axis][axis], axes[axis]);
            }
        }
        double reach = position.distance(mean);
        if (reach > OUTREACH_OF_BLADE || !settle(part, 0.1 + 0.15 * reach, slope)) {
            return false;
        }
        position.lerp(mean, SEPARATION);
        position.lerp(mean, 0.5, scratch);
        return volume.field(scratch.x, scratch.y, scratch.z) < 0.2 * slope;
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
    private void solve(double x, double y, double z, double slope, boolean gentle) {
        double least = LEAST_WEIGHT * Math.max(weights[0][0], Math.max(weights[1][1], weights[2][2]));
        for (int attempt = 0; attempt < 3; attempt++) {
            double weakest = Double.POSITIVE_INFINITY;
            position.set(mean);
            for (int axis = 0; axis < 3; axis++) {
                if (weights[axis][axis] > least) {
                    position.fma(pull.dot(axes[axis]) / weights[axis][axis], axes[axis]);
                    weakest = Math.min(weakest, weights[axis][axis]);
                }
            }
            double outside = scratch.set(position).sub(x, y, z).absolute().get(scratch.maxComponent()) - 0.5;
            if ((gentle && outside <= 0)
                    || (outside <= OUTREACH
                            && Math.abs(volume.field(position.x, position.y, position.z))
                                    <= 0.1 * Math.min(slope, 1))) {
                position.lerp(mean, outside > 0 ? SEPARATION : 0);
                return;
            }
            least = weakest;
        }
        position.set(mean);
    }

    /**
     * Jacobi's method: leaves the eigenvalues of Σ nnᵀ on the diagonal of the weights, and their vectors in the
     * axes.
     */
    private void diagonalize(Crossing[] crossings, int count) {
        for (int row = 0; row < 3; row++) {
            axes[row].zero().setComponent(row, 1);
            for (int column = 0; column < 3; column++) {
                double sum = 0;
                for (int n = 0; n < count; n++) {
                    sum += crossings[n].normal.get(row) * crossings[n].normal.get(column);
                }
                weights[row][column] = sum;
            }
        }
        for (int turn = 0; turn < 12; turn++) {
            int p = turn % 3;
            int q = (p + 1) % 3;
            if (Math.abs(weights[p][q]) > 1e-5) {
                rotate(p, q, (p + 2) % 3);
            }
        }
    }

    private void rotate(int p, int q, int other) {
        double cotangent = (weights[q][q] - weights[p][p]) / (2 * weights[p][q]);
        double tangent = 1 / (cotangent + Math.copySign(Math.sqrt(cotangent * cotangent + 1), cotangent));
        double cosine = 1 / Math.sqrt(tangent * tangent + 1);
        double sine = tangent * cosine;
        weights[p][p] -= tangent * weights[p][q];
        weights[q][q] += tangent * weights[p][q];
        double withP = weights[other][p];
        set(p, q, 0);
        set(other, p, cosine * withP - sine * weights[other][q]);
        set(other, q, sine * withP + cosine * weights[other][q]);
        scratch.set(axes[p]);
        axes[p].mul(cosine).fma(-sine, axes[q]);
        axes[q].mul(cosine).fma(sine, scratch);
    }

    private void set(int row, int column, double value) {
        weights[row][column] = value;
        weights[column][row] = value;
    }
}
