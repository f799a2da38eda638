package io.isomarch.examples.demos;

import static io.isomarch.shape.Shapes.*;
import static org.lwjgl.glfw.GLFW.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.gl.window.Frame;
import io.isomarch.gl.window.Viewer;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.List;
import org.joml.Vector3d;

/** A pulsing shape, alone or repeated for ever, with no light but what the fog leaves of white. */
public final class EndlessLattice extends Example {
    private static final Shape BOX = box(0.3, 0.3, 0.3);
    private static final Shape BALL = sphere(0.39);
    private static final List<Shape> SHAPES =
            List.of(BALL, BOX, torus(0.35, 0.12), BOX.union(BALL), BOX.subtract(BALL), BOX.intersect(BALL));
    private static final Scalar PULSE = Scalar.time().cos().add(2.5).div(2.7);

    private final Vector3d eye = new Vector3d();
    private final Vector3d target = new Vector3d();
    private int choice = 4;
    private boolean repeats = true;
    private SceneObject shown = scene.add(shape());

    public EndlessLattice() {
        super(Scene.of());
        camera.fieldOfView(Math.toRadians(70)).clip(0.01, 50);
        scene.lighting().model(ShadingModel.UNLIT).fog().inverseSquare(0.3).color(0x000000, 1);
    }

    private Shape shape() {
        Shape one = SHAPES.get(choice).scale(PULSE);
        return (repeats ? one.repeat(2, 2, 2) : one).material(Material.color(0xffffff));
    }

    @Override
    public void animate() {
        double t = scene.time();
        if (repeats) {
            // The lanes at odd x and y are clear of every shape, however it pulses.
            eye.set(1 + 0.3 * Math.sin(0.4 * t), 1 + 0.3 * Math.cos(0.3 * t), -0.6 * t);
            target.set(eye).add(0.6 * Math.cos(0.17 * t), -0.35 * Math.cos(0.11 * t), -1);
        } else {
            eye.set(1.2 * Math.sin(0.4 * t + 0.5), 0.55, 1.2 * Math.cos(0.4 * t + 0.5));
            target.zero();
        }
        camera.lookAt(eye, target, 0);
    }

    @Override
    public void control(Viewer viewer) {
        viewer.orbit(false).onFrame(this::step);
    }

    void step(Frame frame) {
        for (int i = 0; i < SHAPES.size(); i++) {
            if (frame.input().wasKeyPressed(GLFW_KEY_1 + i)) {
                choose(i, repeats);
            }
        }
        if (frame.input().wasKeyPressed(GLFW_KEY_R)) {
            choose(choice, !repeats);
        }
        animate();
    }

    private void choose(int newChoice, boolean newRepeats) {
        choice = newChoice;
        repeats = newRepeats;
        scene.remove(shown);
        shown = scene.add(shape());
    }
}
