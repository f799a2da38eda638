package io.isomarch.gl.headless;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.gl.Camera;
import io.isomarch.gl.Drawing;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.host.CurrentContext;
import io.isomarch.gl.host.HostState;
import io.isomarch.scene.Scene;
import java.util.function.DoubleConsumer;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/**
 * Renders a scene to pictures, with no window.
 *
 * <pre>{@code
 * Headless.render(scene, camera, 1280, 720).writePng(Path.of("still.png"));
 *
 * try (Headless film = Headless.of(scene)) {      // many pictures, one shader compile
 *     for (int i = 0; i < 100; i++) {
 *         scene.time(i / 30.0);
 *         film.render(camera, 640, 360).writePng(Path.of("frame" + i + ".png"));
 *     }
 * }
 * }</pre>
 *
 * <p>A picture is drawn in tiles, so its size is not limited by the driver's, and no draw is long enough to upset a
 * watchdog. It belongs to the thread that made it.
 */
public final class Headless implements AutoCloseable {
    /** The colour behind the scene, unless another is chosen. */
    public static final int DEFAULT_BACKGROUND = 0xa9bbd0;

    private static final int TILE_SIDE = 256;

    /** In rays. The sky's shadows are filtered this far around a tile, and their pattern repeats after twice as far. */
    private static final int OVERSCAN = 32;

    private static final int MAX_ANTIALIASING = 8;

    private final @Nullable HeadlessContext context;
    private final Renderer renderer;
    private Drawing drawing = Drawing::scene;
    private DoubleConsumer progress = share -> {};
    private int antialiasing = 2;
    private int background = DEFAULT_BACKGROUND;
    private boolean closed;

    private Headless(@Nullable HeadlessContext context, Scene scene) {
        this.context = context;
        renderer = Renderer.create(scene);
    }

    /**
     * {@return a picture of the whole scene, from above and to the right}
     *
     * @param scene the scene
     * @param width pixels in a row
     * @param height rows
     */
    public static Picture render(Scene scene, int width, int height) {
        Picture.requireSize(width, height);
        return render(scene, new Camera().frame(scene, (double) width / height), width, height);
    }

    /**
     * {@return a picture of the scene}
     *
     * @param scene the scene
     * @param camera the view
     * @param width pixels in a row
     * @param height rows
     */
    public static Picture render(Scene scene, Camera camera, int width, int height) {
        try (Headless headless = of(scene)) {
            return headless.render(camera, width, height);
        }
    }

    /**
     * {@return a runner with a {@link HeadlessContext} of its own, which is current until it is closed} A program that
     * has a window uses {@link #inCurrentContext}.
     *
     * @param scene the scene, whose changes it follows
     * @throws IllegalStateException if there is no driver; the message names what to install
     */
    public static Headless of(Scene scene) {
        Checks.given("scene", scene);
        HeadlessContext context = HeadlessContext.create();
        try {
            return new Headless(context, scene);
        } catch (RuntimeException e) {
            context.closeAndRestorePrevious();
            throw e;
        }
    }

    /**
     * {@return a runner in the program's own context} It puts the framebuffer bindings and the viewport back, and
     * expects what an {@link Offscreen} does.
     *
     * @param scene the scene, whose changes it follows
     */
    public static Headless inCurrentContext(Scene scene) {
        return new Headless(null, scene);
    }

    /**
     * Sets how smooth edges are. The time taken grows with its square.
     *
     * @param raysAcross rays along each side of a pixel, from 1 to 8; at first 2
     * @return this runner
     */
    public Headless antialiasing(int raysAcross) {
        antialiasing = Checks.count("raysAcross", raysAcross, 1, MAX_ANTIALIASING);
        return this;
    }

    /**
     * Sets the colour where nothing is drawn.
     *
     * @param srgbHex the colour, as 0xRRGGBB
     * @return this runner
     */
    public Headless background(int srgbHex) {
        background = Srgb.check("srgbHex", srgbHex);
        return this;
    }

    /**
     * Replaces the plain draw of the scene.
     *
     * @param drawing what to draw
     * @return this runner
     */
    public Headless drawing(Drawing drawing) {
        this.drawing = Checks.given("drawing", drawing);
        return this;
    }

    /**
     * Reports progress after each tile.
     *
     * @param progress receives the share of the picture that is done, up to 1
     * @return this runner
     */
    public Headless onProgress(DoubleConsumer progress) {
        this.progress = Checks.given("progress", progress);
        return this;
    }

