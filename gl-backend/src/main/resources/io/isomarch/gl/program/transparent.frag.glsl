// One layer of what is transparent: the colour to add to the host's pixel, and the factor for what that holds.
#include <blending>
#include <pixel-ray>

uniform int layer; // from the nearest
uniform bool isLastLayer; // which takes in all behind it
uniform bool encodesSrgb;
uniform vec2 sampleOffset;
uniform float samplesSoFar;
// Blending adds up the colours of a pixel's samples, and keeps the greatest of the last channels.
layout(location = 0) out vec4 colorAndNearness;
layout(location = 1) out vec4 factorAndSamples;

void main() {
    Ray ray = pixelRay(sampleOffset);
    // The eye may be under water, and then all that it sees is one layer.
    bool isWithin = !isAir(mediumAt(ray.origin + ray.range.x * ray.direction));
    Hit hit;
    Spot spot;
    bool shows = false;
    int passed = 0;
    for (int left = 64; left > 0; left--) {
        hit = trace(ray, pixelGap(), pixelEntry());
        spot = spotAt(ray, hit);
        bool isClear = hit.part != 0 && isSeenThrough(spot.surface), isGlass = spot.surface.transmission > 1e-3;
        bool counts = isGlass || (hit.side > 0.0 && spot.surface.transparency < 1.0);
        shows = passed == layer && (isWithin || (isClear && counts));
        if (shows || isWithin || isGlass || !isClear) break;
        passed += int(counts);
        passBy(ray, hit);
    }
    vec3 color = vec3(0.0), factor = vec3(1.0);
    shows = shows && ray.range.x <= ray.range.y;
    while (shows) {
        color = blendTerms(follow(ray, hit, spot, true, !isLastLayer), encodesSrgb, factor);
        if (hit.part >= 0) break;
    }
    colorAndNearness = vec4(color, shows ? -(isWithin ? ray.range.x : hit.t) : -FAR);
    factorAndSamples = vec4(factor, samplesSoFar);
}
