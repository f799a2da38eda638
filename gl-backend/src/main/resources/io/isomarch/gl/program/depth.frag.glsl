// Depth alone. The bias moves it along the ray: x is a distance, and y is in pixels, scaled by the surface's slope.
#include <pixel-ray>
#include <trace-and-shade>
#include <world>

uniform vec2 depthBias;
uniform bool isShadowMap;

#ifdef HAS_HOOK
void writeFragment(Fragment fragment);
#endif

void main() {
    tracesCastersOnly = isShadowMap;
    Ray ray = pixelRay();
    float bias = depthBias.x;
#if defined(HAS_HOOK) || defined(HAS_SLOPE_BIAS)
    Hit hit;
    Fragment fragment;
    traceAndShade(ray, hit, fragment);
    float facing = clamp(abs(dot(fragment.normal, ray.direction)), 0.1, 1.0);
    bias += depthBias.y * (ray.footprint.x + hit.t * ray.footprint.y) * sqrt(1.0 - facing * facing) / facing;
#else
    Hit hit = trace(ray, pixelGap());
#endif
    if (hit.part == 0) discard;
    float depth = windowDepthAt(ray.origin + (hit.t + bias) * ray.direction);
    gl_FragDepth = depth;
#ifdef HAS_HOOK
    fragment.depth = depth;
    writeFragment(toWorldSpace(fragment));
#endif
}
