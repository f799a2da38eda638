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

Ray pixelRay() {
    vec2 ndc = ndcAt(pixelCoord());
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
    float clear = HAS_SOLIDS && tileSize > 0.0 ? texelFetch(cones, ivec2(pixelCoord() / tileSize), 0).x : range.x;
#endif
    return Ray(start, direction, range, pixelFootprint(ndc), clear);
}
