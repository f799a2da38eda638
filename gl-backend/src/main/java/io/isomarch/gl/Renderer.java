package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Checks;
import io.isomarch.gl.pass.DrawContext;
import io.isomarch.gl.pass.Job;
import io.isomarch.gl.pass.RenderSettings;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.function.DoubleConsumer;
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
 * <p>Any invertible projection will do. The depth function, depth range, depth clamp, clip control, scissor box and
 * stencil test are obeyed as a mesh would obey them; {@code GL_GREATER} and {@code GL_GEQUAL} mean reversed depth.
 *
 * <p>It needs OpenGL 3.3, and belongs to the context that made it. A frame makes no garbage, and compiles a shader only
 * when the scene has gained a new kind of shape or a feature is first used. A draw costs what the scene covers on
 * screen. If a new shader fails, the draw uses the last good one and then throws a {@link ShaderException}, once. While
 * the scene is too large for the driver, each draw shows its last good state and then throws an
 * {@link IllegalStateException} that names the limit.
 */
public final class Renderer implements AutoCloseable {
    /** With more steps a driver may end the shader's loops, or the frame, by itself. */
    private static final int MAX_STEP_CAP = 8192;

    /** From this weight of code on, groups of kinds have programs of their own. Below it, one program is faster. */
    private static final int WEIGHT_TO_SPLIT = 400;

    private static final double MIN_RESOLUTION_SCALE = 1.0 / 16;

    private final RenderSettings settings = new RenderSettings();
    private final LampMaps lampMaps = new LampMaps(settings);
    private final DrawContext draw;
    private final DrawRunner runner;

    // For the getters. The passes cannot see these types, and read the settings.
    private ColorEncoding colorEncoding = ColorEncoding.AUTOMATIC;
    private DepthUse depthUse = DepthUse.AUTOMATIC;
    private DebugView debugView = DebugView.NONE;
    private @Nullable ProxyBox proxyBox;
    private @Nullable ShadowMap shadowMap;
    private @Nullable Hook hook;
    private @Nullable Hook depthHook;
    private @Nullable Hook shadowHook;
    private @Nullable Path programCache;

    /** The limit on the scene's data is a parameter so that tests can reach it. */
    Renderer(Scene scene, int maxTexels) {
        this(scene, maxTexels, WEIGHT_TO_SPLIT);
    }

    Renderer(Scene scene, int maxTexels, int weightToSplit) {
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.groupFrom(weightToSplit);
        draw = new DrawContext(plan, settings, maxTexels);
        runner = new DrawRunner(draw);
    }

    /** With {@link #tookLonePath}, lets tests compare the programs for a lone part with the general ones. */
    void allowLonePath(boolean on) {
        settings.allowsLonePath = on;
    }

    boolean tookLonePath() {
        return runner.pipeline.tookLonePath();
    }

    /**
     * {@return a renderer that follows the scene, in the current context}
     *
     * @param scene the scene
     * @throws IllegalStateException if no context is current, or it is older than OpenGL 3.3
     */
    public static Renderer create(Scene scene) {
        return new Renderer(scene, Integer.MAX_VALUE);
    }

    /**
     * Draws what is opaque in the scene.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void draw(Matrix4fc view, Matrix4fc projection) {
        runner.from(view, projection).run(Job.COLOR);
    }

    /**
     * Draws what is opaque in the scene, keeping the precision of an eye far from the origin.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void draw(Matrix4dc view, Matrix4dc projection) {
        runner.from(view, projection).run(Job.COLOR);
    }

    /**
     * Draws what is opaque in the scene.
     *
     * @param view world to eye, 16 numbers by columns
     * @param projection eye to clip, likewise
     */
    public void draw(float[] view, float[] projection) {
        runner.from(view, projection).run(Job.COLOR);
    }

    /**
     * Blends what is transparent over the first draw buffer. Call it after {@code draw} and the host's opaque meshes. It tests depth
     * and writes none, is always at full resolution, and uses the renderer's own shading whatever the {@link #hook}.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void drawTransparent(Matrix4fc view, Matrix4fc projection) {
        runner.from(view, projection).run(Job.TRANSPARENT);
    }

    /**
     * Blends what is transparent over the picture, keeping the precision of an eye far from the origin.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void drawTransparent(Matrix4dc view, Matrix4dc projection) {
        runner.from(view, projection).run(Job.TRANSPARENT);
    }

    /**
     * Blends what is transparent over the picture.
     *
     * @param view world to eye, 16 numbers by columns
     * @param projection eye to clip, likewise
     */
    public void drawTransparent(float[] view, float[] projection) {
        runner.from(view, projection).run(Job.TRANSPARENT);
    }

