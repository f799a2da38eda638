// This pixel's primary ray, shortened by the passes before.
#include <ray>
#include <row>
#include <view>

#ifdef STOPS_AT_HOST_DEPTH
// From host-depth.frag.glsl.
uniform sampler2D hostDepth;
uniform float depthSign; // 1 if clip depth grows with distance, otherwise -1
#endif

// From cone.frag.glsl. A tile size of 0 means that it did not run.
uniform sampler2D cones;
uniform float tileSize;

// How far the ray is clear of all parts, a later stretch that is clear too, and where it enters the index.
vec4 pixelCone() {
    const vec4 NO_CONE = vec4(-FAR, FAR, FAR, 0.0);
#ifdef LONE
    if (LONE_POROUS == 0) return NO_CONE;
#endif
    // Outside a branch, all callers share one fetch.
    vec4 cone = texelFetch(cones, ivec2(pixelCoord() * (1.0 / (tileSize > 0.0 ? tileSize : FAR))), 0);
    return tileSize > 0.0 ? cone : NO_CONE;
}

vec2 pixelGap() {
#ifdef LONE
    return pixelCone().yz;
#else
    return vec2(FAR);
#endif
}

int pixelEntry() {
#if defined(LONE) || defined(ONE_PART)
    return 0;
#else
    return int(pixelCone().w);
#endif
}

// The offset from the pixel's centre is at most half a pixel.
Ray pixelRay(vec2 offset) {
    vec2 ndc = ndcAt(pixelCoord() + offset);
    vec3 start = rayStartAt(ndc);
    vec3 direction = rayDirectionAt(ndc);
    vec2 range = visibleRange(start, direction);
#ifdef STOPS_AT_HOST_DEPTH
    float limit = texelFetch(hostDepth, ivec2(pixelCoord()), 0).x;
    if (abs(limit) <= 1.0) range = clipRange(range, start, direction, depthSign * (limit * clipW - clipDepth));
#endif
#ifdef ONE_PART
    float clear = range.x;
#else
    float clear = HAS_SOLIDS ? pixelCone().x : range.x;
#endif
    return Ray(start, direction, range, pixelFootprint(ndc), clear);
}

// How a point moves that keeps its distance along the ray, for a pixel across and a pixel up.
mat2x3 pixelSteps(vec2 ndc, vec3 direction, float t) {
    mat2x3 turns = mat2x3(rayDirections) - outerProduct(direction, direction * mat2x3(rayDirections));
    mat2x3 steps = mat2x3(rayStarts) + turns * (t / length(rayDirections * vec3(ndc, 1.0)));
    return mat2x3(steps[0] * pixelSize.x, steps[1] * pixelSize.y);
}

Ray pixelRay() {
    return pixelRay(vec2(0.0));
}
