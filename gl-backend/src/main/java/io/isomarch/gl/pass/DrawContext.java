package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.data.LightBuffer;
import io.isomarch.gl.data.MaterialTextures;
import io.isomarch.gl.data.SceneData;
import io.isomarch.gl.data.ViewRays;
import io.isomarch.gl.host.Blending;
import io.isomarch.gl.host.GlContext;
import io.isomarch.gl.host.HostSamples;
import io.isomarch.gl.host.HostState;
import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.host.TextureUnits;
import io.isomarch.gl.program.DebugMode;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramCache;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.glsl.text.SceneShader;
import io.isomarch.plan.Plan;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the passes of a draw share. It owns all the GL objects of a renderer. Rays form a grid over the viewport, one to a pixel or fewer. An offscreen pass draws
 * one texel for each ray, and the others draw the host's pixels.
 */
public final class DrawContext {
    public final GlContext context = new GlContext();
    public final Plan plan;
    public final RenderSettings settings;
    public final ProgramCache programs;
    public final SceneData data;
    public final MaterialTextures textures = new MaterialTextures();
    final HostTarget target = new HostTarget(context);
    final HostState state = new HostState(context);
    final TextureUnits units = state.units();
    final ViewRays rays = new ViewRays(target);
    final ScreenBounds screenBounds = new ScreenBounds(target, rays);
    final ScissorBands bands = new ScissorBands(target, screenBounds);
    final Blending blend = new Blending();
    final HostSamples samples = new HostSamples(context);
    final LightBuffer lights = new LightBuffer(context);
    final HostShadowMaps shadowMaps = new HostShadowMaps(this);
    final PixelWindow window = new PixelWindow(this);
    final Marcher marcher = new Marcher(this);
    final GBuffer gBuffer = new GBuffer(this);
    final GroupDraws groups = new GroupDraws(this);
    final SkyPass sky = new SkyPass();
    /** The cones, and above them the sky's probes, which share a texture unit. */
    final OffscreenBuffer shortcuts = new OffscreenBuffer(GL_RGBA32F);

    final LonePath lone = new LonePath(this);
    final int nearestSampler = sampler(GL_NEAREST, GL_NONE);
    final int linearSampler = sampler(GL_LINEAR, GL_NONE);
    /** Every buffer that has been allocated, to be counted and deleted. */
    final Set<OffscreenBuffer> buffers = new HashSet<>();
    /** The host's pixels that the scene may cover. */
    final PixelRect pixels = new PixelRect();
    /** Those of them that may show more than unshadowed planes. */
    final PixelRect shapePixels = new PixelRect();
    /** The rays that serve {@link #pixels}. */
    final PixelRect gridRays = new PixelRect();

    /** Those that it writes. Where edges are smoothed, {@link #pixels} has their neighbours too. */
    final PixelRect written = new PixelRect();

    private final PixelRect probeTexels = new PixelRect();

    Job job = Job.COLOR;

    /** Whether edges get more rays, and whether each goes to samples of the host's. Otherwise they are blended. */
    boolean smooths;

    boolean isMultisampled;

    /** Whether the host's first draw buffer takes sRGB values that GL will not encode. */
    boolean encodesSrgb;

    /** Whether a depth pre-pass is drawn as a colour job, so that each pixel or sample gets the depth that it will have in that. */
    boolean isDepthOnly;

    boolean prepares;
    double scale;
    int columns;
    int rows;
    double viewDistance;
    /** Whether it draws a sun's shadow map, whose depths need not be the very ones of a colour pass. */
    boolean isCascade;
    /** The side of the tile of rays that one cone encloses. */
    int tileSize;

    /** Whether each group of kinds draws its own parts. Otherwise one program has all the kinds, and walks the index. */
    boolean splits;
    /** Whether the programs for a lone part draw, where they are ready. */
    boolean isLone;
    /** Whether the passes only start their programs, and draw nothing. */
    boolean rehearses;
    /** Whether a rehearsal has met a program that is still compiling. */
    boolean metPending;

