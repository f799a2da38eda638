package io.isomarch.examples.hosts.lwjgl;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The sun's view of one slice of a camera's frustum. */
final class Cascade {
    /** Texels along a side of the map. */
    static final int SIZE = 1024;

    final Matrix4f sunView = new Matrix4f();
    final Matrix4f sunProjection = new Matrix4f();

    private final float near;
    private final float far;
    private final Matrix4f eyeToWorld = new Matrix4f();
    private final Vector3f centre = new Vector3f();
    private float texel;

    /** The slice lies between two distances ahead of the eye. The sun must not stand straight overhead. */
    Cascade(Vector3fc toSun, float near, float far) {
        this.near = near;
        this.far = far;
        sunView.lookAlong(-toSun.x(), -toSun.y(), -toSun.z(), 0, 1, 0);
    }

    /** Fits it to a camera with a symmetric perspective. */
    void fit(Matrix4fc view, Matrix4fc projection) {
        // The smallest sphere around the slice. Unlike a box, it keeps its size as the camera turns.
        float spread = (float) Math.hypot(1 / projection.m00(), 1 / projection.m11());
        float ahead = Math.min(far, (near + far) / 2 * (1 + spread * spread));
        float radius = (float) Math.hypot(far - ahead, far * spread);
        view.invertAffine(eyeToWorld).transformPosition(centre.set(0, 0, -ahead));
        sunView.transformPosition(centre);

        // It moves by whole texels, so that the edges of shadows do not crawl.
        texel = 2 * radius / (SIZE - 1);
        float x = texel * Math.round(centre.x / texel);
        float y = texel * Math.round(centre.y / texel);
        float half = texel * SIZE / 2;
        sunProjection.setOrtho(x - half, x + half, y - half, y + half, -centre.z - half, -centre.z + half);
    }

    /** A texel's width in the world. */
    float texel() {
        return texel;
    }
}
