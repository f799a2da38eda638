package io.isomarch.scene;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Shape;
import io.isomarch.shape.custom.ImplicitSurface;
import java.util.List;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;

/**
 * A hard union of objects, with parameter values, a time and lighting. It is the one mutable thing: fields and
 * renderers see each change without being told.
 *
 * <p>One thread changes a scene at a time, and any number may query it while nobody does. Setting a parameter, the
 * time or a pose makes no garbage and compiles nothing; nor does adding a shape that is built like one already there
 * compile anything.
 */
public sealed interface Scene permits SceneState {
    /**
     * {@return a scene with one object for each shape}
     *
     * @param shapes none or more
     */
    static Scene of(Shape... shapes) {
        Scene scene = new SceneState();
        for (Shape shape : Checks.given("shapes", shapes)) {
            scene.add(shape);
        }
        return scene;
    }

    /**
     * {@return a new object, at the origin}
     *
     * @param shape its shape
     * @throws IllegalArgumentException if the scene's data would pass 256 MiB; the scene is then as it was
     */
    SceneObject add(Shape shape);

    /**
     * {@return a new object, at the origin} Its {@link SceneObject#shape() shape} can be given a material or moved
     * to another object, but not composed.
     *
     * @param surface its surface
     */
    default SceneObject add(Implicit surface) {
        return add(((ImplicitSurface) Checks.given("surface", surface)).node());
    }

    /**
     * Takes an object out for good.
     *
     * @param object one of this scene's objects
     */
    void remove(SceneObject object);

    /** {@return a copy of the list of objects, in the order in which they were added} */
    List<SceneObject> objects();

    /**
     * {@return the object with an id}
     *
     * @param id as {@link SceneObject#id()} gave it
     * @throws IllegalArgumentException if the scene has no such object
     */
    SceneObject object(long id);

    /**
     * {@return the parameter of a name} This is how to reach those of a scene that was read or received. It looks through
     * every shape, so keep the result.
     *
     * @param name its label
     * @throws IllegalArgumentException unless the objects' shapes and own values have exactly one of that name
     */
    Param param(String name);

    /**
     * {@return the bone of a name}
     *
     * @param name its label
     * @throws IllegalArgumentException as {@link #param} does
     */
    Bone bone(String name);

    /**
     * {@return a box in world space that holds every object, at the present poses, parameters and time} With no
     * objects it is {@link Aabb#EMPTY}. Each call works it out anew from the shapes.
     */
    Aabb bounds();

    /**
     * Sets a parameter for every object that has no value of its own.
     *
     * @param param the parameter
     * @param value within its range
     */
    void set(Param param, double value);

    /**
     * Poses a bone for every object that has no pose of its own for it.
     *
     * @param bone the bone
     * @param matrix a rotation, and a translation within the bone's reach; it is copied
     */
    void set(Bone bone, Matrix4fc matrix);

    /**
     * Poses a bone for every object that has no pose of its own for it.
     *
     * @param bone the bone
     * @param matrix as for {@link #set(Bone, Matrix4fc)}
     */
    void set(Bone bone, Matrix4dc matrix);

    /**
     * {@return a parameter's value in this scene}
     *
     * @param param the parameter
     */
    double get(Param param);

    /**
     * Sets the value of {@link io.isomarch.expr.Scalar#time()}, which starts at 0.
     *
     * @param seconds within ±1e12
     */
    void time(double seconds);

    /** {@return the time in seconds} */
    double time();

    /**
     * Replaces the lighting.
     *
     * @param lighting the new lighting
     */
    void lighting(Lighting lighting);

    /** {@return the lighting} */
    Lighting lighting();
}
