package io.isomarch.scene;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** One sun with soft shadows, and ambient light with occlusion. An immutable value. */
public final class Lighting {
    /** The sun towards (−0.4, 0.7, 0.6), shadows that reach 4 units and occlusion that reaches 0.26. */
    public static final Lighting DEFAULT = new Lighting(new Vector3d(-0.4, 0.7, 0.6).normalize(), 1.0 / 16, 4, 0.26);

    private final Vector3dc sun;
    private final double shadowSoftness;
    private final double shadowReach;
    private final double occlusionReach;

    private Lighting(Vector3dc sun, double shadowSoftness, double shadowReach, double occlusionReach) {
        this.sun = sun;
        this.shadowSoftness = shadowSoftness;
        this.shadowReach = shadowReach;
        this.occlusionReach = occlusionReach;
    }

    /**
     * {@return this with the sun in another direction}
     *
     * @param x x towards the sun
     * @param y y towards the sun
     * @param z z towards the sun
     */
    public Lighting sun(double x, double y, double z) {
        Checks.direction("sun", Checks.numbers("sun", Terms.constant(x), Terms.constant(y), Terms.constant(z)));
        return new Lighting(new Vector3d(x, y, z).normalize(), shadowSoftness, shadowReach, occlusionReach);
    }

    /** {@return the unit vector towards the sun} */
    public Vector3dc sun() {
        return sun;
    }

    /**
     * {@return this with softer or harder shadows}
     *
     * @param spread the penumbra's width per unit of distance, from 0 (hard) to 0.5
     */
    public Lighting shadowSoftness(double spread) {
        return new Lighting(sun, Checks.within("spread", spread, 0, 0.5), shadowReach, occlusionReach);
    }

    /** {@return the penumbra's width per unit of distance} */
    public double shadowSoftness() {
        return shadowSoftness;
    }

    /**
     * {@return this with longer or shorter shadows}
     *
     * @param reach how far off a shape can cast one; 0 for none
     */
    public Lighting shadowReach(double reach) {
        return new Lighting(
                sun, shadowSoftness, Checks.within("reach", reach, 0, Checks.MAX_MAGNITUDE), occlusionReach);
    }

    /** {@return how far off a shape can cast a shadow} */
    public double shadowReach() {
        return shadowReach;
    }

    /**
     * {@return this with wider or narrower occlusion}
     *
     * @param reach how far off a shape darkens a surface; 0 for none
     */
    public Lighting occlusionReach(double reach) {
        return new Lighting(sun, shadowSoftness, shadowReach, Checks.within("reach", reach, 0, Checks.MAX_MAGNITUDE));
    }

    /** {@return how far off a shape darkens a surface} */
    public double occlusionReach() {
        return occlusionReach;
    }
}
