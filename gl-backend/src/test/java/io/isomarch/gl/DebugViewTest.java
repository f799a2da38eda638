package io.isomarch.gl;

import static io.isomarch.gl.LitView.assertColor;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;

import io.isomarch.expr.graph.Srgb;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Material;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DebugViewTest {
    private final Scene scene = Scene.of(sphere(1), sphere(0.3).translate(1.6, 0, 1.6));

    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    @Test
    void normalsDepthAndObjects() {
        double half = Srgb.decode(127) / 2 + Srgb.decode(128) / 2;
        try (LitView view = new LitView(scene).fromAbove(2.02)) {
            view.renderer.debugView(DebugView.NORMALS);
            assertColor(view.draw().at(0, 1, 0), half, 1, half, 1e-3);
            assertThat(view.at(1.5, 0, 0).x).isEqualTo(LitView.UNTOUCHED);

            view.renderer.debugView(DebugView.depth(2 * (9 - view.camera.near())));
            assertColor(view.draw().at(0, 1, 0), half, half, half, 1e-3);

            view.renderer.debugView(DebugView.OBJECTS);
            assertThat(view.draw().at(0, 1, 0)).isEqualTo(view.at(0.8, 0, 0)).isNotEqualTo(view.at(1.6, 0, 1.6));
        }
    }

    @Test
    void aProgramThatWasTakenBackFromAWorkerDuringAViewIsRightAfterIt() {
        Material material = Material.color(0xffffff).glass(1.5);
        Scene glass = Scene.of(sphere(1).material(material));
        Matrix4d view = new Matrix4d().translation(0, 0, -3);
        Matrix4d projection = new Matrix4d().perspective(1, 1, 1, 10);
        try (Target target = Target.of(9, 9, GL_RGBA8);
                Renderer renderer = Renderer.create(glass).compileInBackground(neverRun -> {})) {
            renderer.drawDepth(view, projection);
            glass.add(torus(1, 0.2).material(material));
            renderer.debugView(DebugView.NORMALS).drawDepth(view, projection);
            assertThat(renderer.isCompiling()).isTrue();
            renderer.compileInBackground(false).drawDepth(view, projection);
            target.clear(0, 0, 0, 0, 1);
            renderer.debugView(DebugView.NONE).drawDepth(view, projection);
            assertThat(Rig.covered(target.readDepth())).isZero();
        }
    }

    @Test
    void aProgramThatWasCompiledDuringAViewIsRightAfterIt() {
        Scene glass = Scene.of(sphere(1).material(Material.color(0xffffff).glass(1.5)));
        Matrix4d view = new Matrix4d().translation(0, 0, -3);
        Matrix4d projection = new Matrix4d().perspective(1, 1, 1, 10);
        try (Target target = Target.of(9, 9, GL_RGBA8);
                Renderer renderer = Renderer.create(glass)) {
            renderer.debugView(DebugView.NORMALS).drawDepth(view, projection);
            target.clear(0, 0, 0, 0, 1);
            renderer.debugView(DebugView.NONE).drawDepth(view, projection);
            assertThat(Rig.covered(target.readDepth()))
                    .as("glass in a depth pre-pass")
                    .isZero();
        }
    }

    @Test
    void stepsShowMissesAndMarkExhaustedRays() {
        Vector3d magenta = new Vector3d(1, 0, 1);
        try (LitView view = new LitView(scene).fromAbove(2.02)) {
            view.renderer.debugView(DebugView.STEPS);
            assertThat(view.draw().at(0.96, 0, 0).y).isGreaterThan(view.at(0, 0, 0).y);
            assertThat(view.at(0.8, 0, 0.8).x).as("a miss inside the bounds").isNotNegative();
            assertThat(view.at(0.96, 0, 0).distance(magenta)).isGreaterThan(0.5);
            view.renderer.maxSteps(3);
            assertThat(view.draw().at(0.96, 0, 0).distance(magenta)).isLessThan(1e-3);
        }
    }

    @Test
    void aSliceShowsTheFieldWithContours() {
        try (LitView view = new LitView(scene).fromAbove(2.02)) {
            view.renderer.debugView(DebugView.slice(new Vector3d(0, 2, 0), 0.6, 0.2));
            assertColor(view.draw().at(0.8, 0, 0), 1, 1, 1, 1e-3);
            assertThat(view.at(0.4, 0, 0).maxComponent()).as("inside is blue").isEqualTo(2);
            assertThat(view.at(-1.2, 0, 0).maxComponent())
                    .as("outside is orange")
                    .isZero();
            // The field is 0.2 at 1.04 from the axis.
            assertThat(view.at(-1.04, 0, 0).x).isLessThan(0.5 * view.at(-1.16, 0, 0).x);
        }
    }
}
