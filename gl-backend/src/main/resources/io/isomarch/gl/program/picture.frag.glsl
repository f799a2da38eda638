// The picture with its geometry, for a pass that upsamples it or smooths its edges.
#include <pixel-ray>
#include <trace-and-shade>

uniform bool smooths; // and then the geometry is as the chunk edges reads it
layout(location = 0) out vec4 lightAndCoverage;
layout(location = 1) out vec4 normalAndT;
#ifdef FOR_HOOK
layout(location = 2) out vec4 colorAndRoughness;
layout(location = 3) out vec4 emissionAndMetalness;
layout(location = 4) out vec4 tiltedNormalAndObject;
#endif

const float MAX_HALF_FLOAT = 65504.0;

void main() {
    Hit hit;
    Fragment fragment;
    Ray ray = pixelRay();
    vec3 normal;
    bool seen = traceAndShade(ray, hit, fragment, normal);
#ifdef DEBUG_VIEW
    float t = dot(fragment.position - ray.origin, ray.direction);
#else
    float t = hit.t;
#endif
    lightAndCoverage = seen ? vec4(min(fragment.light, MAX_HALF_FLOAT), 1.0) : vec4(0.0);
    normalAndT = seen && normal != vec3(0.0) ? vec4(normal, t) : vec4(0.0);
    if (smooths && normalAndT.w != 0.0) {
        vec2 slopes = normal * pixelSteps(ndcAt(pixelCoord()), ray.direction, t) / greater(-dot(normal, ray.direction), 1e-4);
        // Only the outside of a solid can be followed by its field.
        normalAndT.xyz = vec3(slopes, hit.planeNormal == vec3(0.0) && hit.side > 0.0 ? hit.part : 0);
    }
#ifndef FOR_HOOK
    // In place of the coverage: the depth, or -1 for the sky.
    if (smooths && seen) lightAndCoverage.a = normalAndT.w == 0.0 ? -1.0 : greater(windowDepthAt(fragment.position), 1e-30);
#else
    colorAndRoughness = vec4(fragment.color, fragment.roughness);
    emissionAndMetalness = vec4(min(fragment.emission, MAX_HALF_FLOAT), fragment.metalness);
    tiltedNormalAndObject = vec4(fragment.normal, fragment.objectId);
#endif
}
