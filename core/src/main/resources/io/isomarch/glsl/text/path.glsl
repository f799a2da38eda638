// From a hit to a pixel's light: the surface itself, what shows through it, and then what it mirrors.
#include <opaque>
#include <shade>
#include <tone-mapping>
#include <mirror> if REFLECTIONS
#include <medium> if HAS_TRANSPARENCY
#include <probed-sky> if SKY_PROBES
#include <host-picture> if HAS_HOST_COLOR

uniform float exposure;

const bool SHADES_MISSES = VISIBLE_SKY == 1;

#if REFLECTIONS && !defined(DEFERRED)
#define MIRRORS
#endif
#if HAS_TRANSPARENCY && (defined(SHOWS_TRANSPARENT) || defined(MIRRORS))
#define SEES_THROUGH
#endif

// How far off the mesh is that a pixel holds, if any.
float meshDistance = FAR;

// What a pixel shows. Whatever lay in it before shows through by the shares `around` and `through`.
struct Seen {
    vec3 light;
    vec3 picture; // light from the host's picture, which has been tone mapped already
    float around; // past what is partly opaque
    vec3 through; // through glass
    // For a mesh behind glass: the part of the light that it would hide, its own weight, and the length of the whole path.
    vec3 endLight, endWeight;
    float endDistance;
};

#ifdef SEES_THROUGH
const int MAX_SURFACES = 16;

// How a path goes on from a surface.
struct Crossing {
    float opacity;
    float reflectance;
    float onwards; // the share of the light that comes from further on
    bool bends;
    vec3 direction;
    Medium medium;
};

Crossing crossingAt(Ray ray, Hit hit, Spot spot, Medium medium) {
    Surface surface = spot.surface;
    bool isGlass = surface.transmission > 1e-3;
    // What is entered may be too thin to be found behind its surface.
    Medium beyond = AIR;
    if (hit.side > 0.0) beyond = mediumOf(surface);
    float size = hit.side > 0.0 ? 0.999 * min(loadPart(hit.part).featureSize, FAR) : FAR;
    beyond = mediumAt(spot.position - 0.5 * SKIN * spot.footprint * spot.normal, beyond, size);
    vec3 normal = shadingNormal(spot, ray.direction);
    float eta = isGlass ? medium.index / beyond.index : 1.0;
    float reflected = eta == 1.0 ? 0.0 : reflectance(-dot(normal, ray.direction), eta);
    // Like a mesh, what is partly opaque shows only the faces that are turned to the eye.
    float opacity = isGlass || hit.side > 0.0 ? 1.0 - surface.transparency : 0.0;
    bool isTotal = reflected == 1.0;
    reflected = isTotal ? 0.0 : reflected;
    if (!isGlass || isTotal) beyond = medium;
    return Crossing(opacity, reflected, mix(1.0, surface.transmission * (1.0 - reflected), opacity), eta != 1.0,
                    isTotal ? reflect(ray.direction, normal) : refract(ray.direction, normal, eta), beyond);
}

// Which side of the surface a ray begins on follows from the true normal.
Ray rayFrom(Spot spot, vec3 direction, float spread) {
    vec3 origin = spot.position + 0.5 * SKIN * spot.footprint * sign(dot(direction, spot.normal)) * spot.normal;
    return Ray(origin, normalize(direction), vec2(0.0, FURTHEST_RAY), vec2(spot.footprint, spread), 0.0);
}
#endif

