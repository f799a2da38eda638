// The host's view: rays from pixels, and window depth from points. Positions are relative to the eye.
uniform vec2 viewportCorner;
uniform vec2 pixelSize; // in clip space; y is negative where the clip origin is at the top
uniform mat3 rayDirections;
uniform vec2 rayRange;
// The near and far planes, positive on the visible side. Under depth clamp they cut nothing.
uniform vec4 clipPlanes[2];
uniform vec2 depthRange;

#ifdef LONE
// Such a program draws only views in perspective, with no depth clamp.
const mat3x4 rayStarts = mat3x4(0.0);
#define clipDepth clipPlanes[0]
#define clipW (clipPlanes[0] + clipPlanes[1])
#else
uniform mat3x4 rayStarts;
// The rows of the projection for z, mapped to 0..1, and for w.
uniform vec4 clipDepth;
uniform vec4 clipW;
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
    vec2 width = abs(pixelSize) * vec2(length(rayStarts[0].xyz), length(rayStarts[1].xyz));
    vec2 angle = abs(pixelSize) * vec2(length(rayDirections[0]), length(rayDirections[1]));
    return vec2(min(width.x, width.y), min(angle.x, angle.y) / length(rayDirections * vec3(ndc, 1.0)));
}

vec2 clipRange(vec2 range, vec3 start, vec3 direction, vec4 plane) {
    float height = dot(plane, vec4(start, 1.0));
    float rate = dot(plane.xyz, direction);
    if (rate > 0.0) range.x = max(range.x, -height / rate);
    if (rate < 0.0) range.y = min(range.y, -height / rate);
    if (rate == 0.0 && height < 0.0) range.y = -1e30;
    return range;
}

#ifdef IN_PROXY_BOX
uniform vec3 proxyLow;
uniform vec3 proxyHigh;
#endif

// The interval of a ray that lies between the clip planes, and in any proxy box.
vec2 visibleRange(vec3 start, vec3 direction) {
    vec2 range = clipRange(clipRange(rayRange, start, direction, clipPlanes[0]), start, direction, clipPlanes[1]);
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