    private boolean needsNewest;

    // What earlier passes of this draw have left for later ones.
    @Nullable
    OffscreenBuffer depthLimits;

    @Nullable
    OffscreenBuffer cones;

    @Nullable
    OffscreenBuffer picture;

    public DrawContext(Plan plan, RenderSettings settings, int maxTexels) {
        this.plan = plan;
        this.settings = settings;
        programs = new ProgramCache(context, plan);
        data = new SceneData(plan, programs, maxTexels);
    }

    /** The comparison may be {@code GL_NONE}. */
    static int sampler(int filter, int comparison) {
        int sampler = glGenSamplers();
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        if (comparison != GL_NONE) {
            glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
            glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, comparison);
        }
        return sampler;
    }

    /** Starts a draw of {@link #pixels}. If it needs the newest programs, it waits for any that are compiling. */
    void begin(Job job, boolean prepares, boolean needsNewest) {
        isDepthOnly = job == Job.DEPTH && (smooths || settings.scalesPrePass());
        this.job = isDepthOnly ? Job.COLOR : job;
        this.prepares = prepares;
        this.needsNewest = needsNewest;
        depthLimits = cones = picture = null;
        // A light's view begins wherever the host put it, so a distance from there would lose shadow casters.
        viewDistance = job == Job.DEPTH ? Double.POSITIVE_INFINITY : settings.viewDistance;
        scale = this.job == Job.DEPTH || job == Job.TRANSPARENT ? 1 : settings.resolutionScale;
        columns = Math.max(1, (int) Math.ceil(target.width() * scale));
        rows = Math.max(1, (int) Math.ceil(target.height() * scale));
        // A depth pre-pass has no bias, and its target has colour.
        isCascade = this.job == Job.DEPTH
                && settings.hook == null
                && settings.proxyCorners == null
                && (settings.constantBias != 0 || settings.slopeBias != 0 || prepares)
                && (prepares || rays.areParallel());
        tileSize = ConePass.TILE_SIZE * (isCascade ? Math.max(2, Math.max(columns, rows) / 1280) : 1);
        raysOf(shapePixels.set(pixels), gridRays);
    }

    /** Sets a rectangle to the rays that some pixels need. Upsampling needs one more on each side. */
    PixelRect raysOf(PixelRect some, PixelRect dest) {
        if (some.isEmpty()) {
            return dest.set(0, 0, 0, 0);
        }
        double across = columns / target.width();
        double up = rows / target.height();
        int margin = scale == 1 ? 0 : 1;
        return dest.set(0, 0, columns, rows)
                .intersect(
                        (some.left() - target.x()) * across - margin,
                        (some.bottom() - target.y()) * up - margin,
                        (some.right() - target.x()) * across + margin,
                        (some.top() - target.y()) * up + margin);
    }

    /** Sets a rectangle to the tiles that hold the rays of {@link #shapePixels}. */
    PixelRect shapeTiles(PixelRect dest) {
        double side = tileSize;
        raysOf(shapePixels, dest);
        return dest.set(dest.left() / side, dest.bottom() / side, dest.right() / side, dest.top() / side);
    }

    boolean isDebugging() {
        return settings.debug.mode() != DebugMode.NONE;
    }

    boolean glows() {
        return !isDebugging() && SceneShader.glows(plan.scene().lighting());
    }

    /** Whether a pixel whose ray meets nothing may be drawn all the same. */
    boolean shadesMisses() {
        return isDebugging()
                ? settings.debug.mode() == DebugMode.STEPS || settings.debug.mode() == DebugMode.SLICE
                : plan.scene().lighting().sky().isVisible() || glows();
    }

    /** For a pass that the picture can do without, and that is skipped while it compiles in the background. */
    boolean isReady(ProgramKey key) {
        return programs.isReady(key, data.codeVersion(), needsNewest);
    }

    /** Whether this draw may do without a program that is still compiling. */
    boolean mayLag() {
        return settings.compilesInBackground && !needsNewest;
    }

    /** Starts a program if need be, and tells whether it is still compiling. Only if the draw {@link #mayLag}. */
    boolean isPending(ProgramKey key) {
        return programs.isPending(key, data.codeVersion());
    }

    /** Whether the passes issue their draw calls. They compile their programs in either case. */
    boolean draws() {
        return !rehearses && (prepares || !pixels.isEmpty());
    }

    /** Whether the renderer's own shading is wanted. */
    boolean isLit() {
        return settings.hook == null ? !isDepthOnly : settings.hook.readsLight();
    }

    /** Makes a key's program current, or gives null if there is nothing to draw. It compiles in either case. */
    @Nullable
    Program use(ProgramKey key) {
        if (rehearses) {
            metPending |= key.shader().marches() && isPending(key);
            return null;
        }
        Program program = programs.get(key, data.codeVersion(), needsNewest);
        Program twin = lone.twinOf(key);
        if (program == null || !draws()) {
            return null;
        }
        if (isLone && twin != null) {
            program = twin;
            twin.use();
            lone.send(twin);
        } else {
            program.use();
        }
        units.freeAll();
        return program;
    }

    /** Aims the next draw call at a buffer, with one texel for each ray. */
    void targetGrid(OffscreenBuffer buffer) {
        buffer.bind(this, columns, rows);
        target.scissorTo(gridRays);
    }

    /** The first row of {@link #shortcuts} above the cones. */
    int probeRow() {
        return rows / ConePass.TILE_SIZE + 1;
    }

    /** Aims the next draw call at the probes' place in {@link #shortcuts}. It makes room for the cones too, since growing later would lose the probes. */
    void targetProbes(int across, int up) {
        shortcuts.bind(this, Math.max(across, columns / ConePass.TILE_SIZE + 1), probeRow() + up);
        target.scissorTo(probeTexels.set(0, probeRow(), prepares ? 0 : across, probeRow() + up));
    }

    /** Aims the next draw call at the host's framebuffer. False if there is none, which is allowed while preparing. */
    boolean targetHost(Program program, @Nullable HookBinding hook) {
        target.bindHost();
        if (prepares && !target.isComplete()) {
            return false;
        }
        target.scissorTo(written);
        rays.send(program, target.x(), target.y(), target.width(), target.height(), viewDistance);
        if (hook != null) {
            state.maskDrawBuffers(program.hookOutputs());
            hook.send(program, units);
            settings.motion.send(program);
        } else if (job == Job.DEPTH || isDepthOnly) {
            state.maskDrawBuffers(0);
        } else {
            state.maskDrawBuffers(1);
            program.set("encodesSrgb", encodesSrgb ? 1 : 0);
            program.set("skyDepth", target.skyDepth());
        }
        return true;
    }

    /** Binds a 2D texture of the host's for a sampler uniform. The description is for the error message. */
    void bindHostTexture(Program program, String uniform, String description, int texture, int sampler) {
        requireTexture(description, texture);
        program.set(uniform, units.bindNext(texture, sampler));
    }

    static void requireTexture(String description, int texture) {
        if (!glIsTexture(texture)) {
            throw new IllegalStateException(description + " is " + texture + ", which is no texture of this context");
        }
    }

    /** Runs the current program over the scissor box. */
    static void drawTriangle() {
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    /** What it holds on the GPU. */
    public long bytes() {
        return data.bytes() + buffers.stream().mapToLong(OffscreenBuffer::bytes).sum();
    }

    public void delete() {
        buffers.forEach(OffscreenBuffer::delete);
        marcher.delete();
        glDeleteSamplers(new int[] {nearestSampler, linearSampler});
        shadowMaps.delete();
        lights.delete();
        programs.delete();
        data.delete();
        textures.delete();
        context.delete();
    }
}
