package io.isomarch.gl;

import io.isomarch.expr.graph.Checks;
import io.isomarch.gl.host.Matrices;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;

/**
 * A box that a scene is drawn in, placed by a model matrix as a mesh would be. The scene's coordinates become the box's
 * own, with the origin at its centre, and only the pixels that the box covers are touched.
 *
 * <pre>{@code
 * ProxyBox box = ProxyBox.of(1, 1, 1);
 * renderer.proxyBox(box);
 * for (Matrix4f model : places) {
 *     box.model(model);
 *     renderer.draw(view, projection);
 * }
 * }</pre>
 *
 * <p>The eye may be inside it. A solid that sticks out is cut open there, as by the near plane, and no sky is drawn.
 */
public final class ProxyBox {
    private static final double SKEW_TOLERANCE = 1e-4;

    private final double[] corners;
    private final Matrix4d model = new Matrix4d();
    private final Matrix4d given = new Matrix4d();
    private final Matrix3d linear = new Matrix3d();
    private final Matrix3d products = new Matrix3d();

    private ProxyBox(double x, double y, double z) {
        corners = new double[] {-x, -y, -z, x, y, z};
    }

    /**
     * {@return a box at the world's origin}
     *
     * @param hx half its width, in the scene's units
     * @param hy half its height
     * @param hz half its depth
     */
    public static ProxyBox of(double hx, double hy, double hz) {
        return new ProxyBox(half("hx", hx), half("hy", hy), half("hz", hz));
    }

    private static double half(String name, double value) {
        return Checks.within(name, value, 1 / Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE);
    }

    /**
     * Places the box for the draws that follow.
     *
     * @param model from the scene to the world: rigid, with a uniform scale
     * @return this box
     */
    public ProxyBox model(Matrix4fc model) {
        return place(Matrices.copy("model", model, given));
    }

    /**
     * Places the box, keeping the precision of a place far from the origin.
     *
     * @param model from the scene to the world: rigid, with a uniform scale
     * @return this box
     */
    public ProxyBox model(Matrix4dc model) {
        return place(Matrices.copy("model", model, given));
    }

    /**
     * Places the box for the draws that follow.
     *
     * @param model from the scene to the world, 16 numbers by columns: rigid, with a uniform scale
     * @return this box
     */
    public ProxyBox model(float[] model) {
        return place(Matrices.copy("model", model, given));
    }

    Matrix4dc model() {
        return model;
    }

    private ProxyBox place(Matrix4d matrix) {
        Matrices.requireAffine("model", matrix);
        linear.set(matrix).transpose(products).mul(linear);
        products.scale(1 / products.m00);
        if (!products.equals(linear.identity(), SKEW_TOLERANCE)) {
            throw Matrices.refusal("model must be rigid, with a uniform scale (stretch with Shape.scale)", matrix);
        }
        model.set(matrix).m03(0).m13(0).m23(0).m33(1);
        return this;
    }

    /** The least corner, then the greatest. Do not change it. */
    double[] corners() {
        return corners;
    }
}
