// Marches one part, or meets the planes, into the G-buffer. The depth test keeps the nearest.
#include <object-mark> if NEEDS_OBJECT
#include <opaque>
#include <pixel-ray>
#include <spot>

uniform float depthScale;
layout(location = 0) out vec4 normalAndT;
layout(location = 1) out vec4 colorAndSlope;
layout(location = 2) out vec4 emissionAndMetalness;

const float MAX_HALF_FLOAT = 65504.0;

void main() {
    Ray ray = pixelRay();
    Hit hit = traceOpaque(ray, vec2(FAR), 0);
    Spot spot = spotAt(ray, hit);
#ifdef COUNTS
    normalAndT = vec4(stepCount, evaluationCount, ranOutOfSteps, 0.0);
#else
    if (hit.part == 0) discard;
    // A float's own precision, whatever the host's projection. Under depth clamp, t may be negative.
    gl_FragDepth = hit.t > 1e-9 ? min(hit.t * depthScale, 1.0) : 1e-28 / (1.0 - hit.t);
#ifdef NEEDS_OBJECT
    spot.normal = markedNormal(spot.normal, int(readPartHeader(hit.part).object));
#endif
    normalAndT = vec4(spot.normal, hit.t);
    // There is no texture unit for more, so the colour and the roughness share two floats, in twelve bits each.
    vec4 roots = floor(4095.0 * sqrt(clamp(vec4(spot.surface.color, spot.surface.roughness), 0.0, 1.0)) + 0.5);
    colorAndSlope = vec4(4096.0 * roots.xy + roots.zw, spot.surface.slope.xy);
    emissionAndMetalness = vec4(min(spot.surface.emission, MAX_HALF_FLOAT), spot.surface.metalness);
#endif
}
