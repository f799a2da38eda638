package io.isomarch.examples.hosts.lwjgl;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A terrace at dusk. Its left half is meshes, and its right half is their mirror image in shapes. */
final class Terrace {
    static final Vector3fc TO_SUN = new Vector3f(0, 0.16f, -1).normalize();
    static final List<Vector3fc> LAMPS = List.of(new Vector3f(-2.9f, 1.9f, 1.2f), new Vector3f(2.9f, 1.9f, 1.2f));

    private static final Finish STONE = Finish.matte(new Vector3f(0.42f, 0.4f, 0.38f));
    private static final Finish IRON = new Finish(new Vector3f(0.03f), 0.5f, 0, new Vector3f());
    private static final Finish GOLD = new Finish(new Vector3f(1, 0.65f, 0.2f), 0.4f, 1, new Vector3f());
    private static final Finish GLAZE = new Finish(new Vector3f(0.02f, 0.25f, 0.3f), 0.3f, 0, new Vector3f());
    private static final Finish BULB = new Finish(new Vector3f(), 1, 0, new Vector3f(3, 1.6f, 0.6f));

    private Terrace() {}

    /** The left half, and the ground below. */
    static List<Prop> props() {
        List<Prop> props = half(-1);
        props.add(Prop.box(0, -1.3f, 0, 200, 1, 200, Finish.matte(new Vector3f(0.08f, 0.13f, 0.06f))));
        return props;
    }

    /** The right half, and in the middle a ring. */
    static Scene scene() {
        Scene scene = Scene.of(torus(0.95, 0.12)
                .rotate(Math.PI / 2, Axis.X)
                .translate(0, 3.38, 0)
                .union(cappedCone(0.35, 0.06, 1.2).translate(0, 1.2, 0), Blend.smooth(0.3))
                .translate(0, 0, -3)
                .material(GOLD.material()));
        half(1).forEach(prop -> scene.add(prop.shape()));
        return scene;
    }

    private static List<Prop> half(float side) {
        List<Prop> props = new ArrayList<>(List.of(
                Prop.box(2.25f * side, -0.15f, -12, 2.25f, 0.15f, 18, STONE),
                Prop.box(2.9f * side, 0.88f, 1.2f, 0.03f, 0.88f, 0.03f, IRON),
                Prop.ball(2.9f * side, 1.9f, 1.2f, 0.16f, BULB),
                Prop.box(1.9f * side, 0.25f, -0.4f, 0.45f, 0.25f, 0.45f, STONE),
                Prop.ball(1.9f * side, 1.05f, -0.4f, 0.55f, GOLD),
                Prop.ball(0.9f * side, 0.4f, 1.4f, 0.4f, GLAZE)));
        for (int z = -4; z >= -28; z -= 6) {
            props.add(Prop.box(3.9f * side, 1.7f, z, 0.3f, 1.7f, 0.3f, STONE));
        }
        return props;
    }
}
