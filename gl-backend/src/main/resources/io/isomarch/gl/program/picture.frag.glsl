// The picture with its geometry, for a pass that upsamples it or smooths its edges.
#include <object-mark> if NEEDS_OBJECT
#include <pixel-ray>
#include <trace-and-shade>

layout(location = 0) out vec4 lightAndCoverage;
layout(location = 1) out vec4 normalAndT;
#ifdef FOR_HOOK
layout(location = 2) out vec4 colorAndRoughness;
layout(location = 3) out vec4 emissionAndMetalness;
layout(location = 4) out vec4 tiltedNormal;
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
#ifdef NEEDS_OBJECT
    if (normalAndT.xyz != vec3(0.0)) normalAndT.xyz = markedNormal(normalAndT.xyz, fragment.objectId);
#endif
#ifdef FOR_HOOK
    colorAndRoughness = vec4(fragment.color, fragment.roughness);
    emissionAndMetalness = vec4(min(fragment.emission, MAX_HALF_FLOAT), fragment.metalness);
    tiltedNormal = vec4(fragment.normal, 0.0);
#endif
}
