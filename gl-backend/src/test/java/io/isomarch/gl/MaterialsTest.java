package io.isomarch.gl;

import static io.isomarch.gl.LitView.assertColor;
import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.joml.Matrix4d;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MaterialsTest {
    @BeforeEach
    void needGl() {
        TestGl.makeCurrent();
    }

    private static Scene unlit(Shape... shapes) {
        Scene scene = Scene.of(shapes);
        scene.lighting().model(ShadingModel.UNLIT);
        return scene;
    }

    @Test
    void linearHalfIsStoredRightInEveryKindOfTarget() {
        try (Renderer renderer = Renderer.create(unlit(sphere(1).material(Material.color(Vec3.of(0.5, 0.5, 0.5)))))) {
            assertThat(stored(renderer, GL_RGBA8) * 255).isCloseTo(188, within(1.0));
            assertThat(stored(renderer, GL_RGBA32F)).isCloseTo(0.5, within(1e-6));
            assertThat(stored(renderer, GL_SRGB8_ALPHA8) * 255).isCloseTo(188, within(1.0));
            glEnable(GL_FRAMEBUFFER_SRGB);
            try {
                assertThat(stored(renderer, GL_RGBA8) * 255).isCloseTo(188, within(1.0));
                assertThat(stored(renderer, GL_SRGB8_ALPHA8) * 255).isCloseTo(188, within(1.0));
            } finally {
                glDisable(GL_FRAMEBUFFER_SRGB);
            }
        }
    }

    private static double stored(Renderer renderer, int format) {
        try (Target target = Target.of(15, 15, format)) {
            Camera camera = new Camera();
            renderer.draw(camera.view(new Matrix4d()), camera.projection(1, new Matrix4d()));
            return target.readFloats(0)[4 * (7 * 15 + 7)];
        }
    }

    @Test
    void patternsFollowTheirShapeAndParameters() {
        Param shine = Param.of("shine", 0, 0, 5);
        Material tiles = Material.color(Vec3.of(checker(1), gradient(Axis.X, -2, 2), normal().y()))
                .emission(Vec3.of(0, 0, 1).mul(shine));
        Scene scene = unlit(box(2, 0.2, 2).material(tiles).translate(0.4, 0, 0));
        try (LitView view = new LitView(scene).fromAbove(2.02)) {
            assertColor(view.draw().at(0.4, 0, 0), 0, 0.5, 1, 1e-3);
            assertColor(view.at(1.4, 0, 0), 1, 0.75, 1, 1e-3);
            scene.set(shine, 2);
            assertColor(view.draw().at(-0.6, 0, -1), 0, 0.25, 3, 1e-3);
        }
    }

    @Test
    void aCheckerFinerThanAPixelIsEven() {
        Shape fine = box(200, 20, 200)
                .material(Material.color(Vec3.all(checker(0.7))))
                .scale(0.01);
        // The blend keeps the scaling inside the shape's code.
        try (LitView view =
                new LitView(unlit(fine.union(sphere(0.01).translate(0, 0, 1.5), Blend.smooth(0.01)))).fromAbove(1.9)) {
            assertThat(Arrays.stream(view.draw().middleRow()))
                    .allSatisfy(red -> assertThat(red).isBetween(0.48, 0.52));
        }
    }

    @Test
    void noiseIsTheSameAsOnTheCpu() {
        Scene scene = unlit(plane(0, 1, 0, 0)
                .material(Material.color(Vec3.all(noise(position().mul(3), 3)))));
        try (LitView view = new LitView(scene).fromAbove(2.02)) {
            double[] row = view.draw().middleRow();
            for (int column = 0; column < row.length; column += 10) {
                Scalar expected = noise(Vec3.of(3 * 0.04 * (column - 50), 0, 0), 3);
                assertThat(row[column]).isCloseTo(new Interpreter(expected).evaluate(leaf -> 0), within(1e-4));
            }
            DoubleSummaryStatistics spread = Arrays.stream(row).summaryStatistics();
            assertThat(spread.getMax() - spread.getMin()).isGreaterThan(0.3);
        }
    }
}
