package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.glFinish;

import io.isomarch.expr.graph.Checks;
import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.host.Matrices;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.pass.DrawContext;
import io.isomarch.gl.pass.Job;
import io.isomarch.gl.pass.Pipeline;
import io.isomarch.gl.program.LinkException;
import io.isomarch.shape.Shape;
import java.util.function.DoubleConsumer;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/** Turns a renderer's calls into runs of the pipeline, ends its frames, and refuses a call that comes at a wrong time. */
final class DrawRunner {
    final Pipeline pipeline;
    /** Whether {@link #prepare} also compiles for {@code drawDepth}. */
    boolean drawsDepth;

    private final DrawContext draw;
    private final Matrix4d view = new Matrix4d();
    private final Matrix4d projection = new Matrix4d();
    private boolean hostEndsFrames;
    private boolean drawing;
    private boolean closed;

    DrawRunner(DrawContext draw) {
        this.draw = draw;
        pipeline = new Pipeline(draw);
    }

    DrawRunner from(Matrix4fc view, Matrix4fc projection) {
        Matrices.copy("view", view, this.view);
        Matrices.copy("projection", projection, this.projection);
        return this;
    }

    DrawRunner from(Matrix4dc view, Matrix4dc projection) {
        Matrices.copy("view", view, this.view);
        Matrices.copy("projection", projection, this.projection);
        return this;
    }

    DrawRunner from(float[] view, float[] projection) {
        Matrices.copy("view", view, this.view);
        Matrices.copy("projection", projection, this.projection);
        return this;
    }

    void run(Job job) {
        run(job, false, null);
        if (job == Job.COLOR) {
            endDraw();
        }
    }

    void drawInTiles(Matrix4dc givenView, Matrix4dc givenProjection, int tileSize, DoubleConsumer progress) {
        // Copies, since the callback may change the host's matrices, or draw with others.
        Matrix4d fixedView = Matrices.copy("view", givenView, new Matrix4d());
        Matrix4d fixedProjection = Matrices.copy("projection", givenProjection, new Matrix4d());
        requireUsable();
        PixelRect all = pipeline.hostPixels(new PixelRect());
        PixelRect tile = new PixelRect();
        double done = 0;
        for (int y = all.bottom(); y < all.top(); y += tileSize) {
            for (int x = all.left(); x < all.right(); x += tileSize) {
                tile.set(x, y, x + tileSize, y + tileSize).intersect(all);
                from(fixedView, fixedProjection).run(Job.COLOR, false, tile);
                glFinish();
                done += (double) tile.width() * tile.height();
                progress.accept(done / ((double) all.width() * all.height()));
            }
        }
        endDraw();
    }

    RayStatistics measure() {
        run(Job.MEASURE);
        long[] counts = pipeline.counts();
        return new RayStatistics(counts[0], counts[1], counts[2], counts[3], counts[4], counts[5]);
    }

    void prepare(Shape[] later) {
        requireUsable();
        draw.plan.prepare(Checks.given("later", later));
        view.identity();
        projection.identity();
        // Twice: a driver may specialise a shader on the bound textures, and the first round changes those.
        for (int round = 0; round < 2; round++) {
            run(Job.COLOR, true, null);
            run(Job.TRANSPARENT, true, null);
            if (drawsDepth) {
                run(Job.DEPTH, true, null);
            }
        }
    }

    private void run(Job job, boolean prepares, @Nullable PixelRect tile) {
        requireUsable();
        drawsDepth |= job == Job.DEPTH;
        draw.settings.selectFor(job);
        if (draw.settings.readsObjects()) {
            draw.plan.keepObjectHeaders();
        }
        drawing = true;
        try {
            pipeline.run(job, prepares, view, projection, tile);
        } catch (LinkException e) {
            throw new ShaderException(e);
        } finally {
            drawing = false;
        }
    }

    void endHostsFrame() {
        requireUsable();
        hostEndsFrames = true;
        endFrame();
    }

    private void endDraw() {
        draw.settings.motion.endDraw();
        if (!hostEndsFrames) {
            endFrame();
        }
    }

    private void endFrame() {
        draw.settings.motion.endFrame();
        draw.plan.endFrame();
    }

    /** The hook's binding, once its GLSL has linked. */
    @Nullable
    HookBinding link(@Nullable Hook hook, boolean forShadows) {
        if (hook == null) {
            return null;
        }
        requireUsable();
        try {
            draw.programs.validateHook(hook.binding().glsl(), forShadows);
        } catch (LinkException e) {
            throw new ShaderException(e);
        }
        return hook.binding();
    }

    void requireUsable() {
        if (closed) {
            throw new IllegalStateException("the renderer is closed");
        }
        draw.context.requireCurrent();
        if (drawing) {
            throw new IllegalStateException("the renderer was called from inside its own draw");
        }
    }

    void close() {
        if (!closed) {
            requireUsable();
            closed = true;
            draw.delete();
        }
    }
}
