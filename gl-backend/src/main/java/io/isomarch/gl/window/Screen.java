package io.isomarch.gl.window;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.headless.Offscreen;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Fills a window with a sketch, at whatever resolution holds the frame rate. While the sketch stays the same, a fine
 * picture replaces it a strip at a time, so that the program keeps answering. Comparing sketches notices every change,
 * whether of the camera, the scene, its lights or the program's own meshes.
 */
final class Screen implements AutoCloseable {
    /** A window with more pixels is fine enough without a second ray along each side of them. */
    private static final long MOST_PIXELS_TO_DOUBLE = 2_500_000;

    private final Pace pace;
    private final int background;
    private final Runnable draw;
    private final Layer sketch = new Layer();
    private final Layer fine = new Layer();
    private final CRC32 checksum = new CRC32();
    private ByteBuffer pixels = ByteBuffer.allocateDirect(0);
    private long lastChecksum = -1;
    private int fineRows;

    Screen(Pace pace, int background, Runnable draw) {
        this.pace = pace;
        this.background = background;
        this.draw = draw;
    }

    void fill(int width, int height, boolean cameraMoved) {
        int finest = (long) width * height > MOST_PIXELS_TO_DOUBLE ? 1 : 2;
        pace.windowHas((long) width * height);
        double resolution = Math.min(pace.resolution(), finest);
        long start = System.nanoTime();
        sketch.resize((int) Math.ceil(width * resolution), (int) Math.ceil(height * resolution));
        sketch.target().clear(background);
        draw.run();
        glFinish();
        double seconds = (System.nanoTime() - start) * 1e-9;

        long now = cameraMoved || resolution == finest ? -1 : sketchChecksum();
        boolean still = now >= 0 && now == lastChecksum;
        lastChecksum = now;
        sketch.show(width, height);
        if (still) {
            refine(width, height, finest);
        } else {
            fineRows = 0;
        }
        // A new resolution makes a new sketch, and so starts the refining again.
        if (!still || (fineRows < height && pace.isFarTooSlow(seconds))) {
            pace.drawingTook(seconds, finest);
        }
    }

    private long sketchChecksum() {
        int bytes = 4 * sketch.width * sketch.height;
        if (pixels.capacity() < bytes) {
            pixels = ByteBuffer.allocateDirect(bytes);
        }
        sketch.target().bind();
        glReadPixels(0, 0, sketch.width, sketch.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.clear());
        checksum.reset();
        checksum.update(pixels.limit(bytes));
        return checksum.getValue();
    }

    private void refine(int width, int height, int finest) {
        if (fine.resize(finest * width, finest * height)) {
            fineRows = 0;
        }
        // A strip has about twice the sketch's rays.
        int rows = Math.min(height - fineRows, 1 + 2 * sketch.width * sketch.height / (fine.width * finest));
        fineRows += rows;
        glEnable(GL_SCISSOR_TEST);
        if (rows > 0) {
            glScissor(0, finest * (height - fineRows), fine.width, finest * rows);
            fine.target().clear(background);
            draw.run();
        }
        glScissor(0, height - fineRows, width, fineRows);
        fine.show(width, height);
        glDisable(GL_SCISSOR_TEST);
    }

    @Override
    public void close() {
        sketch.close();
        fine.close();
    }

    private static final class Layer {
        int width;
        int height;
        private @Nullable Offscreen target;

        /** Whether its contents were lost. */
        boolean resize(int newWidth, int newHeight) {
            if (newWidth == width && newHeight == height) {
                return false;
            }
            close();
            target = Offscreen.create(newWidth, newHeight);
            width = newWidth;
            height = newHeight;
            return true;
        }

        Offscreen target() {
            return Objects.requireNonNull(target);
        }

        void show(int windowWidth, int windowHeight) {
            target().bind();
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
            glBlitFramebuffer(0, 0, width, height, 0, 0, windowWidth, windowHeight, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        }

        void close() {
            if (target != null) {
                target.close();
            }
        }
    }
}
