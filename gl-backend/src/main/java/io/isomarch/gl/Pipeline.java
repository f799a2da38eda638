package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.plan.Plan;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** One call of a renderer from start to end: it borrows the host's state, finds the pixels, and runs the passes. */
final class Pipeline {
    /** What a call is for. */
    enum Job {
        DRAW,
        DRAW_DEPTH,
        MEASURE,
        /** Compiles and draws no pixel: many drivers leave much of the compiling until the first draw. */
        PREPARE,
        PREPARE_DEPTH
    }

    private final GlContext context;
    private final RenderSettings settings;
    private final Plan plan;
    private final Shading shading = new Shading();
    private final HostTarget target;
    private final HostState state;
    private final ViewRays rays;
    private final Coverage coverage;
    private final Programs programs;
    private final SceneData data;
    private final Passes passes;
    private final PixelBox pixels = new PixelBox();
    private RayStatistics measured = new RayStatistics(0, 0, 0, 0, 0, 0);

    Pipeline(GlContext context, RenderSettings settings, Plan plan, DataTexture texture) {
        this.context = context;
        this.settings = settings;
        this.plan = plan;
        target = new HostTarget(context);
        state = new HostState(context);
        rays = new ViewRays(target);
        coverage = new Coverage(target, rays);
        programs = new Programs(context, plan, shading);
        data = new SceneData(plan, programs, texture);
        passes = new Passes(context, settings, target, state, rays, coverage, plan, shading, programs, data);
    }

    Programs programs() {
        return programs;
    }

    Shading shading() {
        return shading;
    }

    /** Sets a box to the pixels that the host lets us draw. */
    PixelBox hostPixels(PixelBox dest) {
        target.read();
        return target.pixels(dest);
    }

    /** With a tile, only its pixels are drawn. */
    void run(Job job, Matrix4dc view, Matrix4dc projection, @Nullable PixelBox tile) {
        boolean prepares = job == Job.PREPARE || job == Job.PREPARE_DEPTH;
        hostPixels(pixels);
        if (job == Job.MEASURE) {
            measured = new RayStatistics(0, 0, 0, 0, 0, 0);
        }
        // Before the matrices are looked at: a minimised window gives a projection full of NaN.
        if (pixels.isEmpty() && !prepares) {
            return;
        }
        rays.set(view, projection, settings.proxyBox);
        if ((job == Job.DRAW || job == Job.DRAW_DEPTH) && !target.isComplete()) {
            throw new IllegalStateException("the framebuffer that is bound for drawing is incomplete or missing");
        }
        if (tile != null) {
            pixels.cut(tile);
        }
        state.takeOver(settings.restoresState);
        try {
            boolean waits = !settings.compilesInBackground || prepares || job == Job.MEASURE || tile != null;
            programs.poll();
            data.catchUp(state, rays.origin(), !waits);
            if (!data.isEmpty()) {
                perform(job, prepares, waits && (prepares || settings.compilesInBackground));
            }
        } finally {
            target.restore();
            state.restore();
            programs.trim();
        }
        data.reportRefusal();
        programs.reportFailure();
    }

    private void perform(Job job, boolean prepares, boolean waits) {
        long pixelCount = (long) pixels.width() * pixels.height();
        boolean depthOnly = job == Job.DRAW_DEPTH || job == Job.PREPARE_DEPTH;
        coverage.begin();
        if (prepares) {
            pixels.set(0, 0, 0, 0);
        } else {
            cutToScene(depthOnly);
        }
        passes.begin(pixels, prepares, waits);
        if (job == Job.MEASURE) {
            measured = passes.count(pixelCount);
        } else if (depthOnly) {
            passes.drawDepth();
        } else {
            passes.drawColor();
        }
    }

    private void cutToScene(boolean depthOnly) {
        ProxyBox proxy = settings.proxyBox;
        if (proxy != null) {
            coverage.cut(pixels, proxy.corners());
        }
        boolean drawsMisses = !depthOnly && proxy == null && shading.shadesMisses(plan);
        if (!drawsMisses && !data.uniforms().hasPlanes()) {
            double[] box = data.uniforms().box();
            if (box == null) {
                pixels.set(0, 0, 0, 0);
            } else {
                coverage.cut(pixels, box);
            }
        }
    }

    /** What the last {@link Job#MEASURE} found. */
    RayStatistics measured() {
        return measured;
    }

    Statistics statistics() {
        return new Statistics(data.bytes() + passes.bytes(), data.uploadedBytes(), programs.linked());
    }

    void delete() {
        passes.delete();
        programs.delete();
        data.delete();
        shading.delete();
        context.delete();
    }
}
