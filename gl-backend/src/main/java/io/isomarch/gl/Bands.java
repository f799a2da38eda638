package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

/**
 * Draws the current program within the outline of a box, or outside it, as a stack of scissor boxes. Triangles would
 * follow it closer, but the pixels along each edge between two are shaded twice.
 */
final class Bands {
    private static final int COUNT = 16;
    /** Rasterisers shade blocks of pixels, and no block should lie in two bands. */
    private static final int GRAIN = 8;

    private final HostTarget target;
    private final Coverage coverage;
    private final PixelBox band = new PixelBox();
    private final PixelBox piece = new PixelBox();

    Bands(HostTarget target, Coverage coverage) {
        this.target = target;
        this.coverage = coverage;
    }

    /** The box's pixels are those that the coverage last cut down. */
    void drawInside(PixelBox box) {
        for (int y = bottom(box); y < box.top && !box.isEmpty(); y += height(box)) {
            draw(band(box, y));
        }
    }

    /** Every one of the pixels that {@link #drawInside} leaves. */
    void drawOutside(PixelBox box, PixelBox all) {
        if (box.isEmpty()) {
            draw(all);
            return;
        }
        draw(piece.set(all.left, all.bottom, all.right, box.bottom));
        draw(piece.set(all.left, box.top, all.right, all.top));
        for (int y = bottom(box); y < box.top; y += height(box)) {
            PixelBox inner = band(box, y);
            draw(piece.set(all.left, inner.bottom, inner.isEmpty() ? all.right : inner.left, inner.top));
            draw(piece.set(inner.isEmpty() ? all.right : inner.right, inner.bottom, all.right, inner.top));
        }
    }

    private int height(PixelBox box) {
        return coverage.hasOutline() ? (box.height() / (COUNT * GRAIN) + 1) * GRAIN : box.height();
    }

    private int bottom(PixelBox box) {
        return coverage.hasOutline() ? Math.floorDiv(box.bottom, GRAIN) * GRAIN : box.bottom;
    }

    private PixelBox band(PixelBox box, int y) {
        band.set(box).cut(box.left, y, box.right, y + height(box));
        if (coverage.hasOutline()) {
            coverage.narrow(band);
        }
        return band;
    }

    private void draw(PixelBox pixels) {
        if (!pixels.isEmpty()) {
            target.confineTo(pixels);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }
}
