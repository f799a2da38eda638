package io.isomarch.query;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A material's values at one point, before any lighting. Make one and reuse it. */
public final class MaterialSample {
    private final Vector3f color = new Vector3f();
    private final Vector3f emission = new Vector3f();
    private double roughness;
    private double metalness;

    /** Makes a sample for queries to fill. */
    public MaterialSample() {}

    void set(double[] surface) {
        color.set(surface[0], surface[1], surface[2]);
        emission.set(surface[3], surface[4], surface[5]);
        roughness = surface[6];
        metalness = surface[7];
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
}
