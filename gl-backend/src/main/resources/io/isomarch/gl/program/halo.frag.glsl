// Glow alone, added to the host's pixels. It is depth tested at its brightest point along the ray.
#include <output>
#include <path>
#include <pixel-ray>

void main() {
    Ray ray = pixelRay();
    float t;
    vec3 light = haloAlong(ray, t);
    if (light == vec3(0.0)) discard;
    gl_FragDepth = windowDepthAt(ray.origin + t * ray.direction);
    pixelColor = vec4(encodesSrgb ? linearToSrgb(light) : light, 0.0);
}