    /**
     * Writes the scene's depth and no colour, as for a shadow map. It ignores {@link #viewDistance} and
     * {@link #hostDepth}. Whether it has the objects that cast no shadows is up to {@link #depthUse}, and it is at full
     * resolution unless that is {@link DepthUse#PRE_PASS}.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void drawDepth(Matrix4fc view, Matrix4fc projection) {
        runner.from(view, projection).run(Job.DEPTH);
    }

    /**
     * Writes the scene's depth and no colour, keeping the precision of an eye far from the origin.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public void drawDepth(Matrix4dc view, Matrix4dc projection) {
        runner.from(view, projection).run(Job.DEPTH);
    }

    /**
     * Writes the scene's depth and no colour.
     *
     * @param view world to eye, 16 numbers by columns
     * @param projection eye to clip, likewise
     */
    public void drawDepth(float[] view, float[] projection) {
        runner.from(view, projection).run(Job.DEPTH);
    }

    /**
     * Draws what {@code draw} would, a tile at a time, and waits for each. So a large still never holds the GPU
     * long enough for the system to reset it.
     *
     * @param view world to eye
     * @param projection eye to clip
     * @param tileSize a tile's side in pixels
     * @param progress given the fraction that is done after each tile, with the host's state in place; it may throw to
     *     cancel
     */
    public void drawInTiles(Matrix4dc view, Matrix4dc projection, int tileSize, DoubleConsumer progress) {
        Checks.count("tileSize", tileSize, 1, 1 << 20);
        Checks.given("progress", progress);
        runner.drawInTiles(view, projection, tileSize, progress);
    }

    /**
     * {@return the work that {@code draw} would do in the current viewport} It draws nothing, waits for the GPU
     * and has a shader of its own, so it is for tuning and tests.
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public RayStatistics measure(Matrix4fc view, Matrix4fc projection) {
        return runner.from(view, projection).measure();
    }

    /**
     * {@return the work that {@code draw} would do, for an eye far from the origin}
     *
     * @param view world to eye
     * @param projection eye to clip
     */
    public RayStatistics measure(Matrix4dc view, Matrix4dc projection) {
        return runner.from(view, projection).measure();
    }

    /**
     * {@return the work that {@code draw} would do}
     *
     * @param view world to eye, 16 numbers by columns
     * @param projection eye to clip, likewise
     */
    public RayStatistics measure(float[] view, float[] projection) {
        return runner.from(view, projection).measure();
    }

    /** {@return what it holds on the GPU, and what it has sent and linked} */
    public Statistics statistics() {
        return new Statistics(draw.bytes(), draw.data.uploadedBytes(), draw.programs.linked());
    }

    /**
     * Compiles now, as on a loading screen, what {@code draw} and {@code drawTransparent} need with the present settings; and what {@code
     * drawDepth} needs, once that has been called or given a bias or hook. Bind the framebuffer that will be drawn
     * into, since drivers compile for its formats, and a multisampled one has programs of its own.
     *
     * <p>A shape that it was shown compiles nothing later, in any pose: neither as an object nor as the brush of an
     * edit. If it is a chain of booleans, neither does a longer or shorter chain of those operands and blends, so show
     * it the ground with one dig. What earlier calls were shown stays prepared.
     *
     * @param later shapes of the kinds that will come later
     * @throws IllegalStateException if they need more code in one shader than it can hold; none of them is then prepared
     */
    public void prepare(Shape... later) {
        runner.prepare(later);
    }

    /**
     * Chooses whether a new kind of shape stalls the draw that meets it, as by default, or is compiled by the
     * driver's own threads while the last good shader draws. Meanwhile a new object of that kind is not shown, and
     * the rest are. If an object that was given another shape needs it, the whole scene keeps its last look
     * instead.
     *
     * @param on true for the background
     * @return this renderer
     */
    public Renderer compileInBackground(boolean on) {
        settings.compilesInBackground = on;
        draw.programs.compileInBackground(on, null);
        return this;
    }

    /**
     * Compiles in the background on a thread of the host's, for drivers that have none of their own.
     *
     * @param sharedContext runs tasks on a thread whose current context shares objects with the renderer's. Keep that
     *     context until the game's own is destroyed, since Mesa can crash in a later draw otherwise.
     * @return this renderer
     */
    public Renderer compileInBackground(Executor sharedContext) {
        draw.programs.compileInBackground(true, Checks.given("sharedContext", sharedContext));
        settings.compilesInBackground = true;
        return this;
    }

