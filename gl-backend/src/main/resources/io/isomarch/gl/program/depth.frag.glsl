// Depth alone. The bias moves it along the ray: x is a distance, and y is in pixels, scaled by the surface's slope.
#include <pixel-ray>
#include <trace-and-shade>
#include <world>

uniform vec2 depthBias;
uniform bool isShadowMap;

#ifdef HAS_HOOK
void writeFragment(Fragment fragment);
#endif

float slopeBias(Ray ray, Hit hit, vec3 normal) {
    float facing = clamp(abs(dot(normal, ray.direction)), 0.1, 1.0);
    return depthBias.y * footprintAt(ray, hit.t) * sqrt(1.0 - facing * facing) / facing;
}

void main() {
    tracesCastersOnly = isShadowMap;
    Ray ray = pixelRay();
    float bias = depthBias.x;
#ifdef HAS_HOOK
    Hit hit;
    Fragment fragment;
    vec3 normal;
    traceAndShade(ray, hit, fragment, normal);
    bias += slopeBias(ray, hit, normal);
#else
    Hit hit = traceOpaque(ray, pixelGap(), pixelEntry());
#ifdef HAS_SLOPE_BIAS
    bias += slopeBias(ray, hit, spotAt(ray, hit).normal);
#endif
#endif
    if (hit.part == 0) discard;
    float depth = windowDepthAt(ray.origin + (hit.t + bias) * ray.direction);
    gl_FragDepth = depth;
#ifdef HAS_HOOK
    fragment.depth = depth;
    writeFragment(toWorldSpace(fragment));
#endif
}
