package io.isomarch.examples.demos;

import static io.isomarch.shape.Shapes.*;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_M;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.gl.ProxyBox;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.window.Frame;
import io.isomarch.gl.window.Viewer;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** A sphere that morphs into a box, raymarched inside a cube that is placed among meshes like one of them. */
public final class VolumeInCube extends Example {
    private static final double RADIUS = 0.85;
    private static final double HALF_SIDE = 0.65;
    private static final Scalar BOXINESS = Scalar.time().cos().mul(-0.5).add(0.5);
    private static final Material ORANGE = Material.color(0xff7a1a).roughness(0.4);

    private final ProxyBox cube = ProxyBox.of(1, 1, 1);
    private final Matrix4d model = new Matrix4d();
    private final Props props = new Props();
    private SceneObject volume = scene.add(traced());
    private boolean fixedSteps;

    public VolumeInCube() {
        super(Scene.of());
        camera.lookAt(new Vector3d(2.6, 2.9, 5.2), new Vector3d(0, 1, 0), 0).fieldOfView(Math.toRadians(40));
        scene.lighting().model(ShadingModel.BLINN_PHONG).shadowReach(0).occlusionReach(0);
    }

    /** Rays step by the distance to the surface. */
    private static Shape traced() {
        return sphere(RADIUS)
                .morph(box(HALF_SIDE, HALF_SIDE, HALF_SIDE), BOXINESS)
                .material(ORANGE);
    }

    /** The same field as a bare function, of which nothing is known, so rays cross the cube in fixed steps. */
    private static Implicit stepped() {
        return Implicit.of(
                        p -> {
                            Vec3 beyond = p.abs().sub(HALF_SIDE);
                            Scalar box = beyond.max(0)
                                    .length()
                                    .add(beyond.maxComponent().min(0));
                            return p.length().sub(RADIUS).mix(box, BOXINESS);
                        },
                        new Vector3d(-1),
                        new Vector3d(1),
                        0.04)
                .material(ORANGE);
    }

    void switchMarcher() {
        fixedSteps = !fixedSteps;
        scene.remove(volume);
        volume = fixedSteps ? scene.add(stepped()) : scene.add(traced());
    }

    @Override
    public void animate() {
        cube.model(model.translation(0, 1.2, 0).rotateY(0.3 * scene.time()));
    }

    @Override
    public void control(Viewer viewer) {
        viewer.title("Volume in a cube: sphere tracing (M switches)").onFrame(this::step);
    }

    void step(Frame frame) {
        if (frame.input().wasKeyPressed(GLFW_KEY_M)) {
            switchMarcher();
            frame.window()
                    .title("Volume in a cube: " + (fixedSteps ? "fixed steps" : "sphere tracing") + " (M switches)");
        }
        animate();
    }

    @Override
    public void draw(Renderer renderer, Matrix4dc view, Matrix4dc projection) {
        props.draw(view, projection, model, scene.lighting().sun().direction());
        renderer.proxyBox(cube).draw(view, projection);
    }

    @Override
    public int background() {
        return 0x252a33;
    }
}