    /** {@return whether new shaders are compiled in the background} */
    public boolean compilesInBackground() {
        return settings.compilesInBackground;
    }

    /** {@return whether, at the last draw, a shader was still compiling in the background} */
    public boolean isCompiling() {
        return draw.programs.isCompiling();
    }

    /**
     * Keeps compiled shaders in a folder, so that a later start compiles nothing that this one did. Call it before
     * drawing or setting a hook. If the driver gives out no program binaries, or the folder cannot be used, shaders are
     * compiled as usual.
     *
     * @param folder made when first needed, and kept under 128 MiB; renderers and processes may share it. Null for
     *     none, as by default
     * @return this renderer
     */
    public Renderer programCache(@Nullable Path folder) {
        runner.requireUsable();
        draw.programs.keepBinariesIn(folder);
        programCache = folder;
        return this;
    }

    /** {@return the folder that keeps compiled shaders, or null} */
    public @Nullable Path programCache() {
        return programCache;
    }

    /**
     * Caps the steps that a ray takes through one shape; fractals get a multiple. {@link #measure} tells how many
     * rays reach it.
     *
     * @param steps from 1 to 8192; 512 by default
     * @return this renderer
     */
    public Renderer maxSteps(int steps) {
        settings.maxSteps = Checks.count("steps", steps, 1, MAX_STEP_CAP);
        return this;
    }

    /** {@return the cap on a ray's steps through one shape} */
    public int maxSteps() {
        return settings.maxSteps;
    }

    /**
     * Ends rays before the far plane.
     *
     * @param distance from the eye, or for parallel rays from the near plane; infinite by default
     * @return this renderer
     */
    public Renderer viewDistance(double distance) {
        if (!(distance > 0)) {
            throw new IllegalArgumentException("distance must be positive, but is " + distance);
        }
        settings.viewDistance = distance;
        return this;
    }

    /** {@return the distance at which rays end, which may be infinite} */
    public double viewDistance() {
        return settings.viewDistance;
    }

    /**
     * Traces fewer rays than there are pixels, and fills in the rest with regard to depth, so that outlines stay
     * sharp and the host's meshes still cut through at full resolution. It may change every frame.
     *
     * @param scale rays per pixel along each side, from 1/16 to the default of 1
     * @return this renderer
     */
    public Renderer resolutionScale(double scale) {
        settings.resolutionScale = Checks.within("scale", scale, MIN_RESOLUTION_SCALE, 1);
        return this;
    }

    /** {@return the rays per pixel along each side} */
    public double resolutionScale() {
        return settings.resolutionScale;
    }

    /**
     * Stops rays at the host's geometry, which saves the work behind it. The picture stays the same.
     *
     * @param depthTexture a {@code GL_TEXTURE_2D} of the framebuffer's depth, which may be its attachment; or 0
     *     for none
     * @return this renderer
     */
    public Renderer hostDepth(int depthTexture) {
        settings.givenHostDepth = Checks.count("depthTexture", depthTexture, 0, Integer.MAX_VALUE);
        return this;
    }

    /** {@return the texture of the host's depth, or 0} */
    public int hostDepth() {
        return settings.givenHostDepth;
    }

    /**
     * Lets glass show the host's meshes, refracted. With {@link #hostDepth} too, they appear at the right place, and those in front of the glass do not.
     *
     * @param colorTexture a {@code GL_TEXTURE_2D} with a copy of the first draw buffer, made just before {@code drawTransparent}; or 0 for none
     * @return this renderer
     */
    public Renderer hostColor(int colorTexture) {
        settings.hostColor = Checks.count("colorTexture", colorTexture, 0, Integer.MAX_VALUE);
        return this;
    }

    /** {@return the copy of the host's picture, or 0} */
    public int hostColor() {
        return settings.hostColor;
    }

    /**
     * Smooths edges in a framebuffer that is not multisampled, with four more rays in each pixel that has one. In one that is, edges
     * always use its samples, as a mesh's do. Neither applies at a {@link #resolutionScale} under 1.
     *
     * @param on at first false
     * @return this renderer
     */
    public Renderer antialiasing(boolean on) {
        settings.antialiasing = on;
        return this;
    }

    /** {@return whether edges are smoothed where the framebuffer is not multisampled} */
    public boolean antialiasing() {
        return settings.antialiasing;
    }

