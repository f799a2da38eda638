package io.isomarch.scene;

import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.Shape;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;

/** A shape with a place in a scene. Once it is removed, changing it throws {@link IllegalStateException}. */
public sealed interface SceneObject permits ObjectState {
    /**
     * Places the object.
     *
     * @param model object to world: a rotation, a uniform scale and a translation; it is copied. Axes whose lengths
     *     differ by up to 2%, as a float matrix's do once it has been turned for hours, are taken as equal.
     */
    void pose(Matrix4fc model);

    /**
     * Places the object, keeping the precision of one that is far from the origin.
     *
     * @param model as {@link #pose(Matrix4fc)}
     */
    void pose(Matrix4dc model);

    /**
     * Moves the object's origin to a point of the world. Its rotation and scale stay as they are.
     *
     * @param x the point's x
     * @param y its y
     * @param z its z
     */
    void position(double x, double y, double z);

    /**
     * {@return dest, set to the pose}
     *
     * @param dest receives the matrix
     */
    Matrix4d getPose(Matrix4d dest);

    /** {@return the shape, in the object's own space} */
    Shape shape();

    /**
     * Replaces the shape. The first boolean added to an object's shape may compile a shader; adding more operands of
     * the kinds that it then has does not, however many.
     *
     * @param shape the new shape
     * @throws IllegalArgumentException if the scene's data would pass 256 MiB; the object then keeps its shape
     */
    void shape(Shape shape);
}
