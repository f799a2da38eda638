package io.isomarch.gl;

import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;

/**
 * The rays of a host's view, worked out in double precision for {@code rays.glsl}. The far plane is never
 * unprojected, since it may be at infinity.
 */
final class ViewRays {
    private final Vector3d origin = new Vector3d();
    private final Vector3d shift = new Vector3d();
    private final Matrix4d toClip = new Matrix4d();
    private final Matrix4d fromClip = new Matrix4d();
    private final Vector4d row = new Vector4d();
    private final Vector4d depthRow = new Vector4d();
    private final Vector4d wRow = new Vector4d();
    private final float[] starts = new float[12];
    private final float[] directions = new float[9];

    /** The eye, or for parallel rays the middle of the near plane. */
    Vector3dc origin() {
        return origin;
    }

    void set(Matrix4dc view, Matrix4dc projection, HostState host) {
        requireInvertible("view", view);
        requireInvertible("projection", projection);
        // The eye's place is taken out before the matrices meet, so that a large one costs no precision.
        fromClip.set(view).invertAffine().getTranslation(origin);
        toClip.set(view).setTranslation(0, 0, 0);
        fromClip.set(projection).mul(toClip, toClip).invert(fromClip);

        // All rays meet in the point that clip space puts at (0, 0, 1, 0). If that is at infinity, they are parallel.
        boolean parallel = toClip.m03() == 0 && toClip.m13() == 0 && toClip.m23() == 0;
        double nearDepth = host.looksTowardsLowerDepth() ? 1 : host.isClipDepthZeroToOne() ? 0 : -1;
        fromClip.transform(row.set(0, 0, parallel ? nearDepth : 1, parallel ? 1 : 0));
        origin.add(shift.set(row.x, row.y, row.z).div(row.w));
        toClip.translate(shift).invert(fromClip);

        Arrays.fill(starts, 0);
        Arrays.fill(directions, 0);
        starts[11] = 1;
        double away = host.looksTowardsLowerDepth() ? -1 : 1;
        for (int axis = 0; axis < 3; axis++) {
            if (parallel) {
                starts[axis] = (float) (fromClip.get(0, axis) * toClip.m33());
                starts[4 + axis] = (float) (fromClip.get(1, axis) * toClip.m33());
                directions[6 + axis] = (float) (away
                        * fromClip.get(2, axis)
                        / Math.hypot(fromClip.m20(), Math.hypot(fromClip.m21(), fromClip.m22())));
            } else {
                directions[axis] = (float) fromClip.get(0, axis);
                directions[3 + axis] = (float) fromClip.get(1, axis);
                directions[6 + axis] = (float) fromClip.get(3, axis);
            }
        }
    }

    private static void requireInvertible(String name, Matrix4dc matrix) {
        if (!matrix.isFinite() || matrix.determinant() == 0) {
            throw new IllegalArgumentException(name + " must be finite and not singular, but is "
                    + Arrays.toString(matrix.get(new double[16])) + " by columns");
        }
    }

    void send(Program program, HostState host) {
        org.lwjgl.opengl.GL33C.glUniformMatrix3x4fv(program.location("rayStarts"), false, starts);
        org.lwjgl.opengl.GL33C.glUniformMatrix3fv(program.location("rayDirections"), false, directions);
        program.set("pixelSize", 2.0 / host.width(), 2.0 / host.height());
        toClip.getRow(2, depthRow);
        toClip.getRow(3, wRow);
        if (!host.isClipDepthZeroToOne()) {
            depthRow.add(wRow).mul(0.5);
        }
        program.set("lowDepthPlane", depthRow);
        program.set("highDepthPlane", wRow.sub(depthRow, row));
        program.set("clipW", wRow);
        program.set("depthRange", host.depthRange(0), host.depthRange(1));
    }
}
