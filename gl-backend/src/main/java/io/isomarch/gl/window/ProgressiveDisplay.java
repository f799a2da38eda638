package io.isomarch.gl.window;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.headless.Offscreen;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Progressive refinement. Each frame draws a preview, at whatever resolution holds the frame rate. While the preview
 * stays the same, a supersampled picture replaces it a strip a frame, so that input stays responsive. Checksums of the
 * preview catch every change: of the camera, the scene, its lights or the program's own meshes.
 */
final class ProgressiveDisplay implements AutoCloseable {
    /** A window with more pixels than this is sharp enough without supersampling. */
    private static final long MAX_SUPERSAMPLED_PIXELS = 2_500_000;

    private final FramePacer pacer;
    private final int background;
    private final Runnable draw;
    private final Layer preview = new Layer();
    private final Layer refined = new Layer();
    private final CRC32 checksum = new CRC32();
    private ByteBuffer pixels = ByteBuffer.allocateDirect(0);
    private long lastChecksum = -1;
    private int refinedRows;

    ProgressiveDisplay(FramePacer pacer, int background, Runnable draw) {
        this.pacer = pacer;
        this.background = background;
        this.draw = draw;
    }

    void fill(int width, int height, boolean cameraMoved) {
        int finest = (long) width * height > MAX_SUPERSAMPLED_PIXELS ? 1 : 2;
        pacer.resize((long) width * height);
        double resolution = Math.min(pacer.resolution(), finest);
        long start = System.nanoTime();
        preview.resize((int) Math.ceil(width * resolution), (int) Math.ceil(height * resolution));
        preview.target().clear(background);
        draw.run();
        glFinish();
        double seconds = (System.nanoTime() - start) * 1e-9;

        long now = cameraMoved || resolution == finest ? -1 : previewChecksum();
        boolean still = now >= 0 && now == lastChecksum;
        lastChecksum = now;
        preview.show(width, height);
        if (still) {
            refine(width, height, finest);
        } else {
            refinedRows = 0;
        }
        // A new resolution makes a new preview, and so starts the refining again.
        if (!still || (refinedRows < height && pacer.isFarTooSlow(seconds))) {
            pacer.recordDrawTime(seconds, finest);
        }
    }

    private long previewChecksum() {
        int bytes = 4 * preview.width * preview.height;
        if (pixels.capacity() < bytes) {
            pixels = ByteBuffer.allocateDirect(bytes);
        }
        preview.target().bind();
        glReadPixels(0, 0, preview.width, preview.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.clear());
        checksum.reset();
        checksum.update(pixels.limit(bytes));
        return checksum.getValue();
    }

    private void refine(int width, int height, int finest) {
        if (refined.resize(finest * width, finest * height)) {
            refinedRows = 0;
        }
        // A strip has about twice the preview's rays.
        int rows = Math.min(height - refinedRows, 1 + 2 * preview.width * preview.height / (refined.width * finest));
        refinedRows += rows;
        glEnable(GL_SCISSOR_TEST);
        if (rows > 0) {
            glScissor(0, finest * (height - refinedRows), refined.width, finest * rows);
            refined.target().clear(background);
            draw.run();
        }
        glScissor(0, height - refinedRows, width, refinedRows);
        refined.show(width, height);
        glDisable(GL_SCISSOR_TEST);
    }

    @Override
    public void close() {
        preview.close();
        refined.close();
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
