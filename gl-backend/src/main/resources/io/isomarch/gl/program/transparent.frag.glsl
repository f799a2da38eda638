// One layer of what is transparent: the colour to add to the host's pixel, and the factor for what that holds.
#include <blending>
#include <picture-depth>

uniform int layer; // from the nearest
uniform bool isLastLayer; // which takes in all behind it
uniform bool encodesSrgb;
uniform vec2 sampleOffset;
uniform float samplesSoFar;
// Blending adds up the colours of a pixel's samples, and keeps the greatest of the last channels.
layout(location = 0) out vec4 colorAndNearness;
layout(location = 1) out vec4 factorAndSamples;
#ifdef HAS_HOST_COLOR
const bool SEEKS_OPAQUE = false;
#else
const bool SEEKS_OPAQUE = true;
// The same for a pixel where a mesh stands before what glass shows, which is so if its depth is nearer than this nearness.
layout(location = 2) out vec4 overMeshColorAndNearness;
layout(location = 3) out vec4 overMeshFactorAndPicture; // the picture's distance, or 0 if a mesh would change nothing
#endif

void main() {
    Ray ray = pixelRay(sampleOffset), straight = ray;
    // The eye may be under water, and then all that it sees is one layer.
    bool isWithin = !isAir(mediumAt(ray.origin + ray.range.x * ray.direction));
    Hit hit = Hit(0.0, 0, 1.0, vec3(0.0));
    Spot spot = Spot(vec3(0.0), vec3(0.0), 0.0, BARE);
    bool shows = false;
    int passed = 0;
    float opaqueT = FAR; // of what the scene has left in the depth buffer
    for (int left = 64; left > 0; left--) {
        Hit next = trace(straight, pixelGap(), pixelEntry());
        Spot there = spotAt(straight, next);
        bool isClear = next.part != 0 && isSeenThrough(there.surface), isGlass = there.surface.transmission > 1e-3;
        bool counts = isGlass || (next.side > 0.0 && there.surface.transparency < 1.0), mayBend = isWithin || isGlass;
        if (!shows) {
            shows = passed == layer && (isWithin || (isClear && counts));
            hit = next;
            spot = there;
            if (shows ? !SEEKS_OPAQUE || !(mayBend || isLastLayer) : mayBend) break;
            if (shows) straight.range.y = visibleRange(ray.origin, ray.direction).y;
        }
        if (!isClear && next.part != 0) opaqueT = next.t;
        if (!isClear) break;
        passed += int(counts);
        passBy(straight, next);
    }
    Seen seen = Seen(vec3(0.0), vec3(0.0), 1.0, vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
    shows = shows && ray.range.x <= ray.range.y;
    if (SEEKS_OPAQUE) meshDistance = pictureDistance(ray);
    while (shows) {
        seen = follow(ray, hit, spot, true, !isLastLayer);
        if (hit.part >= 0) break;
    }
    vec3 factor;
    colorAndNearness = vec4(blendTerms(seen, encodesSrgb, factor), shows ? -(isWithin ? ray.range.x : hit.t) : -FAR);
    factorAndSamples = vec4(factor, samplesSoFar);
#ifndef HAS_HOST_COLOR
    bool differs = seen.endWeight != vec3(0.0);
    seen.light = max(seen.light - seen.endLight, 0.0);
    if (differs) seen.through = seen.endWeight;
    overMeshColorAndNearness = vec4(blendTerms(seen, encodesSrgb, factor), -min(opaqueT, differs ? seen.endDistance : FAR));
    overMeshFactorAndPicture = vec4(factor, differs ? max(meshDistance, 1e-30) : 0.0);
#endif
}
