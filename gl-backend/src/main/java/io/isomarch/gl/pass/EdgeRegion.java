package io.isomarch.gl.pass;

import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.host.PixelRect;

/** The pixels that can lie at an edge. Over an open floor those are only the shapes' rectangle, and the rows where the floor ends. */
final class EdgeRegion {
    private final PixelRect shapes = new PixelRect();
    private final PixelRect rows = new PixelRect();
    private final PixelRect piece = new PixelRect();

    void find(DrawContext draw) {
        SceneUniforms scene = draw.data.uniforms();
        double[] bounds = scene.bounds();
        rows.set(draw.pixels);
        shapes.set(0, 0, 0, 0);
        boolean isOpen = scene.planeCount() == 1
                && !scene.hasTransparentKind()
                && draw.settings.proxyCorners == null
                && draw.viewDistance == Double.POSITIVE_INFINITY;
        if (isOpen && !draw.prepares) {
            draw.screenBounds.clipToEnds(rows, scene.plane(0));
            if (bounds != null) {
                draw.screenBounds.clip(shapes.set(draw.pixels), bounds);
            }
            shapes.grow();
            rows.grow();
        }
    }

    /** Runs the current program once over each of its pixels that is among these. */
    void draw(DrawContext draw, PixelRect among) {
        draw.target.scissorTo(piece.set(rows).intersect(among));
        DrawContext.drawTriangle();
        drawShapes(draw, among, among.bottom(), rows.bottom());
        drawShapes(draw, among, Math.max(rows.bottom(), rows.top()), among.top());
    }

    private void drawShapes(DrawContext draw, PixelRect among, int bottom, int top) {
        if (!piece.set(among.left(), bottom, among.right(), top)
                .intersect(among)
                .intersect(shapes)
                .isEmpty()) {
            draw.target.scissorTo(piece);
            DrawContext.drawTriangle();
        }
    }
}
