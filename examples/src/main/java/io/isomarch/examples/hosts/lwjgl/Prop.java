package io.isomarch.examples.hosts.lwjgl;

import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A box or a ball, which the game can draw as a mesh. */
record Prop(boolean isBall, Vector3fc centre, Vector3fc halfSize, Finish finish) {
    static Prop box(float x, float y, float z, float hx, float hy, float hz, Finish finish) {
        return new Prop(false, new Vector3f(x, y, z), new Vector3f(hx, hy, hz), finish);
    }

    static Prop ball(float x, float y, float z, float radius, Finish finish) {
        return new Prop(true, new Vector3f(x, y, z), new Vector3f(radius), finish);
    }

    /** The same form and finish, in the same place. */
    Shape shape() {
        Shape form = isBall ? Shapes.sphere(halfSize.x()) : Shapes.box(halfSize.x(), halfSize.y(), halfSize.z());
        return form.material(finish.material()).translate(centre);
    }
}
