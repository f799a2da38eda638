// From a hit to a pixel's light, which is linear. The macros that are tested here are the lighting's features.
#include <fog>
#include <lights>
#include <march>
#include <tone-mapping>
#include <glow> if GLOW
#include <occlusion> if OCCLUSION

uniform float occlusionReach;
uniform float exposure;

const bool SHADES_MISSES = VISIBLE_SKY == 1;

// The share of a mirror image that is sharp enough to be traced. The rest shows the sky alone.
float tracedShareOf(Surface surface) {
    return 1.0 - smoothstep(0.1, 0.5, surface.roughness);
}

// The light that leaves a spot towards the eye, short of the given share of its mirror image. What that image would
// be multiplied by is left in `specular`.
vec3 shade(Spot spot, vec3 toEye, float tracedShare, out vec3 specular) {
    Surface surface = spot.surface;
    specular = vec3(0.0);
#if UNLIT
    return surface.color + surface.emission;
#else
    vec3 around = skyIrradiance(spot.normal);
    vec3 ambient = surface.color * around;
#if PHYSICAL
    float gloss = 1.0 - surface.roughness;
    vec3 f0 = normalReflectance(surface);
    vec3 fresnel = mix(f0, max(vec3(gloss * gloss), f0), fifthPower(1.0 - abs(dot(spot.normal, toEye))));
    vec3 image = mix(around, skyTowards(reflect(-toEye, spot.normal)), gloss);
    ambient = mix(ambient * (1.0 - surface.metalness), image * (1.0 - tracedShare), fresnel);
    specular = fresnel * tracedShare;
#endif
#if OCCLUSION
    ambient *= occlusionAt(spot, occlusionReach);
#endif
    return directLight(spot, toEye) + ambient + surface.emission;
#endif
}

// What comes back along a ray that has been traced, leaving `specular` as shade() does.
vec3 lightAlong(Ray ray, Hit hit, Spot spot, float tracedShare, out vec3 specular) {
    vec3 light = vec3(0.0);
    specular = vec3(0.0);
    if (!(SHADES_MISSES || REFLECTIONS == 1) || hit.part != 0) {
        light = shade(spot, -ray.direction, tracedShare, specular);
#if EXPONENTIAL_FOG || INVERSE_SQUARE_FOG
        light = mix(fogTowards(ray.direction), light, transmittance(hit.t));
        specular *= transmittance(hit.t);
#endif
    }
#if VISIBLE_SKY
    if (hit.part == 0) light = backdropTowards(ray.direction);
#elif REFLECTIONS
    if (hit.part == 0) light = skyTowards(ray.direction);
#endif
#if GLOW
    float brightest;
    light += glowAlong(ray, hit.t, brightest);
#endif
    return light;
}

// The halos alone, for a pixel that shows something of the host's.
vec3 haloAlong(Ray ray, out float brightest) {
    brightest = 0.0;
#if GLOW
    vec3 glow = glowAlong(ray, ray.range.y, brightest);
    if (glow != vec3(0.0)) return toneMapped(exposure * glow);
#endif
    return vec3(0.0);
}

// A pixel's light, and whether there is any to draw. The ray may have missed only if SHADES_MISSES. The spot then means
// nothing, and what is drawn lies at the far plane.
bool shadePixel(Ray ray, Hit hit, Spot spot, out vec3 light) {
    bool drawn = SHADES_MISSES || hit.part != 0;
    vec3 specular;
#if REFLECTIONS && !defined(DEFERRED)
    // Going round twice keeps one copy of the shading's code.
    light = vec3(0.0);
    vec3 weight = vec3(1.0);
    float tracedShare = tracedShareOf(spot.surface);
    while (weight != vec3(0.0)) {
        light += weight * lightAlong(ray, hit, spot, tracedShare, specular);
        if (!(dot(specular, vec3(1.0)) > 0.0)) break;
        weight = specular;
        tracedShare = 0.0;
        ray = Ray(spot.position + spot.footprint * spot.normal, reflect(ray.direction, spot.normal),
                  vec2(0.0, FURTHEST_RAY), vec2(spot.footprint, ray.footprint.y), 0.0);
        hit = trace(ray);
        spot = spotAt(ray, hit);
    }
#else
    light = lightAlong(ray, hit, spot, 0.0, specular);
#endif
    light = toneMapped(exposure * light);
    return drawn;
}
