package io.isomarch.gl.pass;

import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.plan.kind.KindSet;
import java.util.EnumMap;
import java.util.Map;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** One call of a renderer from start to end: it borrows the host's state, finds the pixels, and runs the passes. */
public final class Pipeline {
    private final GatherPass shadows = new ShadowPass();
    private final GatherPass occlusion = new OcclusionPass();
    private final CountPass count = new CountPass(shadows, occlusion);
    private final TransparentPass transparent = new TransparentPass();
    /** In the order in which they run. */
    private final Pass[] passes;

    private final boolean[] runs;
    private final DrawContext draw;
    /** Whether each job split its last draw. */
    private final Map<Job, Boolean> splitBefore = new EnumMap<>(Job.class);
    /** For each job, the count of links when it last ran both the general programs and their twins. */
    private final int[] warmedAt = new int[Job.values().length];

    private Job lastJob = Job.COLOR;
    private boolean followsColor;

    public Pipeline(DrawContext draw) {
        this.draw = draw;
        passes = new Pass[] {
            new HaloPass(),
            new HostDepthPass(),
            draw.sky,
            new ConePass(),
            new VisibilityPass(),
            shadows,
            occlusion,
            new ColorPass(),
            new PlanesPass(),
            new UpsamplePass(),
            new EdgePass(),
            transparent,
            new PlaneDepthPass(),
            new DepthPass(),
            new GroupDepthPass(),
            count
        };
        runs = new boolean[passes.length];
    }

    /** Sets a rectangle to the pixels that the host lets us draw. */
    public PixelRect hostPixels(PixelRect dest) {
        draw.target.read();
        return draw.target.pixels(dest);
    }

    /**
     * Runs a job.
     *
     * @param prepares whether to issue every draw call over no pixels, since many drivers compile at the first one
     * @param tile the only pixels to draw, or null for all
     */
    public void run(Job job, boolean prepares, Matrix4dc view, Matrix4dc projection, @Nullable PixelRect tile) {
        RenderSettings settings = draw.settings;
        PixelRect pixels = hostPixels(draw.pixels);
        count.reset((long) Math.max(0, pixels.width()) * Math.max(0, pixels.height()));
        // Before the matrices are checked: a minimised window gives a projection full of NaN.
        if (pixels.isEmpty() && !prepares) {
            return;
        }
        draw.rays.set(view, projection, settings.model, settings.proxyCorners);
        boolean isComplete = job != Job.MEASURE && draw.target.isComplete();
        if (job != Job.MEASURE && !prepares && !isComplete) {
            throw new IllegalStateException("the framebuffer that is bound for drawing is incomplete or missing");
        }
        if (tile != null) {
            pixels.intersect(tile);
        }
        chooseSmoothing(job, isComplete);
        Boolean encodes = settings.encodesSrgb;
        draw.encodesSrgb =
                encodes != null ? encodes : isComplete && job != Job.DEPTH && draw.target.expectsEncodedColor();
        if (job == Job.COLOR) {
            settings.motion.begin(draw.rays, draw.target);
        }
        boolean needsNewest = prepares || (settings.compilesInBackground && (job == Job.MEASURE || tile != null));
        draw.state.begin(settings.restoresState);
        try {
            draw.programs.begin(settings.debug.mode());
            if (job != Job.TRANSPARENT || !followsColor) {
                draw.data.restartCount();
            }
            followsColor = job == Job.COLOR;
            draw.data.sync(draw.units, draw.rays.origin(), settings.compilesInBackground && !needsNewest);
            if (!draw.data.isEmpty() && (job != Job.TRANSPARENT || transparent.isNeeded(draw))) {
                cullToScene(job, prepares);
                draw.written.set(pixels);
                if (draw.smooths) {
                    HostTarget target = draw.target;
                    pixels.grow()
                            .intersect(
                                    target.x(), target.y(), target.x() + target.width(), target.y() + target.height());
                }
                draw.begin(job, prepares, choosePath(job, needsNewest));
                runPasses();
                warmOtherPath(job);
            }
        } finally {
            draw.lights.restore();
            draw.target.restore();
            draw.state.restore();
            draw.programs.trim();
        }
        draw.data.reportRejection();
        draw.programs.reportFailure();
    }