    /**
     * Says how far the host's projection shifts the picture for its temporal filter, so that a hook's {@code motion} leaves that out.
     * The grain of rough reflections then changes from frame to frame too.
     *
     * @param x pixels to the right; at first 0
     * @param y pixels towards greater {@code gl_FragCoord.y}
     * @return this renderer
     */
    public Renderer jitter(double x, double y) {
        settings.motion.jitter(Checks.finite("x", x), Checks.finite("y", y));
        return this;
    }

    /** {@return the jitter to the right, in pixels} */
    public double jitterX() {
        return settings.motion.jitter(0);
    }

    /** {@return the jitter upwards, in pixels} */
    public double jitterY() {
        return settings.motion.jitter(1);
    }

    /**
     * Ends a frame, from which a hook's {@code motion} is then measured. Until this is first called, each {@code draw} is a frame. A
     * host that draws several views calls it after the last, and draws them in the same order each time.
     */
    public void endFrame() {
        runner.endHostsFrame();
    }

    /**
     * Pushes what {@code drawDepth} writes away from the eye, as {@code glPolygonOffset} does for meshes. Both are
     * 0 by default.
     *
     * @param distance a length in the world
     * @param slope a number of pixels, times the tangent of the surface's tilt
     * @return this renderer
     */
    public Renderer depthBias(double distance, double slope) {
        Checks.finite("distance", distance);
        settings.slopeBias = Checks.finite("slope", slope);
        settings.constantBias = distance;
        runner.drawsDepth = true;
        return this;
    }

    /** {@return the constant part of the depth bias, as a length in the world} */
    public double depthBiasDistance() {
        return settings.constantBias;
    }

    /** {@return the slope-scaled part of the depth bias, in pixels} */
    public double depthBiasSlope() {
        return settings.slopeBias;
    }

    /**
     * Says whether {@code drawDepth} draws a shadow map, which lacks the objects that cast no shadows, or a pre-pass,
     * which has them. Changing it compiles nothing.
     *
     * @param use {@link DepthUse#AUTOMATIC} by default
     * @return this renderer
     */
    public Renderer depthUse(DepthUse use) {
        depthUse = Checks.given("use", use);
        settings.forShadowMap = use == DepthUse.AUTOMATIC ? null : use == DepthUse.SHADOW_MAP;
        return this;
    }

    /** {@return the use of {@code drawDepth} as it was set, which may be {@code AUTOMATIC}} */
    public DepthUse depthUse() {
        return depthUse;
    }

    /**
     * Lets the host's meshes shade the scene from the sun.
     *
     * @param map the host's shadow map, or null for none
     * @return this renderer
     */
    public Renderer shadowMap(@Nullable ShadowMap map) {
        if (map != null && map.binding().isCube()) {
            throw new IllegalArgumentException("the sun's map must not be a cube map");
        }
        shadowMap = map;
        settings.shadowMap = map == null ? null : map.binding();
        return this;
    }

    /**
     * Lets the host's meshes shade the scene from one light. Four lights beside the sun can have a flat map, and four more a cube map.
     * For more than that, see {@link #shadowHook}.
     *
     * @param light one of the scene's; the map is not used while it is out of the scene
     * @param map the host's shadow map, or null for none
     * @return this renderer
     */
    public Renderer shadowMap(Light light, @Nullable ShadowMap map) {
        if (Checks.given("light", light).equals(draw.plan.scene().lighting().sun())) {
            return shadowMap(map);
        }
        lampMaps.set(light, map);
        return this;
    }

    /**
     * {@return the host's shadow map for a light, or null}
     *
     * @param light the light
     */
    public @Nullable ShadowMap shadowMapOf(Light light) {
        return Checks.given("light", light).equals(draw.plan.scene().lighting().sun())
                ? shadowMap
                : lampMaps.get(light);
    }

    /** {@return the host's shadow map, or null} */
    public @Nullable ShadowMap shadowMap() {
        return shadowMap;
    }

    /**
     * Lets the host's own GLSL say how much of a light reaches a point, as for cascades, an atlas or packed depth.
     *
     * @param hook one that defines {@code sunVisibility}, {@code lampVisibility} or both; or null for none
     * @return this renderer
     * @throws ShaderException if it does not compile; the hook before stays
     */
    public Renderer shadowHook(@Nullable Hook hook) {
        settings.shadowHook = runner.link(hook, true);
        shadowHook = hook;
        return this;
    }

    /** {@return the hook that shadows the sun, or null} */
    public @Nullable Hook shadowHook() {
        return shadowHook;
    }

