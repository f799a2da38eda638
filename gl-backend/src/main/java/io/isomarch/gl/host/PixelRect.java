package io.isomarch.gl.host;

/** A rectangle of whole pixels. The right and top edges are exclusive. */
public final class PixelRect {
    private int left;
    private int bottom;
    private int right;
    private int top;

    /** Rounds outwards, to every pixel that the rectangle touches. */
    public PixelRect set(double left, double bottom, double right, double top) {
        this.left = (int) Math.floor(left);
        this.bottom = (int) Math.floor(bottom);
        this.right = (int) Math.ceil(right);
        this.top = (int) Math.ceil(top);
        return this;
    }

    public PixelRect set(PixelRect other) {
        return set(other.left, other.bottom, other.right, other.top);
    }

    public PixelRect intersect(double left, double bottom, double right, double top) {
        return set(
                Math.max(this.left, left),
                Math.max(this.bottom, bottom),
                Math.min(this.right, right),
                Math.min(this.top, top));
    }

    public PixelRect intersect(PixelRect other) {
        return intersect(other.left, other.bottom, other.right, other.top);
    }

    public int left() {
        return left;
    }

    public int bottom() {
        return bottom;
    }

    public int right() {
        return right;
    }

    public int top() {
        return top;
    }

    public int width() {
        return right - left;
    }

    public int height() {
        return top - bottom;
    }

    public boolean isEmpty() {
        return right <= left || top <= bottom;
    }

    /** One pixel more on each side, unless it is empty. */
    public PixelRect grow() {
        return isEmpty() ? this : set(left - 1, bottom - 1, right + 1, top + 1);
    }
}
