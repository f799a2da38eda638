vec3 srgbToLinear(vec3 c) {
    return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 linearToSrgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
    // Within 1e-5 of 1.055 * pow(c, 1 / 2.4) - 0.055, and several times as fast where pow is not in hardware.
    vec3 s = sqrt(sqrt(c));
    vec3 curve = -0.06155448 + s * (0.16426442 + s * (1.246658 + s * (-0.56141871 + s * (0.27556892 - s * 0.06351815))));
    return mix(12.92 * c, curve, greaterThan(c, vec3(0.0031308)));
}
