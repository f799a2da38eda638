// How a surface reflects light.
#include <surface>

// Fresnel's F0: the specular reflectance at normal incidence.
vec3 normalReflectance(Surface surface) {
    float f0 = 0.04;
#if HAS_TRANSPARENCY
    float amplitude = (surface.glass - surface.transmission) / max(surface.glass + surface.transmission, 1e-6);
    f0 = mix(f0, amplitude * amplitude, surface.transmission);
#endif
    return mix(vec3(f0), surface.color, surface.metalness);
}

float fifthPower(float x) {
    return (x * x) * (x * x) * x;
}

// The BRDF times the cosine, and times pi, so that a white matte surface shows the light's own colour.
vec3 brdfTimesCosine(Surface surface, vec3 normal, vec3 toEye, vec3 toLight) {
    float nDotL = max(dot(normal, toLight), 0.0);
    vec3 halfway = toEye + toLight;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float nDotH = max(dot(normal, halfway), 0.0);
    float roughness = max(surface.roughness, 0.06);
    float alpha = roughness * roughness;
#if PHYSICAL
    // The GGX distribution, Smith's visibility in its linear form, and Schlick's Fresnel term.
    float nDotV = abs(dot(normal, toEye));
    vec3 off = cross(normal, halfway);
    float distribution = alpha / max(dot(off, off) + (nDotH * alpha) * (nDotH * alpha), 1e-12);
    float visibility = 0.5 / max(mix(2.0 * nDotL * nDotV, nDotL + nDotV, alpha), 1e-4);
    vec3 fresnel = mix(normalReflectance(surface), vec3(1.0), fifthPower(1.0 - abs(dot(toEye, halfway))));
    return nDotL * mix(surface.color * (1.0 - surface.metalness), vec3(distribution * distribution * visibility), fresnel);
#else
    float highlight = (1.0 - roughness) * pow(max(nDotH, 1e-6), 2.0 / (alpha * alpha) - 2.0);
    // Fading it just before the terminator keeps it from ending in an edge.
    return nDotL * surface.color + min(8.0 * nDotL, 1.0) * highlight * mix(vec3(1.0), surface.color, surface.metalness);
#endif
}
