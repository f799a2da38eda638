package io.isomarch.shape;

import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.BoneParams;

/**
 * A rigid pose that a scene or an object sets with one matrix, and that any piece of a shape can
 * {@linkplain Shape#follow follow}. Like a parameter, it compiles nothing when it changes. At first it moves nothing.
 *
 * <pre>{@code
 * Bone elbow = Bone.of("elbow", 2);
 * SceneObject figure = scene.add(upperArm.union(forearm.follow(elbow), Blend.smooth(0.1)));
 * figure.set(elbow, new Matrix4d().rotateZ(angle));
 * }</pre>
 */
public sealed interface Bone permits BoneParams {
    /**
     * {@return a new bone} It equals no other, whatever its name.
     *
     * @param name a label for messages and sliders, and for {@code Scene.bone}; any text
     * @param reach the most by which its matrix may translate, along each axis
     */
    static Bone of(String name, double reach) {
        return BoneParams.of(Checks.given("name", name), Checks.within("reach", reach, 0, Checks.MAX_MAGNITUDE));
    }

    /** {@return the label} */
    String name();

    /** {@return the most by which it may translate, along each axis} */
    double reach();
}
