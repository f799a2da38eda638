package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.Recipe.Option;
import io.isomarch.gl.Recipe.Pass;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Lighting;
import org.jspecify.annotations.Nullable;

/**
 * The draw calls of a frame. Rays form a grid over the viewport, as fine as its pixels or coarser. Any passes that
 * prepare for them draw that grid offscreen; then the rays are marched, into the host's framebuffer or, if they are
 * coarse, into one of ours that is then upsampled.
 *
 * <p>Texture units: 1 the host's depth; 2 its shadow map; 3 the cones; 4 to 7 a shadow hook's textures or the
 * coarse picture; 8 to 11 materials; 12 to 15 an output hook's textures; 47 the scene's data.
 */
final class Passes {
    private static final int DEPTH_UNIT = 1;
    private static final int SHADOW_MAP_UNIT = 2;

    private static final int SHADOW_HOOK_UNIT = 4;
    private static final int COARSE_UNIT = 4;
    private static final int HOOK_UNIT = 12;

    /** From this weight of code on, pixels that show only planes get a shader of their own. */
    private static final int HEAVY = 8;

    private final RenderSettings settings;
    private final HostTarget target;
    private final HostState state;
    private final ViewRays rays;
    private final Coverage coverage;
    private final Plan plan;
    private final Shading shading;
    private final Programs programs;
    private final SceneData data;
    private final Recipe recipe = new Recipe();
    private final OffscreenBuffer depthLimits;
    private final Cones cones;
    private final OffscreenBuffer coarse;
    private final OffscreenBuffer coarseForHook;
    private final OffscreenBuffer tallies;
    private final int plainSampler = sampler(GL_NEAREST, GL_NONE);
    private final int shadowSampler = sampler(GL_LINEAR, GL_COMPARE_REF_TO_TEXTURE);
    /** What is drawn of the host's framebuffer, and of the grid. */
    private final PixelBox pixels = new PixelBox();

    private final PixelBox cells = new PixelBox();
    private final PixelBox busyCells = new PixelBox();
    /** The pixels that need more than the shader for planes. */
    private final PixelBox busy = new PixelBox();

    private final Influence influence = new Influence();
    private final Bands bands;
    private final AdditiveBlend blend;

    private boolean prepares;
    private boolean waits;
    private double scale;
    private int columns;
    private int rows;

    Passes(
            GlContext context,
            RenderSettings settings,
            HostTarget target,
            HostState state,
            ViewRays rays,
            Coverage coverage,
            Plan plan,
            Shading shading,
            Programs programs,
            SceneData data) {
        this.settings = settings;
        this.target = target;
        this.state = state;
        this.rays = rays;
        this.coverage = coverage;
        this.plan = plan;
        this.shading = shading;
        this.programs = programs;
        this.data = data;
        depthLimits = new OffscreenBuffer(context, state, target, DEPTH_UNIT, GL_R32F);
        bands = new Bands(target, coverage);
        blend = new AdditiveBlend(context);
        cones = new Cones(context, state, target);
        coarse = new OffscreenBuffer(context, state, target, COARSE_UNIT, GL_RGBA16F, GL_RGBA32F);
        coarseForHook = new OffscreenBuffer(
                context, state, target, COARSE_UNIT, GL_RGBA16F, GL_RGBA32F, GL_RGBA16F, GL_RGBA16F);
        tallies = new OffscreenBuffer(context, state, target, COARSE_UNIT, GL_RGBA32F);
    }

