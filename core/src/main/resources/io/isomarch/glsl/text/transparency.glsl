// What can be seen through, and how much light passes it.
#include <part>
#include <transparent-kinds>

// Where faces coincide, a transparent one counts as this many footprints further off than an opaque one.
const float SKIN = 0.25;

// A clay's paint is rounded by less than this.
bool isSeenThrough(Surface surface) {
    return surface.transparency + surface.transmission > 8e-3;
}

Surface surfaceAt(Part part, vec3 position, vec3 normal) {
    return objectSurface(part.row, localPoint(part, position), normal, mat2x3(0.0));
}

// The share of light that is left in its shadow. Glass scatters some, and is taken to be as thick as its thinnest piece.
float lightThrough(Part part, Surface surface) {
    vec3 tint = pow(max(surface.color, 1e-6), vec3(min(part.featureSize, 1.0)));
    return isSeenThrough(surface) ? mix(surface.transmission * dot(tint, vec3(0.24)), 1.0, surface.transparency) : 0.0;
}
