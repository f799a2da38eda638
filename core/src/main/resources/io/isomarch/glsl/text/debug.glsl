// Views of what the marcher sees, in place of the shading. Colours are written as a display shows them.
#include <hash>
#include <march>
#include <spot>
#include <srgb>

uniform vec4 debugPlane; // a unit normal, and the origin's height above the plane
uniform float debugLength;

#if defined(STEPS_VIEW) || defined(SLICE_VIEW)
const bool SHADES_MISSES = true;
#else
const bool SHADES_MISSES = false;
#endif

#ifdef SLICE_VIEW
const float CONTOURS = 12.0;

// The scene's field, up to a limit.
float fieldAt(vec3 p, float limit) {
    float field = limit;
    for (int i = 0; i < planeCount; i++) field = min(field, dot(planes[i].xyz, p) + planes[i].w);
    Walk walk = walkAround(p, limit);
    for (int address = nextPart(walk, vec2(0.0)); address != 0; address = nextPart(walk, vec2(0.0))) {
        Part part = loadPart(address);
        field = min(field, partField(part, localPoint(part, p), 0.0, FAR).x);
    }
    return field;
}

vec3 contourColor(float field, float pixel) {
    float levels = abs(field) / debugLength;
    float fade = field > 0.0 ? 1.0 - levels / CONTOURS : 1.0 / (1.0 + levels / CONTOURS);
    vec3 color = mix(vec3(0.1, 0.11, 0.13), field > 0.0 ? vec3(0.95, 0.62, 0.25) : vec3(0.3, 0.62, 0.95), fade);
    float line = 1.0 - smoothstep(0.25, 1.0, abs(levels - floor(levels + 0.5)) * debugLength / pixel);
    return mix(color * (1.0 - 0.5 * line * min(2.0 * fade, 1.0)), vec3(1.0), 1.0 - smoothstep(0.5, 1.5, abs(field) / pixel));
}
#endif

// Black at no steps, blue at 4, green at 16, yellow at 64 and red from 256.
vec3 heatOf(int steps) {
    vec4 passed = clamp(0.5 * log2(max(float(steps), 1.0)) - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    return vec3(passed.z, passed.y - passed.w, passed.x - passed.y);
}

// A slice moves the spot onto its plane, for the sake of the depth.
bool shadePixel(Ray ray, Hit hit, inout Spot spot, out vec3 light) {
    bool drawn = hit.part != 0;
#if defined(NORMALS_VIEW)
    vec3 color = 0.5 + 0.5 * spot.normal;
#elif defined(DEPTH_VIEW)
    vec3 color = vec3(max(1.0 - hit.t / debugLength, 0.0));
#elif defined(OBJECTS_VIEW)
    float hue = cellHash(vec3(hit.part & 4095, hit.part >> 12, 0));
    vec3 color = 0.6 + 0.35 * cos(6.2831853 * (hue + vec3(0.0, 1.0, 2.0) / 3.0));
#elif defined(STEPS_VIEW)
    vec3 color = ranOutOfSteps ? vec3(1.0, 0.0, 1.0) : heatOf(stepCount);
    drawn = drawn || stepCount > 0;
#else
    float rate = dot(debugPlane.xyz, ray.direction);
    float t = rate == 0.0 ? -FAR : -(dot(debugPlane.xyz, ray.origin) + debugPlane.w) / rate;
    drawn = t >= ray.range.x && t <= ray.range.y;
    spot.position = ray.origin + (drawn ? t : 0.0) * ray.direction;
    vec3 color = contourColor(fieldAt(spot.position, CONTOURS * debugLength), max(footprintAt(ray, t), 1e-20));
#endif
    light = srgbToLinear(color);
    return drawn;
}
