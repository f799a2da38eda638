package io.isomarch.gl.pass;

import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.host.PixelRect;

/**
 * Draws the current program within the outline of a box, or outside it, as a stack of scissor boxes. Triangles would
 * follow it closer, but the pixels along each edge between two are shaded twice.
 */
final class ScissorBands {
    private static final int COUNT = 32;
    /** Rasterisers shade blocks of pixels, and no block should lie in two bands. */
    private static final int BLOCK_SIZE = 8;

    private final HostTarget target;
    private final ScreenBounds bounds;
    private final PixelRect band = new PixelRect();
    private final PixelRect piece = new PixelRect();

    ScissorBands(HostTarget target, ScreenBounds bounds) {
        this.target = target;
        this.bounds = bounds;
    }

    /** The rectangle must be the one that {@link ScreenBounds#clip} last clipped. */
    void drawInside(PixelRect box) {
        if (box.isEmpty()) {
            drawWhole(box);
            return;
        }
        for (int y = bottom(box); y < box.top(); y += height(box)) {
            draw(band(box, y));
        }
    }

    /** Every one of the pixels that {@link #drawInside} leaves. */
    void drawOutside(PixelRect box, PixelRect all) {
        if (box.isEmpty()) {
            drawWhole(all);
            return;
        }
        drawPiece(all, all.left(), all.bottom(), all.right(), box.bottom());
        drawPiece(all, all.left(), box.top(), all.right(), all.top());
        for (int y = bottom(box); y < box.top(); y += height(box)) {
            PixelRect inner = band(box, y);
            drawPiece(all, all.left(), inner.bottom(), inner.isEmpty() ? all.right() : inner.left(), inner.top());
            drawPiece(all, inner.isEmpty() ? all.right() : inner.right(), inner.bottom(), all.right(), inner.top());
        }
    }

    private int height(PixelRect box) {
        return bounds.hasOutline() ? (box.height() / (COUNT * BLOCK_SIZE) + 1) * BLOCK_SIZE : box.height();
    }

    private int bottom(PixelRect box) {
        return bounds.hasOutline() ? Math.floorDiv(box.bottom(), BLOCK_SIZE) * BLOCK_SIZE : box.bottom();
    }

    private PixelRect band(PixelRect box, int y) {
        band.set(box).intersect(box.left(), y, box.right(), y + height(box));
        if (bounds.hasOutline()) {
            bounds.narrow(band);
        }
        return band;
    }

    private void drawPiece(PixelRect all, int left, int bottom, int right, int top) {
        draw(piece.set(left, bottom, right, top).intersect(all));
    }

    private void draw(PixelRect pixels) {
        if (!pixels.isEmpty()) {
            drawWhole(pixels);
        }
    }

    /** It issues the call even for no pixels, since {@code prepare} relies on that to make the driver compile. */
    private void drawWhole(PixelRect pixels) {
        target.scissorTo(pixels);
        DrawContext.drawTriangle();
    }
}
