// The host's view: rays from pixels, and window depth from points. Positions are relative to the eye.
uniform vec2 viewportCorner;
uniform vec2 pixelSize; // in clip space; y is negative where the clip origin is at the top
uniform mat3 rayDirections;
uniform vec2 rayRange;
uniform vec2 depthRange;
// The near and far planes, positive on the visible side. Under depth clamp they cut nothing.
uniform vec4 clipPlanes[2];
uniform bool clampsDepth;
// A pixel's width at the start of its ray, and what it gains per unit of rayDirections.
uniform vec2 pixelWidths;

// The rows of the projection for z, mapped to 0..1, and for w.
#define clipDepth clipPlanes[0]
#define clipW (clipPlanes[0] + clipPlanes[1])

#ifdef LONE
// Such a program draws only views in perspective.
const bool MAY_BE_PARALLEL = false;
const mat3x4 rayStarts = mat3x4(0.0);
#else
const bool MAY_BE_PARALLEL = true;
uniform mat3x4 rayStarts;
#endif

vec2 pixelCoord() {
    return gl_FragCoord.xy - viewportCorner;
}

vec2 ndcAt(vec2 pixel) {
    return pixel * pixelSize - sign(pixelSize);
}

vec3 rayStartAt(vec2 ndc) {
    return rayStarts[0].xyz * ndc.x + rayStarts[1].xyz * ndc.y;
}

vec3 rayDirectionAt(vec2 ndc) {
    return normalize(rayDirections * vec3(ndc, 1.0));
}

// A pixel's width at the start of its ray, and what it gains per unit.
vec2 pixelFootprint(vec2 ndc) {
    vec3 along = rayDirections * vec3(ndc, 1.0);
    return vec2(MAY_BE_PARALLEL ? pixelWidths.x : 0.0, pixelWidths.y * inversesqrt(dot(along, along)));
}

vec2 clipRange(vec2 range, vec3 start, vec3 direction, vec4 plane) {
    float height = dot(plane, vec4(start, 1.0));
    float rate = dot(plane.xyz, direction);
    float t = -height / rate;
    if (rate > 0.0 && t > range.x) range.x = t;
    if (rate < 0.0 && t < range.y) range.y = t;
    if (rate == 0.0 && height < 0.0) range.y = -1e30;
    return range;
}

#ifdef IN_PROXY_BOX
uniform vec3 proxyLow;
uniform vec3 proxyHigh;
#endif

// The interval of a ray that lies between the clip planes, and in any proxy box.
vec2 visibleRange(vec3 start, vec3 direction) {
    vec2 range = clampsDepth ? rayRange : clipRange(clipRange(rayRange, start, direction, clipPlanes[0]), start, direction, clipPlanes[1]);
#ifdef IN_PROXY_BOX
    vec3 rate = 1.0 / mix(direction, vec3(1e-18), lessThan(abs(direction), vec3(1e-18)));
    vec3 toLow = (proxyLow - start) * rate, toHigh = (proxyHigh - start) * rate;
    vec3 enter = min(toLow, toHigh), leave = max(toLow, toHigh);
    range = vec2(max(max(enter.x, enter.y), max(enter.z, range.x)), min(min(leave.x, leave.y), min(leave.z, range.y)));
#endif
    return range;
}

float windowDepthAt(vec3 p) {
    float depth = dot(clipDepth, vec4(p, 1.0)) / dot(clipW, vec4(p, 1.0));
    return mix(depthRange.x, depthRange.y, clamp(depth, 0.0, 1.0));
}
