// The light that a surface sends along a ray, which is linear. The macros that are tested here are the lighting's features.
#include <fog>
#include <lights>
#include <glow> if GLOW
#include <occlusion> if OCCLUSION

uniform float occlusionReach;

struct Shading {
    vec3 light; // short of the share of its mirror image that is to be traced
    vec3 specular; // what that image is multiplied by
    vec3 skyImage; // the image where it shows only the sky
    float airShare; // of the sky's light, on the air before the spot
};

// Of glass only what it reflects is shaded, with the reflectance that is given. The importance is the spot's share of its pixel.
Shading shade(Spot spot, Ray ray, float tracedShare, float glassReflectance, vec3 probed, float importance) {
    Surface surface = spot.surface;
    float glass = HAS_TRANSPARENCY == 1 ? surface.transmission : 0.0;
    if (HAS_TRANSPARENCY == 1) surface.color *= 1.0 - glass;
    spot.surface = surface;
    Shading shading = Shading(surface.color + surface.emission, vec3(0.0), vec3(0.0), 1.0);
#if !UNLIT
    vec3 normal = shadingNormal(spot, ray.direction);
    vec3 around = skyIrradiance(normal);
    vec3 ambient = surface.color * around;
#if PHYSICAL
    float gloss = 1.0 - surface.roughness;
    vec3 f0 = normalReflectance(surface);
    vec3 fresnel = mix(f0, max(vec3(gloss * gloss), f0), fifthPower(1.0 - abs(dot(normal, ray.direction))));
    if (HAS_TRANSPARENCY == 1) fresnel = mix(fresnel, vec3(glassReflectance), glass);
    shading.skyImage = skyImage(normal, -ray.direction, surface.roughness, around);
    ambient = mix(ambient * (1.0 - surface.metalness), shading.skyImage * (1.0 - tracedShare), fresnel);
    shading.specular = fresnel * tracedShare;
#else
    if (HAS_TRANSPARENCY == 1) ambient += glass * glassReflectance * skyTowards(reflect(ray.direction, normal));
#endif
#if OCCLUSION
    ambient *= occlusionAt(spot, occlusionReach);
#endif
    vec2 skyShares;
    vec3 direct = directLight(spot, normal, ray, around, probed, importance, skyShares);
    // Between two glasses of one index there is no surface to catch a highlight.
    if (HAS_TRANSPARENCY == 1) direct *= mix(1.0, min(100.0 * glassReflectance, 1.0), glass);
    shading.light = direct + ambient * skyShares.x + surface.emission;
    shading.airShare = skyShares.y;
#endif
    return shading;
}

// Some light as it arrives through the air, from a distance along the ray.
vec3 throughAir(vec3 light, Ray ray, float t, float airShare) {
#if EXPONENTIAL_FOG || INVERSE_SQUARE_FOG
    light = mix(fogTowards(ray.direction, airShare), light, transmittance(t));
#endif
    return light;
}

vec3 glowUpTo(Ray ray, float t) {
#if GLOW
    float brightest;
    return glowAlong(ray, t, brightest);
#else
    return vec3(0.0);
#endif
}
