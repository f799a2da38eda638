// Finds the spots that need no more of the sky's cones than have been gathered, and moves their depth out of the parts' reach.
#include <lights>
#include <pixel-ray>

uniform int gatheredSteps;
layout(location = 0) out vec4 sought;

void main() {
    Ray ray = pixelRay();
    Hit hit = storedHit(ray);
    Spot spot = storedSpot(ray, hit);
    vec3 normal = shadingNormal(spot, ray.direction);
    vec2 skyShares = vec2(0.0);
#if SKY_SHADOWS
    skySteps = (1 << gatheredSteps) - 1;
    directLight(spot, normal, ray, skyIrradiance(normal), skyShares);
#endif
    if (hit.part != 0 && skyShares.x < 1.0) discard;
    gl_FragDepth = 1.0;
    sought = vec4(0.0);
}
