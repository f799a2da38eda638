package io.isomarch.scene;

/** How a surface answers light. */
public enum ShadingModel {
    /** Lambert under a GGX highlight with Fresnel's edge, from roughness and metalness. The default. */
    PHYSICAL,
    /**
     * Lambert with a Blinn-Phong highlight, of exponent {@code 2/roughness⁴ − 2} and strength {@code 1 −
     * roughness}.
     */
    BLINN_PHONG,
    /** Colour plus emission, whatever the lights. */
    UNLIT
}
