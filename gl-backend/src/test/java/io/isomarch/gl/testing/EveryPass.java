package io.isomarch.gl.testing;

import static io.isomarch.shape.Shapes.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import java.util.Locale;
import org.joml.Matrix4d;
import org.lwjgl.Version;

/** Goes through a renderer's passes in a JVM of its own, and prints where it ran and what it drew. */
public final class EveryPass {
    private EveryPass() {}

    public static void main(String[] args) {
        Matrix4d view = new Matrix4d();
        Matrix4d projection = new Matrix4d().perspective(Math.PI / 2, 1, 1, 101);
        Scene scene = Scene.of(sphere(1).translate(0, 0, -5));
        try (HeadlessContext context = HeadlessContext.create();
                Target target = Target.of(255, 255, GL_RGBA8);
                Renderer renderer = Renderer.create(scene).compileInBackground(true)) {
            System.out.println("Java " + Runtime.version().feature() + ", LWJGL " + Version.getVersion() + ", GL "
                    + glGetString(GL_VERSION) + ", module "
                    + Renderer.class.getModule().getName());
            int centre = 127 * 255 + 127;
            renderer.resolutionScale(0.5).draw(view, projection);
            System.out.printf(
                    Locale.ROOT,
                    "draw %.2f, lit %b%n",
                    target.readDepth()[centre],
                    target.readBytes(0)[4 * centre] != 0);
            renderer.drawDepth(view, projection);
            scene.add(box(1, 1, 1).translate(0, 0, -4));
            do {
                renderer.drawDepth(view, projection);
            } while (renderer.isCompiling());
            System.out.printf(Locale.ROOT, "drawDepth %.4f%n", target.readDepth()[centre]);
            System.out.printf(Locale.ROOT, "distance %.1f%n", Field.of(scene).distance(0, 0, 0));
            System.out.println("error " + glGetError());
        }
    }
}