    /** A pre-pass must know the edges that the colour pass will find. A shadow map has no use for them. */
    private void chooseSmoothing(Job job, boolean isComplete) {
        RenderSettings settings = draw.settings;
        draw.isMultisampled = draw.samples.read(isComplete);
        draw.smooths = !draw.isDebugging()
                && (settings.resolutionScale == 1 || job == Job.TRANSPARENT)
                && job != Job.MEASURE
                && (job != Job.DEPTH || settings.isPrePass())
                && (draw.isMultisampled || settings.antialiasing);
    }

    private void cullToScene(Job job, boolean prepares) {
        double[] proxy = draw.settings.proxyCorners;
        SceneUniforms scene = draw.data.uniforms();
        double[] bounds = job == Job.TRANSPARENT ? scene.transparentBounds() : scene.bounds();
        boolean drawsMisses = job != Job.DEPTH && proxy == null && draw.shadesMisses();
        boolean isBounded = job == Job.TRANSPARENT || (!drawsMisses && scene.planeCount() == 0);
        draw.screenBounds.reset();
        if (prepares || (isBounded && bounds == null)) {
            draw.pixels.set(0, 0, 0, 0);
            return;
        }
        if (proxy != null) {
            draw.screenBounds.clip(draw.pixels, proxy);
        }
        if (isBounded && bounds != null) {
            draw.screenBounds.clip(draw.pixels, bounds);
        }
    }

    /**
     * Decides whether the draw is split among the groups of kinds, or is a lone part's. While the programs for a change of path compile in the
     * background, the old path goes on.
     *
     * @return whether the draw must wait for the newest programs
     */
    private boolean choosePath(Job job, boolean needsNewest) {
        // A colour pass must find the very depths of the pre-pass before it, so it does not change paths by itself.
        boolean followsDepth = job == Job.COLOR && lastJob == Job.DEPTH;
        boolean mayLag = draw.settings.compilesInBackground && !needsNewest;
        draw.isLone = draw.lone.update() && (!mayLag || (followsDepth ? draw.isLone : !draw.programs.isCompiling()));
        lastJob = job;

        boolean canSplit = draw.data.uniforms().groups().count() > 0
                && !draw.isDebugging()
                && job != Job.TRANSPARENT
                && !(job == Job.DEPTH && draw.settings.hook != null && draw.isLit());
        boolean wanted = canSplit && draw.data.uniforms().groups().pay() && !draw.plan.needsAllKinds();
        boolean changes = splitBefore.getOrDefault(job, wanted) != wanted;
        boolean mayStay =
                changes && mayLag && (wanted ? draw.data.uniforms().weight() <= KindSet.MAX_WEIGHT : canSplit);
        draw.splits = wanted;
        if (mayStay && isStillCompiling(job)) {
            draw.splits = !wanted;
        }
        splitBefore.put(job, draw.splits);
        // After a change of path, wait for the newest programs: the cached ones may lack kinds that were added since.
        return needsNewest || (changes && !mayStay);
    }

    /** Many drivers compile a program at its first draw, so the path that stands by draws once too, over no pixels. */
    @SuppressWarnings("EnumOrdinal")
    private void warmOtherPath(Job job) {
        boolean isWarm = warmedAt[job.ordinal()] == draw.programs.linked() && !draw.prepares;
        if (isWarm || job == Job.MEASURE || !draw.lone.hasTwins()) {
            return;
        }
        draw.written.set(draw.pixels.set(0, 0, 0, 0));
        draw.begin(job, draw.prepares, !draw.mayLag());
        draw.prepares = true;
        draw.isLone = !draw.isLone;
        try {
            runPasses();
        } finally {
            draw.isLone = !draw.isLone;
        }
        warmedAt[job.ordinal()] = draw.programs.linked();
    }

    private boolean isStillCompiling(Job job) {
        draw.begin(job, false, false);
        draw.metPending = false;
        draw.rehearses = true;
        try {
            runPasses();
        } finally {
            draw.rehearses = false;
        }
        return draw.metPending;
    }

    private void runPasses() {
        for (int i = 0; i < passes.length; i++) {
            runs[i] = passes[i].setUp(draw);
        }
        if (draw.splits) {
            draw.groups.choose(passes, runs);
        }
        for (int i = 0; i < passes.length; i++) {
            if (runs[i]) {
                passes[i].execute(draw);
            }
        }
    }

    /** What the last {@link Job#MEASURE} counted: pixels, rays, hits, steps, evaluations, and rays out of steps. */
    public long[] counts() {
        return count.counts();
    }

    public boolean tookLonePath() {
        return draw.isLone;
    }
}
