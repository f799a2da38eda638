// What can be seen through, and how much light passes it.
#include <part>
#include <ray>
#include <transparent-kinds>

// Where faces coincide, a transparent one counts as this many footprints further off than an opaque one.
const float SKIN = 0.25;

// A clay's paint is rounded by less than this.
bool isSeenThrough(Surface surface) {
    return surface.transparency + surface.transmission > 8e-3;
}

Surface surfaceAt(Part part, vec3 position, vec3 normal) {
    return objectSurface(part.row, localPoint(part, position), normal, vec3(0.0), mat2x3(0.0));
}

// The share of light that is left in its shadow. Glass scatters some, and is taken to be as thick as its thinnest piece.
float lightThrough(Part part, Surface surface) {
    vec3 tint = pow(max(surface.color, 1e-6), vec3(min(part.featureSize, 1.0)));
    return isSeenThrough(surface) ? mix(surface.transmission * dot(tint, vec3(0.24)), 1.0, surface.transparency) : 0.0;
}

// The same for a ray that has met a part's surface at t. One part may be both glass and stone, so it is the least of all up to the end.
float lightThrough(Part part, Ray ray, float t, float end) {
#if HAS_MIXED_KINDS
    vec3 origin = localPoint(part, ray.origin), direction = localVector(part, ray.direction);
    float least = 1.0, creep = 0.5 * ray.footprint.x, depth = -roundingAt(part, origin + t * direction);
    bool isInside = false;
    for (int i = 0; i < 128; i++) {
        vec2 here = partField(part, origin + t * direction, creep, 2.0 * creep);
        bool isAtSurface = i == 0 || isInside != (here.x < depth) || (part.isTight && abs(here.x) < creep);
        if (isAtSurface) least = min(least, lightThrough(part, surfaceAt(part, ray.origin + t * ray.direction, -ray.direction)));
        isInside = here.x < depth;
        t += max(abs(here.y), creep);
        creep *= 1.05;
        if (least == 0.0 || t > end || !isMixed(part.row.kind)) break;
    }
    return least;
#else
    return lightThrough(part, surfaceAt(part, ray.origin + t * ray.direction, -ray.direction));
#endif
}