    /**
     * Hands each point that {@code draw} finds to the host's own GLSL, which writes the outputs: a G-buffer, or
     * the host's own lighting. Attachments that it has no output for are left alone.
     *
     * @param hook one that defines {@code writeFragment}, or null for the renderer's own shading
     * @return this renderer
     * @throws ShaderException if it does not compile; the hook before stays
     */
    public Renderer hook(@Nullable Hook hook) {
        settings.colorHook = runner.link(hook, false);
        this.hook = hook;
        return this;
    }

    /** {@return the hook of {@code draw}, or null} */
    public @Nullable Hook hook() {
        return hook;
    }

    /**
     * Gives {@code drawDepth} a hook, for a host that packs depth into colour.
     *
     * @param hook one that defines {@code writeFragment}, or null for none
     * @return this renderer
     * @throws ShaderException if it does not compile; the hook before stays
     */
    public Renderer depthHook(@Nullable Hook hook) {
        settings.depthHook = runner.link(hook, false);
        depthHook = hook;
        runner.drawsDepth |= hook != null;
        return this;
    }

    /** {@return the hook of {@code drawDepth}, or null} */
    public @Nullable Hook depthHook() {
        return depthHook;
    }

    /**
     * Draws the scene in a box that has a model matrix, like a mesh.
     *
     * @param box the box, which is read at each draw; or null to draw the scene in the world's own space
     * @return this renderer
     */
    public Renderer proxyBox(@Nullable ProxyBox box) {
        proxyBox = box;
        settings.model = box == null ? RenderSettings.IDENTITY : box.model();
        settings.proxyCorners = box == null ? null : box.corners();
        return this;
    }

    /** {@return the box that the scene is drawn in, or null} */
    public @Nullable ProxyBox proxyBox() {
        return proxyBox;
    }

    /**
     * Says whether to write linear or sRGB colour, where the framebuffer's format would give the wrong answer.
     *
     * @param encoding {@link ColorEncoding#AUTOMATIC} by default
     * @return this renderer
     */
    public Renderer colorEncoding(ColorEncoding encoding) {
        colorEncoding = Checks.given("encoding", encoding);
        settings.encodesSrgb = encoding == ColorEncoding.AUTOMATIC ? null : encoding == ColorEncoding.SRGB;
        return this;
    }

    /** {@return the colour encoding as it was set, which may be {@code AUTOMATIC}} */
    public ColorEncoding colorEncoding() {
        return colorEncoding;
    }

    /**
     * Chooses whether the GL state is put back, as by default. A host that sets all its state before each draw can
     * spare the queries. A draw then changes the program, vertex array, active texture unit, the textures and
     * samplers of units 1 to 15 and 47, colour masks, front face and polygon mode;
     * turns the depth test and depth writes on; and turns off blending, culling, dither, logic op, rasterizer
     * discard, polygon offset and smoothing, clip distances, sample coverage, mask and shading, alpha to coverage
     * and to one, and in a compatibility context the alpha test, stipple and colour clamp.
     *
     * @param on false to leave those changed
     * @return this renderer
     */
    public Renderer restoreState(boolean on) {
        settings.restoresState = on;
        return this;
    }

    /** {@return whether a draw puts the GL state back} */
    public boolean restoresState() {
        return settings.restoresState;
    }

    /**
     * Shows how the scene is built or traced in place of its shading.
     *
     * @param view {@link DebugView#NONE} by default
     * @return this renderer
     */
    public Renderer debugView(DebugView view) {
        debugView = Checks.given("view", view);
        settings.debug = view.settings();
        return this;
    }

    /** {@return the debug view, or {@link DebugView#NONE}} */
    public DebugView debugView() {
        return debugView;
    }

    /**
     * Fills a slot that {@link Patterns#triplanar} reads. The texture stays the host's, and is
     * never edited.
     *
     * @param slot from 0 to 3
     * @param texture a {@code GL_TEXTURE_2D} of this context, or 0 for none
     * @return this renderer
     */
    public Renderer texture(int slot, int texture) {
        runner.requireUsable();
        draw.textures.set(checkSlot(slot), texture);
        return this;
    }

    /**
     * {@return the texture in a slot, or 0}
     *
     * @param slot from 0 to 3
     */
    public int texture(int slot) {
        return draw.textures.get(checkSlot(slot));
    }

    private static int checkSlot(int slot) {
        return Checks.count("slot", slot, 0, Patterns.TEXTURE_SLOTS - 1);
    }

    /** Deletes its GL objects, for which its context must be current. Closing twice does nothing. */
    @Override
    public void close() {
        runner.close();
    }
}
