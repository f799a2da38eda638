package io.isomarch.scene;

import io.isomarch.expr.Param;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Shape;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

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

    /** {@return a number that no other object of this scene has had} It survives saving and sending. */
    long id();

    /**
     * Attaches anything of the game's own, such as its entity, to be read back from a hit. It is neither saved nor sent.
     *
     * @param tag the value, or null for none
     */
    void tag(@Nullable Object tag);

    /** {@return the tag, which is null at first} */
    @Nullable
    Object tag();

    /**
     * Shows or hides the object, which compiles nothing. A hidden one casts no shadow either, and still collides.
     *
     * @param drawn true at first
     */
    void visible(boolean drawn);

    /** {@return whether it is drawn} */
    boolean isVisible();

    /**
     * Lets the object cast shadows, or not. Either way it receives them, and occludes ambient light.
     *
     * @param casts true at first
     */
    void castsShadows(boolean casts);

    /** {@return whether it casts shadows while it is visible} */
    boolean castsShadows();

    /**
     * Puts the object on some of 32 layers, by which {@code Field.layers} picks objects.
     *
     * @param mask a bit for each layer; 1 at first
     */
    void layers(int mask);

    /** {@return a bit for each layer that it is on} */
    int layers();

    /**
     * Gives this object its own value of a parameter, which overrides the scene's. It compiles nothing, and only the
     * first call for a parameter makes garbage.
     *
     * @param param the parameter
     * @param value within its range
     */
    void set(Param param, double value);

    /**
     * {@return its own value of a parameter, or else the scene's}
     *
     * @param param the parameter
     */
    double get(Param param);

    /**
     * Drops its own value of a parameter, if it has one, so that it follows the scene's again.
     *
     * @param param the parameter
     */
    void unset(Param param);

    /**
     * Poses a bone for this object alone.
     *
     * @param bone the bone
     * @param matrix as for {@link Scene#set(Bone, Matrix4fc)}
     */
    void set(Bone bone, Matrix4fc matrix);

    /**
     * Poses a bone for this object alone.
     *
     * @param bone the bone
     * @param matrix as for {@link Scene#set(Bone, Matrix4fc)}
     */
    void set(Bone bone, Matrix4dc matrix);

    /**
     * Drops its own pose of a bone, if it has one, so that it follows the scene's again.
     *
     * @param bone the bone
     */
    void unset(Bone bone);
}
