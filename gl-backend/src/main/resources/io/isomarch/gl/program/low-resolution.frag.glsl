// The scene at a lower resolution, for upsample.frag.glsl.
#include <object-mark> if NEEDS_OBJECT
#include <pixel-ray>
#include <trace-and-shade>

layout(location = 0) out vec4 lightAndCoverage;
layout(location = 1) out vec4 normalAndT;
#ifdef FOR_HOOK
layout(location = 2) out vec4 colorAndRoughness;
layout(location = 3) out vec4 emissionAndMetalness;
#endif

const float MAX_HALF_FLOAT = 65504.0;

void main() {
    Hit hit;
    Fragment fragment;
    Ray ray = pixelRay();
    bool seen = traceAndShade(ray, hit, fragment);
    float t = dot(fragment.position - ray.origin, ray.direction);
    lightAndCoverage = seen ? vec4(min(fragment.light, MAX_HALF_FLOAT), 1.0) : vec4(0.0);
    normalAndT = seen && fragment.normal != vec3(0.0) ? vec4(fragment.normal, t) : vec4(0.0);
#ifdef NEEDS_OBJECT
    if (normalAndT.xyz != vec3(0.0)) normalAndT.xyz = markedNormal(normalAndT.xyz, fragment.objectId);
#endif
#ifdef FOR_HOOK
    colorAndRoughness = vec4(fragment.color, fragment.roughness);
    emissionAndMetalness = vec4(min(fragment.emission, MAX_HALF_FLOAT), fragment.metalness);
#endif
}