    /** {@return the scene's renderer, for its settings} */
    public Renderer renderer() {
        return renderer;
    }

    /**
     * {@return a picture of the scene as it is now}
     *
     * @param camera the view
     * @param width pixels in a row
     * @param height rows; the picture must have under 2 GB of pixels
     */
    public Picture render(Camera camera, int width, int height) {
        Checks.given("camera", camera);
        Picture.requireSize(width, height);
        if (closed) {
            throw new IllegalStateException("The runner is closed");
        }
        if (context != null) {
            context.makeCurrent();
        }
        CurrentContext.require();
        int[] viewport = new int[4];
        glGetIntegerv(GL_VIEWPORT, viewport);
        int[] scissor = new int[4];
        glGetIntegerv(GL_SCISSOR_BOX, scissor);
        boolean wasScissored = glIsEnabled(GL_SCISSOR_TEST);
        int drawBinding = glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING);
        int readBinding = glGetInteger(GL_READ_FRAMEBUFFER_BINDING);
        try {
            return renderTiles(camera, width, height);
        } finally {
            // A callback may have taken the context away.
            CurrentContext.require();
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawBinding);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, readBinding);
            glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
            glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
            HostState.setEnabled(GL_SCISSOR_TEST, wasScissored);
        }
    }

    private int tileSide(int side) {
        int count = (side - 1) / (TILE_SIDE / antialiasing) + 1;
        return (side - 1) / count + 1;
    }

    /** Along one axis, in rays: where the viewport around a tile begins in the picture and how long it is, and the same for the tile in that. */
    private record Span(long start, int length, int tileStart, int tileLength) {}

    private Span span(int first, int end, int side) {
        long from = (long) first * antialiasing;
        long start = Math.max(0, from - OVERSCAN) & -2 * OVERSCAN;
        long stop = Math.min((long) end * antialiasing + OVERSCAN, (long) side * antialiasing);
        return new Span(start, (int) (stop - start), (int) (from - start), (end - first) * antialiasing);
    }

    private Picture renderTiles(Camera camera, int width, int height) {
        int tileWidth = tileSide(width);
        int tileHeight = tileSide(height);
        int columns = (width - 1) / tileWidth + 1;
        int rows = (height - 1) / tileHeight + 1;
        Matrix4d view = camera.view(new Matrix4d());
        Matrix4d whole = camera.projection((double) width / height, new Matrix4d());
        Matrix4d part = new Matrix4d();
        TileResolver resolver = new TileResolver(width, height, antialiasing);
        double across = (double) width * antialiasing;
        double up = (double) height * antialiasing;
        try (Offscreen tile = Offscreen.create(
                tileWidth * antialiasing + (columns > 1 ? 4 * OVERSCAN : 0),
                tileHeight * antialiasing + (rows > 1 ? 4 * OVERSCAN : 0))) {
            for (int i = 0; i < columns * rows; i++) {
                int left = i % columns * tileWidth;
                int top = i / columns * tileHeight;
                Span x = span(left, Math.min(left + tileWidth, width), width);
                Span y = span(Math.max(height - top - tileHeight, 0), height - top, height);
                part.scaling(across / x.length, up / y.length, 1)
                        .translate(1 - (2 * x.start + x.length) / across, 1 - (2 * y.start + y.length) / up, 0)
                        .mul(whole);
                glDisable(GL_SCISSOR_TEST);
                tile.clear(background);
                glViewport(0, 0, x.length, y.length);
                glScissor(x.tileStart, y.tileStart, x.tileLength, y.tileLength);
                glEnable(GL_SCISSOR_TEST);
                drawing.draw(renderer, view, part);
                Picture samples = tile.read();
                int samplesTop = samples.height() - y.tileStart - y.tileLength;
                resolver.resolve(samples, x.tileStart, samplesTop, x.tileLength, y.tileLength, left, top);
                progress.accept((i + 1.0) / (columns * rows));
            }
        }
        return resolver.picture();
    }

    /** Deletes its GL objects, and any context of its own, making the earlier one current again. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        if (context != null) {
            context.makeCurrent();
        }
        renderer.close();
        closed = true;
        if (context != null) {
            context.closeAndRestorePrevious();
        }
    }
}
