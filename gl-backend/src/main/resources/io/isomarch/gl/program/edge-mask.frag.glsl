// Finds the pixels at silhouettes and creases, and lets only those pass the depth test. The others' samples lie on their own surface.
#include <samples>

#ifdef MULTISAMPLED
layout(location = 0) out vec4 samples;
#endif

// In footprints. A crease of a right angle bends the distances by 2 in all.
const float LEAST_BEND = 0.35;

float distanceAt(int number) {
    return texelFetch(pictureGeometry, windowTexel(neighbour(number)), 0).w;
}

void main() {
    float own = distanceAt(0);
    vec4 around = vec4(distanceAt(1), distanceAt(2), distanceAt(3), distanceAt(4));
    // In perspective it is the inverse of the distance that is nearly linear across a plane.
    bool isParallel = pixelWidths.x > 0.0;
    vec4 rise = (around - own) * (isParallel ? vec4(1.0) : own / max(around, 1e-18));
    vec2 bend = abs(rise.xz + rise.yw);
    float footprint = pixelWidths.x + own * pixelWidths.y;
    bool isEdge = own == 0.0 ? around != vec4(0.0) : any(equal(around, vec4(0.0))) || max(bend.x, bend.y) > LEAST_BEND * footprint;
    gl_FragDepth = float(isEdge);
#ifdef MULTISAMPLED
    vec4 change = 0.5 * ((rise.y - rise.x) * sampleX + (rise.w - rise.z) * sampleY);
    samples = tagged(own == 0.0 ? vec4(0.0) : own + (isParallel ? change : change * own / (own - change)), ivec4(0), 7);
#endif
}