// Follows a ray that has been traced. If it is drawn over the opaque picture, a straight ray ends at what that holds already.
// A path that `stops` does not go on past a first surface that is only partly opaque.
Seen follow(Ray ray, Hit hit, Spot spot, bool isOverPicture, bool stops) {
    Seen seen = Seen(vec3(0.0), vec3(0.0), 0.0, vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
    vec3 weight = vec3(1.0), probed = UNPROBED;
    bool isMirrored = false, isBent = false, isFirst = true, goesOn = true;
#ifdef MIRRORS
    Mirror mirror = NO_MIRROR;
#endif
#ifdef SEES_THROUGH
#ifdef SHOWS_TRANSPARENT
    Medium medium = mediumAt(ray.origin + ray.range.x * ray.direction);
#else
    Medium medium = AIR;
#endif
    Medium mirrorMedium = medium;
    float travelled = ray.range.x;
    bool isTinted = !isAir(medium), isPastMesh = false;
    int surfacesLeft = MAX_SURFACES;
#endif
    // Going round keeps one copy of the shading's code.
#if defined(MIRRORS) || defined(SEES_THROUGH)
    while (goesOn)
#endif
    {
        float cover = 1.0, opacity = 1.0, glassReflectance = 0.0, tracedShare = 0.0;
        bool isShaded = hit.part != 0;
        vec3 missed = SHADES_MISSES ? backdropTowards(ray.direction) : vec3(0.0);
        goesOn = false;
#ifdef MIRRORS
        if (isFirst) tracedShare = tracedShareOf(spot.surface);
        // What a blurred image shows is no sharper than that image, and its glints would only be grain.
        if (isMirrored) spot.surface.roughness = max(spot.surface.roughness, min(2.0 * sqrt(mirror.alpha), 0.7));
        if (isMirrored) missed = mirror.rays > 1.0 && !isBent ? mirror.skyImage : SHADES_MISSES ? missed : skyTowards(ray.direction);
#endif
#ifdef SEES_THROUGH
        vec3 entering = weight;
        weight *= tintOver(medium, hit.t - travelled);
        if (isTinted && !isMirrored && !isPastMesh && seen.endDistance + hit.t > meshDistance) {
            isPastMesh = true;
            seen.endWeight = entering * tintOver(medium, meshDistance - seen.endDistance - travelled);
        }
        Crossing crossing = crossingAt(ray, hit, spot, medium);
        goesOn = isShaded && isSeenThrough(spot.surface);
#ifndef SHOWS_TRANSPARENT
        goesOn = goesOn && !isFirst;
#endif
#ifdef HAS_HOST_COLOR
        vec4 picture = isBent && !isMirrored ? pictureAlong(ray, hit, !goesOn) : vec4(-1.0);
        if (picture.w >= 0.0) {
            seen.picture = entering * tintOver(medium, picture.w - travelled) * picture.rgb;
            weight = vec3(0.0);
            goesOn = false;
        }
#endif
        if (goesOn) {
            opacity = crossing.opacity;
            glassReflectance = crossing.reflectance;
            cover = crossing.bends ? 1.0 : 1.0 - crossing.onwards;
        } else if (!isMirrored) {
            bool showsBehind = (isOverPicture && !isBent) || (!isShaded && (!SHADES_MISSES || KNOWS_ALL_KINDS == 0));
            if (showsBehind) {
                seen.through = isTinted ? weight : vec3(0.0);
                seen.around = isTinted ? 0.0 : weight.x;
                weight = vec3(0.0);
            }
        }
        isShaded = isShaded && weight != vec3(0.0) && opacity > 0.0;
#endif
        float importance = max(weight.x, max(weight.y, weight.z)) * (glassReflectance > 0.0 ? glassReflectance : opacity);
#if SKY_SHADOWS && defined(SKY_PROBES)
        // Probes stand on what is opaque and straight ahead. They also serve what glass shows near there, and an image that is
        // too faint to be worth rays of its own.
        float strength = importance;
#ifdef MIRRORS
        if (isMirrored) strength *= mirror.rays;
#endif
        vec3 here = probedSky(spot);
        if (!isMirrored) probed = here;
#ifdef SHOWS_TRANSPARENT
        float doubt = isMirrored || goesOn ? 1.0 : smoothstep(0.2, 0.6, here.z);
#else
        float doubt = float(!isFirst);
#endif
        probed.z = 1.0 - doubt * (here.y < 0.0 ? 1.0 : smoothstep(0.2, 0.7, strength));
#endif
#if defined(SEEKS_SKY) && defined(MIRRORS)
        // A window may be in the open and its room in the dark, so only the ends of one image's paths share.
        spotsPerSearch = isMirrored && !goesOn ? min(mirror.rays, MAX_SPOTS_PER_SEARCH) : 1.0;
        if (isFirst) borrowersLeft = 0.0;
#endif
        Shading shading = Shading(vec3(0.0), vec3(0.0), vec3(0.0), 1.0);
#if VISIBLE_SKY || defined(MIRRORS) || defined(SEES_THROUGH)
        if (isShaded)
#endif
        shading = shade(spot, ray, tracedShare, glassReflectance, probed, importance);
        vec3 arriving = throughAir(shading.light * (opacity / max(cover, 1e-9)), ray, hit.t, shading.airShare);
        arriving = weight * cover * ((hit.part == 0 ? missed : arriving) + glowUpTo(ray, hit.t));
        seen.light += arriving;
#ifdef MIRRORS
        if (isFirst) mirror = mirrorAt(spot, ray, weight * shading.specular * (opacity * transmittance(hit.t)), shading.skyImage);
#endif
#ifdef SEES_THROUGH
        if (isFirst) mirrorMedium = medium;
        if (!isMirrored && (!goesOn || crossing.bends)) seen.endDistance += hit.t;
        if (!isMirrored && (isPastMesh || !goesOn)) seen.endLight += arriving;
        if (!isMirrored && !isPastMesh && !goesOn) seen.endWeight = weight;
        if (goesOn) {
            isTinted = isTinted || spot.surface.transmission > 1e-3;
            weight *= crossing.onwards * (crossing.bends ? transmittance(hit.t) : 1.0);
            medium = crossing.medium;
            travelled = crossing.bends ? 0.0 : hit.t;
            isBent = isBent || crossing.bends;
            if (crossing.bends) {
                ray = rayFrom(spot, crossing.direction, ray.footprint.y);
                transparentFrom = -FAR;
            } else {
                passBy(ray, hit);
            }
            // A ray that is trapped, or among too many layers, goes on to what is opaque.
            if (--surfacesLeft == 0) transparentFrom = FAR;
            if (surfacesLeft == 0) medium = AIR;
            bool ends = stops && !isTinted && !isMirrored;
            if (ends) seen.around = weight.x;
            goesOn = !ends && dot(weight, vec3(1.0)) > 3e-3;
        }
#endif
#ifdef MIRRORS
        if (!goesOn && mirror.left > 0.0) {
            goesOn = isMirrored = true;
            isBent = false;
            ray = nextRay(mirror);
            weight = mirror.weight;
#ifdef SEES_THROUGH
            medium = mirrorMedium;
            travelled = 0.0;
            transparentFrom = -FAR;
            surfacesLeft = MAX_SURFACES;
#endif
        }
#endif
#if defined(MIRRORS) || defined(SEES_THROUGH)
        if (!goesOn) break;
        isFirst = false;
        hit = trace(ray);
        spot = spotAt(ray, hit);
#endif
    }
    return seen;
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
    light = toneMapped(exposure * follow(ray, hit, spot, false, false).light);
    return SHADES_MISSES || hit.part != 0;
}
