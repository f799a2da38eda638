// Traces and shades a ray. The fragment's position is in the scene's space, relative to the eye. A miss has no normal.
#include <fragment>
#include <object-mark> if NEEDS_OBJECT
#include <pixel-ray>
#include <g-buffer> if DEFERRED
#include <debug> if DEBUG_VIEW
#include <opaque>
#include <path> unless DEBUG_VIEW

#if defined(IN_PROXY_BOX) || (defined(FOR_HOOK) && defined(DEBUG_VIEW))
const bool DRAWS_MISSES = false;
#else
const bool DRAWS_MISSES = SHADES_MISSES;
#endif

// False if there is nothing to draw. The fragment's normal is tilted by any bumps, and the true one is not.
bool traceAndShade(Ray ray, out Hit hit, out Fragment fragment, out vec3 trueNormal) {
#ifdef DEFERRED
    hit = storedHit(ray);
#else
    hit = traceOpaque(ray, pixelGap(), pixelEntry());
#endif
    fragment = Fragment(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, vec3(0.0), 0.0, 0, vec3(0.0), vec2(0.0));
    trueNormal = vec3(0.0);
    bool seen = hit.part != 0 || DRAWS_MISSES;
    // This runs once at most, since no part is negative. llvmpipe would drag an if's mask through every loop within.
    while (seen) {
#ifdef DEFERRED
        Spot spot = storedSpot(ray, hit);
#else
        Spot spot = spotAt(ray, hit);
#endif
        vec3 traced = spot.position;
#ifdef NEEDS_LIGHT
        seen = shadePixel(ray, hit, spot, fragment.light);
#endif
        fragment.position = spot.position;
        // A debug view may move the point, even that of a miss, onto its slice plane.
        trueNormal = spot.position != traced ? -ray.direction : hit.part != 0 ? spot.normal : vec3(0.0);
        fragment.normal = trueNormal == spot.normal ? shadingNormal(spot, ray.direction) : trueNormal;
#ifdef FOR_HOOK
        if (hit.part == 0) spot.surface = BARE;
#endif
        fragment.color = spot.surface.color;
        fragment.emission = spot.surface.emission;
        fragment.roughness = spot.surface.roughness;
        fragment.metalness = spot.surface.metalness;
#if defined(NEEDS_OBJECT) && defined(DEFERRED)
        fragment.objectId = objectMarkedIn(spot.normal);
#elif defined(NEEDS_OBJECT)
        if (hit.part != 0 && spot.position == traced) fragment.objectId = int(readPartHeader(hit.part).object);
#endif
#if defined(FOR_HOOK) && !defined(DEBUG_VIEW)
        // A host that does its own shading gets the sky as emission.
        if (hit.part == 0) fragment.emission = backdropTowards(ray.direction);
#endif
        if (hit.part >= 0) break;
    }
    return seen;
}
