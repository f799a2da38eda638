package io.isomarch.gl;

/** A rectangle of whole pixels. The right and top edges lie just outside it. */
final class PixelBox {
    int left;
    int bottom;
    int right;
    int top;

    /** To the pixels that a rectangle touches. */
    PixelBox set(double left, double bottom, double right, double top) {
        this.left = (int) Math.floor(left);
        this.bottom = (int) Math.floor(bottom);
        this.right = (int) Math.ceil(right);
        this.top = (int) Math.ceil(top);
        return this;
    }

    PixelBox set(PixelBox other) {
        return set(other.left, other.bottom, other.right, other.top);
    }

    /** Keeps only the pixels that a rectangle touches. */
    PixelBox cut(double left, double bottom, double right, double top) {
        return set(
                Math.max(this.left, left),
                Math.max(this.bottom, bottom),
                Math.min(this.right, right),
                Math.min(this.top, top));
    }

    PixelBox cut(PixelBox other) {
        return cut(other.left, other.bottom, other.right, other.top);
    }

    int width() {
        return right - left;
    }

    int height() {
        return top - bottom;
    }

    boolean isEmpty() {
        return right <= left || top <= bottom;
    }
}