    private static int sampler(int filter, int compareMode) {
        int sampler = glGenSamplers();
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, compareMode);
        return sampler;
    }

    /**
     * @param preparing whether to draw even with no pixels, so that the driver finishes compiling
     * @param waiting whether only the scene's newest programs will do
     */
    void begin(PixelBox covered, boolean preparing, boolean waiting) {
        pixels.set(covered);
        busy.set(covered);
        cones.forget();
        prepares = preparing;
        waits = waiting;
    }

    void drawColor() {
        drawHalos();
        layGrid(settings.resolutionScale);
        limitByHostDepth();
        Hook hook = settings.hook;
        boolean planesApart = scale == 1 && setPlanesApart();
        marchCones(settings.viewDistance);
        if (scale == 1) {
            march(shaded(Pass.COLOR, hook).withHook(hook), null, hook);
            if (planesApart) {
                cones.forget();
                march(planesOnly(), null, hook);
            }
            return;
        }
        OffscreenBuffer buffer = hook == null ? coarse : coarseForHook;
        march(shaded(Pass.COARSE, hook), buffer, null);
        Program program = program(
                recipe.begin(Pass.UPSAMPLE).withHook(hook).with(Option.IN_PROXY_BOX, settings.proxyBox != null));
        if (program != null && drawIntoHost(program, hook, settings.viewDistance)) {
            buffer.offer(program, "coarseLight", 0);
            buffer.offer(program, "coarseGeometry", 1);
            if (hook != null) {
                buffer.offer(program, "coarseColor", 2);
                buffer.offer(program, "coarseEmission", 3);
            }
            program.set("coarseSize", columns, rows);
            program.set("coarseScale", columns / target.width(), rows / target.height());
            drawTriangle();
        }
    }

    /** First, so that the scene's own pixels, which hold their halos already, are drawn over them. */
    private void drawHalos() {
        // A hook that does not take the light has no colour to add it to.
        if (shading.glows(plan) && (settings.hook == null || settings.hook.readsLight())) {
            blend.begin(!prepares && encodesColor());
            try {
                march(marching(Pass.HALO), null, null);
            } finally {
                blend.end();
            }
        }
    }

    private boolean encodesColor() {
        return settings.colorEncoding == ColorEncoding.AUTOMATIC
                ? target.expectsEncodedColor()
                : settings.colorEncoding == ColorEncoding.SRGB;
    }

    void drawDepth() {
        layGrid(1);
        // Rays that start where those of drawColor do end at the same depth, as a host's depth pre-pass needs.
        marchCones(Double.POSITIVE_INFINITY);
        Hook hook = settings.depthHook;
        marching(Pass.DEPTH)
                .withHook(hook)
                .with(Option.FOR_HOOK, true)
                .with(Option.HAS_SLOPE_BIAS, settings.slopeBias != 0)
                .with(Option.NEEDS_LIGHT, hook != null && hook.readsLight());
        march(recipe, null, hook);
    }

    RayStatistics count(long pixelCount) {
        layGrid(settings.resolutionScale);
        limitByHostDepth();
        marchCones(settings.viewDistance);
        try {
            long[] sums = march(shaded(Pass.COUNT, settings.hook), tallies, null) ? tallies.sum(cells) : new long[4];
            long traced = pixels.isEmpty() ? 0 : (long) cells.width() * cells.height();
            return new RayStatistics(pixelCount, traced, sums[3], sums[0], sums[1], sums[2]);
        } finally {
            target.comeBack();
            tallies.delete();
        }
    }

    private void layGrid(double resolutionScale) {
        scale = resolutionScale;
        columns = Math.max(1, (int) Math.ceil(target.width() * scale));
        rows = Math.max(1, (int) Math.ceil(target.height() * scale));
        if (pixels.isEmpty()) {
            cells.set(pixels);
            return;
        }
        double across = columns / target.width();
        double up = rows / target.height();
        // Upsampling reads the cells round a pixel.
        int margin = scale == 1 ? 0 : 1;
        cells.set(0, 0, columns, rows)
                .cut(
                        (pixels.left - target.x()) * across - margin,
                        (pixels.bottom - target.y()) * up - margin,
                        (pixels.right - target.x()) * across + margin,
                        (pixels.top - target.y()) * up + margin);
    }

    private Recipe marching(Pass pass) {
        return recipe.begin(pass).with(Option.IN_PROXY_BOX, settings.proxyBox != null);
    }

    private Recipe shaded(Pass pass, @Nullable Hook hook) {
        boolean lit = hook == null || hook.readsLight();
        return marching(pass)
                .with(Option.STOPS_AT_HOST_DEPTH, settings.hostDepth != 0)
                .with(Option.FOR_HOOK, hook != null)
                .with(Option.NEEDS_LIGHT, lit)
                .with(Option.HAS_SHADOW_MAP, lit && settings.shadowMap != null)
                .withShadowHook(lit ? settings.shadowHook : null);
    }

    /** Makes a recipe's program current, or gives null if there is nothing to draw. It compiles in either case. */
    private @Nullable Program program(Recipe wanted) {
        Program program = programs.get(wanted, data.codeVersion(), waits);
        if (program == null || (pixels.isEmpty() && !prepares)) {
            return null;
        }
        program.use();
        return program;
    }

    private Recipe planesOnly() {
        return shaded(Pass.COLOR, settings.hook).withHook(settings.hook).with(Option.PLANES_ONLY, true);
    }

    /** Whether a second program is wanted depends on the scene's code alone, so that no other change compiles one. */
    private boolean setPlanesApart() {
        Lighting lighting = plan.scene().lighting();
        SceneUniforms scene = data.uniforms();
        if (!scene.hasPlaneKind()
                || scene.weight() < HEAVY
                || !Influence.isLocal(lighting)
                || shading.isDebugging()
                || settings.proxyBox != null
                || !programs.isReady(planesOnly(), data.codeVersion(), waits)) {
            return false;
        }
        double[] bounds = scene.box();
        if (bounds != null && scene.hasPlanes() && lighting.lights().isEmpty() && !prepares) {
            coverage.cut(busy, influence.around(bounds, scene, lighting, rays.origin()));
        }
        return true;
    }

    /** Cones pay only where the index leaves much open space. */
    private void marchCones(double viewDistance) {
        boolean pays = data.uniforms().isPorous() && !shading.isDebugging();
        Program program =
                pays && programs.isReady(recipe.begin(Pass.CONE), data.codeVersion(), waits) ? program(recipe) : null;
        if (program == null) {
            return;
        }
        busyCells.set(cells);
        if (scale == 1) {
            busyCells.cut(
                    busy.left - target.x(), busy.bottom - target.y(), busy.right - target.x(), busy.top - target.y());
        }
        rays.send(program, 0, 0, columns, rows, viewDistance);
        data.uniforms().send(program, rays.origin(), settings.maxSteps);
        cones.march(program, columns, rows, busyCells);
    }

    private void limitByHostDepth() {
        Program program = settings.hostDepth == 0 ? null : program(recipe.begin(Pass.FARTHEST));
        if (program == null) {
            return;
        }
        drawIntoGrid(depthLimits);
        bindHostTexture("hostDepth", DEPTH_UNIT, settings.hostDepth, plainSampler);
        program.set("hostDepth", DEPTH_UNIT);
        double across = target.width() / columns;
        double up = target.height() / rows;
        program.set("viewportCorner", target.x(), target.y());
        program.set("pixelsPerRay", across, up);
        program.set("reach", scale == 1 ? 0 : across, scale == 1 ? 0 : up);
        program.set("depthRange", target.depthRange(0), target.depthRange(1));
        program.set("depthGrowth", target.depthGrowth());
        drawTriangle();
    }

    private void bindHostTexture(String name, int unit, int texture, int sampler) {
        if (!glIsTexture(texture)) {
            throw new IllegalStateException(name + " is " + texture + ", which is no texture of this context");
        }
        state.bind(unit, GL_TEXTURE_2D, texture, sampler);
    }

    /** Marches into a buffer, or with none into the host's framebuffer. False if there was nothing to draw. */
    private boolean march(Recipe wanted, @Nullable OffscreenBuffer buffer, @Nullable Hook hook) {
        Program program = program(wanted);
        if (program == null) {
            return false;
        }
        // A light's view begins wherever the host put it, so a distance from there would lose casters.
        double viewDistance = wanted.pass() == Pass.DEPTH ? Double.POSITIVE_INFINITY : settings.viewDistance;
        if (buffer != null) {
            drawIntoGrid(buffer);
            rays.send(program, 0, 0, columns, rows, viewDistance);
        } else if (!drawIntoHost(program, hook, viewDistance)) {
            return false;
        }
        data.uniforms().send(program, rays.origin(), settings.maxSteps);
        program.set("depthBias", settings.constantBias / rays.unit(), settings.slopeBias);
        if (wanted.has(Option.STOPS_AT_HOST_DEPTH)) {
            depthLimits.offer(program, "hostDepth", 0);
        }
        cones.offer(program);
        sendHostShadows(program, wanted);
        try {
            shading.begin(program, plan, rays.origin(), rays.worldToScene());
            if (buffer != null || prepares) {
                drawTriangle();
            } else if (wanted.has(Option.PLANES_ONLY)) {
                bands.drawOutside(busy, pixels);
            } else {
                bands.drawInside(busy);
            }
        } finally {
            shading.end();
        }
        return true;
    }

    private void sendHostShadows(Program program, Recipe wanted) {
        ShadowMap map = settings.shadowMap;
        if (map != null && wanted.has(Option.HAS_SHADOW_MAP)) {
            bindHostTexture("the shadow map", SHADOW_MAP_UNIT, map.texture(), shadowSampler);
            program.set("shadowMap", SHADOW_MAP_UNIT);
            map.send(
                    program,
                    shadowSampler,
                    target,
                    rays,
                    plan.scene().lighting().sun().direction());
        }
        if (settings.shadowHook != null && wanted.has(Option.HAS_SHADOW_HOOK)) {
            settings.shadowHook.send(program, state, SHADOW_HOOK_UNIT);
        }
    }

    private void drawIntoGrid(OffscreenBuffer buffer) {
        buffer.drawInto(columns, rows);
        target.confineTo(cells);
    }

    /** False if the host has no framebuffer, as it need not when preparing. */
    private boolean drawIntoHost(Program program, @Nullable Hook hook, double viewDistance) {
        target.comeBack();
        if (prepares && !target.isComplete()) {
            return false;
        }
        target.confineTo(pixels);
        rays.send(program, target.x(), target.y(), target.width(), target.height(), viewDistance);
        if (hook != null) {
            state.writeOnly(program.hookOutputs());
            hook.send(program, state, HOOK_UNIT);
        } else if (recipe.pass() == Pass.DEPTH) {
            state.writeOnly(0);
        } else {
            state.writeOnly(1);
            program.set("encodesSrgb", encodesColor() ? 1 : 0);
            program.set("backdropDepth", target.backdropDepth());
        }
        return true;
    }

    private static void drawTriangle() {
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    long bytes() {
        return depthLimits.bytes() + cones.bytes() + coarse.bytes() + coarseForHook.bytes();
    }

    void delete() {
        depthLimits.delete();
        cones.delete();
        coarse.delete();
        coarseForHook.delete();
        glDeleteSamplers(plainSampler);
        glDeleteSamplers(shadowSampler);
    }
}
