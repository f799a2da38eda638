package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.glsl.text.Sources;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/**
 * Draws a scene inside a host's frame: into the bound framebuffer and viewport, from the host's own matrices. It
 * writes depth, leaves the pixels that it misses alone, and puts the GL state back as it was.
 *
 * <pre>{@code
 * Renderer renderer = Renderer.create(scene);   // once, with the game's context current
 * renderer.draw(view, projection);              // every frame
 * renderer.close();
 * }</pre>
 *
 * <p>It needs OpenGL 3.3, and belongs to the context and thread that made it. A frame makes no garbage, and compiles a
 * shader only when the scene has gained a new kind of shape.
 */
public final class Renderer implements AutoCloseable {
    private final Plan plan;
    private final HostState host = new HostState();
    private final ViewRays rays = new ViewRays();
    private final DataTexture data = new DataTexture();
    private final SceneUniforms sceneUniforms = new SceneUniforms();
    private final Shading shading = new Shading();
    private final Matrix4d view = new Matrix4d();
    private final Matrix4d projection = new Matrix4d();
    private final int vertexArray = glGenVertexArrays();
    private @Nullable Program program;
    private int codeVersion;
    private long variant;
    private boolean closed;

    private Renderer(Plan plan) {
        this.plan = plan;
    }

    /**
     * {@return a renderer that follows the scene, in the current context}
     *
     * @param scene the scene
     */
    public static Renderer create(Scene scene) {
        Plan plan = new Plan(scene, true);
        if (!org.lwjgl.opengl.GL.getCapabilities().OpenGL33) {
            throw new IllegalStateException(
                    "Isomarch needs OpenGL 3.3, but the current context has " + glGetString(GL_VERSION));
        }
        return new Renderer(plan);
    }

    /**
     * Draws the scene as it is now.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void draw(Matrix4fc view, Matrix4fc projection) {
        draw(this.view.set(view), this.projection.set(projection));
    }

    /**
     * Draws the scene as it is now.
     *
     * @param view world to eye, 16 numbers by columns
     * @param projection eye to clip, likewise
     */
    public void draw(float[] view, float[] projection) {
        draw(read("view", view, this.view), read("projection", projection, this.projection));
    }

    /**
     * Draws the scene as it is now, keeping the precision of an eye far from the origin.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void draw(Matrix4dc view, Matrix4dc projection) {
        if (closed) {
            throw new IllegalStateException("the renderer is closed");
        }
        host.read();
        rays.set(view, projection, host);
        if (host.width() == 0 || host.height() == 0) {
            return;
        }
        plan.update();
        host.takeOver();
        try {
            Program current = program();
            data.upload(plan.heap());
            current.use();
            rays.send(current, host);
            sceneUniforms.send(current, plan, rays.origin());
            shading.begin(current, plan, rays.origin());
            current.set("encodeSrgb", host.expectsEncodedColor() ? 1 : 0);
            glBindVertexArray(vertexArray);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        } finally {
            shading.end();
            host.restore();
        }
    }

    private static Matrix4d read(String name, float[] numbers, Matrix4d dest) {
        if (numbers.length != 16) {
            throw new IllegalArgumentException(name + " must have 16 numbers, but has " + numbers.length);
        }
        return dest.set(numbers);
    }

    private Program program() {
        if (program == null || codeVersion != plan.codeVersion() || variant != shading.variant(plan)) {
            Program next =
                    Program.link(file("fullscreen.vert"), shading.source(plan) + file("rays") + file("draw.frag"));
            if (program != null) {
                program.delete();
            }
            program = next;
            codeVersion = plan.codeVersion();
            variant = shading.variant(plan);
        }
        return program;
    }

    private static String file(String name) {
        return Sources.read(Renderer.class.getResourceAsStream(name + ".glsl"));
    }

    /** Deletes its GL objects. Closing twice does nothing. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            data.delete();
            shading.delete();
            glDeleteVertexArrays(vertexArray);
            if (program != null) {
                program.delete();
            }
        }
    }
}
