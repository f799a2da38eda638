package io.isomarch.examples.hosts.lwjgl;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Material;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A view deep enough for three cascades. Whatever has sharp edges is a mesh, and whatever is round is a shape. */
final class Avenue {
    static final Vector3fc TO_SUN = new Vector3f(-1, 1, 1.5f).normalize();

    private Avenue() {}

    /** The ground, a colonnade on the right, and far off a tower and a wall. */
    static List<Prop> props() {
        Finish brick = Finish.matte(new Vector3f(0.55f, 0.17f, 0.09f));
        List<Prop> props = new ArrayList<>(List.of(
                Prop.box(0, -1, 0, 300, 1, 300, Finish.matte(new Vector3f(0.5f, 0.44f, 0.34f))),
                Prop.box(2.4f, 2.3f, -19, 0.22f, 0.1f, 18.4f, brick),
                Prop.box(-15, 7, -44.5f, 1.2f, 7, 1.2f, brick),
                Prop.box(13, 5.5f, -61, 7, 5.5f, 1, brick)));
        for (int z = -1; z >= -37; z -= 3) {
            props.add(Prop.box(2.4f, 1.1f, z, 0.15f, 1.1f, 0.15f, brick));
        }
        return props;
    }

    /** Trees on the left, a hedge behind the colonnade, a dome and two balloons, of which one is behind the eye. */
    static Scene scene() {
        Material leaves = Material.color(0x5c9e45).roughness(0.9);
        Material silk = Material.color(0xf0b030);
        Scene scene = Scene.of(
                roundedBox(0.6, 1.8, 21, 0.3).translate(4, 0, -18).material(leaves),
                sphere(9).translate(-8, 0, -62).material(Material.color(0xa8bcc4)),
                roundCone(0.6, 2.5, 1.6).translate(3, 11.4, -49.5).material(silk),
                roundCone(0.4, 1.5, 1).translate(-30, 29, 29).material(silk));
        for (int z = -2; z >= -38; z -= 6) {
            scene.add(capsule(0, 0, 0, 0, 1.4, 0, 0.1).translate(-3.6, 0, z).material(Material.color(0x7a5a40)));
            scene.add(sphere(0.8).translate(-3.6, 2, z).material(leaves));
        }
        scene.lighting().sun().direction(TO_SUN.x(), TO_SUN.y(), TO_SUN.z()).color(0xfff7e6, 1.5);
        return scene;
    }
}
