package io.isomarch.examples.hosts;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What every host shows: a green ball and slab from the library, among boxes that are the host's own meshes. */
public final class Stage {
    public static final int WIDTH = 800;
    public static final int HEIGHT = 450;
    public static final float FIELD_OF_VIEW_DEGREES = 40;
    public static final float NEAR = 0.5f;
    public static final float FAR = 50;
    public static final Vector3fc EYE = new Vector3f(-1, 3.5f, 7);
    public static final Vector3fc TARGET = new Vector3f(-1, 0.8f, 0);
    public static final Vector3fc TO_SUN = new Vector3f(-1, 1, 0.25f).normalize();

    /** A mesh, with a linear colour. */
    public record Crate(Vector3fc centre, Vector3fc halfSize, Vector3fc color) {}

    /** The floor, a red bar that runs through the ball, and a red cube that hangs over the slab. */
    public static final List<Crate> CRATES = List.of(
            new Crate(new Vector3f(-1, -0.1f, 0), new Vector3f(5, 0.1f, 3), new Vector3f(0.4f)),
            new Crate(new Vector3f(0, 1, 0.6f), new Vector3f(1.8f, 0.12f, 0.12f), new Vector3f(0.7f, 0.05f, 0.03f)),
            new Crate(new Vector3f(-4, 1.2f, 0.25f), new Vector3f(0.25f), new Vector3f(0.7f, 0.05f, 0.03f)));

    private Stage() {}

    /** The library's part. A bump circles the top of the ball as the scene's time passes. */
    public static Scene scene() {
        Scalar time = Scalar.time();
        Shape bump = sphere(0.3)
                .translate(time.sin().mul(0.5), Scalar.of(0.95), time.cos().mul(-0.5));
        Material green = Material.color(0x3fa34d);
        Scene scene = Scene.of(
                sphere(1).union(bump, Blend.smooth(0.3)).translate(0, 1, 0).material(green),
                roundedBox(1.1, 0.2, 1.1, 0.08).translate(-3, 0, 0).material(green));
        scene.lighting().sun().direction(TO_SUN.x(), TO_SUN.y(), TO_SUN.z());
        return scene;
    }
}
