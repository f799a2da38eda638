package io.isomarch.query;

import io.isomarch.shape.node.SurfaceProperty;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A material's values at one point, before any lighting. Make one and reuse it. */
public final class MaterialSample {
    private static final int COLOR = SurfaceProperty.COLOR.offset();
    private static final int EMISSION = SurfaceProperty.EMISSION.offset();
    private static final int ROUGHNESS = SurfaceProperty.ROUGHNESS.offset();
    private static final int METALNESS = SurfaceProperty.METALNESS.offset();

    private static final int TRANSPARENCY = SurfaceProperty.TRANSPARENCY.offset();
    private static final int TRANSMISSION = SurfaceProperty.TRANSMISSION.offset();
    private static final int GLASS = SurfaceProperty.GLASS.offset();

    private final Vector3f color = new Vector3f();
    private final Vector3f emission = new Vector3f();
    private double roughness;
    private double metalness;
    private double opacity;
    private double refractiveIndex;

    /** Makes a sample for queries to fill. */
    public MaterialSample() {}

    void set(double[] surface) {
        color.set(surface[COLOR], surface[COLOR + 1], surface[COLOR + 2]);
        emission.set(surface[EMISSION], surface[EMISSION + 1], surface[EMISSION + 2]);
        roughness = surface[ROUGHNESS];
        metalness = surface[METALNESS];
        opacity = 1 - surface[TRANSPARENCY];
        refractiveIndex = surface[TRANSMISSION] > 0.5 ? surface[GLASS] / surface[TRANSMISSION] : 0;
    }

    /** {@return the colour, in linear RGB} */
    public Vector3fc color() {
        return color;
    }

    /** {@return the light that it gives off, in linear RGB} */
    public Vector3fc emission() {
        return emission;
    }

    /** {@return the roughness, from 0 for a mirror to 1} */
    public double roughness() {
        return roughness;
    }

    /** {@return the metalness, from 0 to 1} */
    public double metalness() {
        return metalness;
    }

    /** {@return the opacity, from 0 to 1} */
    public double opacity() {
        return opacity;
    }

    /** {@return the refractive index of glass, or 0 for anything else} */
    public double refractiveIndex() {
        return refractiveIndex;
    }
}
