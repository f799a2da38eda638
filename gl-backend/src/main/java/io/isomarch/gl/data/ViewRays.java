package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Far;
import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.Matrices;
import io.isomarch.gl.program.Program;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/**
 * The rays of a host's view, worked out in double precision for {@code view.glsl} and {@code world.glsl}. The far
 * plane is never unprojected, since it may be at infinity.
 */
public final class ViewRays {

    /** How far before the near plane parallel rays begin under depth clamp, in lengths of the view volume. */
    private static final double CLAMPED_LEAD = 1e4;

    /** The cosine below which a plane's depths across the view are too large for floats. */
    private static final double EDGE_ON = 1e-6;

    private final HostTarget target;
    private final Vector3d origin = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Matrix4d toWorld = new Matrix4d();
    private final Matrix4d toScene = new Matrix4d();
    private final Matrix4d toClip = new Matrix4d();
    private final Matrix4d fromClip = new Matrix4d();
    private final Vector4d row = new Vector4d();
    private final Vector4d depthRow = new Vector4d();
    private final Vector4d wRow = new Vector4d();
    private final float[] starts = new float[12];
    private final float[] directions = new float[9];
    private final float[] clipMatrix = new float[16];
    private final float[] linearPart = new float[9];
    private double @Nullable [] proxyCorners;
    private double rangeStart;
    private boolean parallel;

    public ViewRays(HostTarget target) {
        this.target = target;
    }

    /** In the scene's space: the eye, or for parallel rays the middle of the near plane. */
    public Vector3dc origin() {
        return origin;
    }

    /** To clip space, from scene positions relative to the origin. */
    public Matrix4dc toClip() {
        return toClip;
    }

    Matrix4dc sceneToWorld() {
        return toWorld;
    }

    public Matrix4dc worldToScene() {
        return toScene;
    }

    /** The length in the world of a unit in the scene. */
    public double worldScale() {
        return toWorld.getColumn(0, point).length();
    }

    /** The model and the corners are a proxy box's, or the identity and null. */
    public void set(Matrix4dc view, Matrix4dc projection, Matrix4dc model, double @Nullable [] corners) {
        Matrices.requireAffine("view", view);
        Matrices.requireProjection("projection", projection);
        proxyCorners = corners;
        toWorld.set(model);
        toWorld.invertAffine(toScene);

        // The eye's position is removed before the matrices are multiplied, so that a large one costs no precision.
        toScene.transformPosition(view.invertAffine(fromClip).getTranslation(origin));
        toClip.set(view).m03(0).m13(0).m23(0).m33(1).mul(toWorld).setTranslation(0, 0, 0);
        projection.mul0(toClip, toClip).assume(0).invert(fromClip);

        // All rays meet in the point that clip space puts at (0, 0, 1, 0). If that is at infinity, they are parallel.
        parallel = toClip.m03() == 0 && toClip.m13() == 0 && toClip.m23() == 0;
        double nearDepth = target.depthSign() < 0 ? 1 : target.isClipDepthZeroToOne() ? 0 : -1;
        fromClip.transform(row.set(0, 0, parallel ? nearDepth : 1, parallel ? 1 : 0));
        if (!point.set(row.x, row.y, row.z).div(row.w).isFinite()) {
            throw Matrices.refusal("projection must have an eye, or a last row of (0, 0, 0, w)", projection);
        }
        origin.add(point);
        toClip.translate(point).assume(0).invert(fromClip);
        computeRays();

        toClip.getRow(2, depthRow);
        toClip.getRow(3, wRow);
        if (!target.isClipDepthZeroToOne()) {
            depthRow.add(wRow).mul(0.5);
        }
    }

    private void computeRays() {
        Arrays.fill(starts, 0);
        Arrays.fill(directions, 0);
        double length = fromClip.getColumn(parallel ? 2 : 3, point).length();
        for (int axis = 0; axis < 3; axis++) {
            if (parallel) {
                starts[axis] = (float) (fromClip.get(0, axis) * toClip.m33());
                starts[4 + axis] = (float) (fromClip.get(1, axis) * toClip.m33());
                directions[6 + axis] = (float) (target.depthSign() * point.get(axis) / length);
            } else {
                directions[axis] = (float) (fromClip.get(0, axis) / length);
                directions[3 + axis] = (float) (fromClip.get(1, axis) / length);
                directions[6 + axis] = (float) (point.get(axis) / length);
            }
        }
        rangeStart = parallel && target.clampsDepth() ? -CLAMPED_LEAD * length * toClip.m33() : 0;
    }

    public boolean areParallel() {
        return parallel;
    }

    /**
     * For parallel rays: a plane's z in clip space, as the factors of x, y and 1. It is pushed away as {@code
     * depth.frag.glsl} pushes a hit. False if the plane is seen edge on.
     *
     * @param plane its unit normal, and the height of the scene's origin above it
     */
    public boolean depthOf(Vector4d plane, double constantBias, double slopeBias, Vector3d dest) {
        double rate = plane.dot(directions[6], directions[7], directions[8], 0);
        double facing = Math.max(0.1, Math.min(1, Math.abs(rate)));
        double pixel = pixelWidth(starts, target.width(), target.height());
        double bias = constantBias / worldScale() + slopeBias * pixel * Math.sqrt(1 - facing * facing) / facing;
        row.set(plane.x, plane.y, plane.z, plane.dot(origin.x, origin.y, origin.z, 1) - bias * rate);
        fromClip.transformTranspose(row);
        dest.set(row.x, row.y, row.w).div(-row.z);
        return Math.abs(rate) > EDGE_ON;
    }

    /** The lesser change across one pixel, of a matrix of three columns that is applied to (x, y, 1) in clip space. */
    private static double pixelWidth(float[] matrix, double width, double height) {
        int y = matrix.length / 3;
        return Math.min(
                2 * Vector3d.length(matrix[0], matrix[1], matrix[2]) / width,
                2 * Vector3d.length(matrix[y], matrix[y + 1], matrix[y + 2]) / height);
    }

    /** For a grid of rays that fills the viewport, and whose corner lies at (x, y) of the bound framebuffer. */
    public void send(Program program, double x, double y, double width, double height, double viewDistance) {
        program.set("viewportCorner", x, y);
        program.set("pixelSize", 2 / width, 2 * target.ySign() / height);
        program.set("pixelWidths", pixelWidth(starts, width, height), pixelWidth(directions, width, height));
        glUniformMatrix3x4fv(program.location("rayStarts"), false, starts);
        glUniformMatrix3fv(program.location("rayDirections"), false, directions);
        program.set("rayRange", rangeStart, Math.min(Far.RAY, viewDistance / worldScale()));
        program.set("clipPlanes[0]", depthRow);
        program.set("clipPlanes[1]", wRow.sub(depthRow, row));
        program.set("clampsDepth", target.clampsDepth() ? 1 : 0);
        glUniformMatrix4fv(program.location("toClip"), false, toClip.get(clipMatrix));
        program.set("depthRange", target.depthRange(0), target.depthRange(1));
        program.set("depthSign", target.depthSign());
        program.set("eyeInWorld", toWorld.transformPosition(origin, point));
        for (int i = 0; i < linearPart.length; i++) {
            linearPart[i] = (float) toWorld.get(i / 3, i % 3);
        }
        glUniformMatrix3fv(program.location("sceneToWorld"), false, linearPart);
        double[] box = proxyCorners;
        if (box != null) {
            program.set("proxyLow", point.set(box[0], box[1], box[2]).sub(origin));
            program.set("proxyHigh", point.set(box[3], box[4], box[5]).sub(origin));
        }
    }
}
