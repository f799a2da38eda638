package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;

/** Maps that fold space onto a part of itself. They are made of reflections, so none lengthens any path. */
public final class Mirrors {
    private Mirrors() {}

    /** Onto the side of a plane that its unit normal points to. */
    public static Vec3 fold(Vec3 p, Vec3 normal, Scalar offset) {
        return p.sub(normal.mul(p.dot(normal).sub(offset).min(0).mul(2)));
    }

    /** Back across each face of a cube. */
    public static Vec3 intoCube(Vec3 p, Scalar limit) {
        return p.clamp(Vec3.all(limit.negate()), Vec3.all(limit)).mul(2).sub(p);
    }

    /** The greatest component first. */
    public static Vec3 sorted(Vec3 p) {
        return Vec3.of(p.maxComponent(), median(p), p.minComponent());
    }

    public static Scalar median(Vec3 p) {
        return p.z().clamp(p.x().min(p.y()), p.x().max(p.y()));
    }

    /** By the mirrors of the tetrahedron with a corner at (1, 1, 1), to x ≥ y ≥ |z|. */
    public static Vec3 tetrahedral(Vec3 p) {
        Vec3 sorted = sorted(p.abs());
        Vec3 signs = p.sign();
        return Vec3.of(
                sorted.x(), sorted.y(), sorted.z().mul(signs.x().mul(signs.y()).mul(signs.z())));
    }

    /** To within π/count of +y, on the side of +x. Each mirror halves what is left, so there is no trigonometry. */
    public static Vec2 intoSector(Vec2 p, int count) {
        Vec2 folded = Vec2.of(p.x().abs(), p.y());
        int left = count;
        while (left > 1) {
            left = (left + 1) / 2;
            Vec2 normal = Vec2.of(Math.cos(Math.PI * left / count), -Math.sin(Math.PI * left / count));
            folded = folded.sub(normal.mul(2).mul(folded.dot(normal).max(0)));
        }
        return folded;
    }
}
