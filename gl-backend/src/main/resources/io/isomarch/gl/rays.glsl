// The host's view: rays from clip positions, and window depth from points.
uniform mat3x4 rayStarts;
uniform mat3 rayDirections;
uniform vec2 pixelSize;
// The planes where depth is 0 and 1, each positive on the side that is seen.
uniform vec4 lowDepthPlane;
uniform vec4 highDepthPlane;
uniform vec4 clipW;
uniform vec2 depthRange;

vec2 clipRange(vec2 range, vec3 origin, vec3 direction, vec4 plane) {
    float height = dot(plane, vec4(origin, 1.0));
    float rate = dot(plane.xyz, direction);
    if (rate > 0.0) range.x = max(range.x, -height / rate);
    if (rate < 0.0) range.y = min(range.y, -height / rate);
    if (rate == 0.0 && height < 0.0) range.y = -1.0;
    return range;
}

Ray rayThrough(vec2 screen) {
    vec3 origin = (rayStarts * vec3(screen, 1.0)).xyz;
    vec3 along = rayDirections * vec3(screen, 1.0);
    vec3 direction = normalize(along);
    vec2 width = pixelSize * vec2(length(rayStarts[0]), length(rayStarts[1]));
    vec2 angle = pixelSize * vec2(length(rayDirections[0]), length(rayDirections[1])) / length(along);
    vec2 range = clipRange(clipRange(vec2(0.0, 1e17), origin, direction, lowDepthPlane), origin, direction, highDepthPlane);
    return Ray(origin, direction, range, vec2(min(width.x, width.y), min(angle.x, angle.y)));
}

float depthAt(vec3 p) {
    float depth = dot(lowDepthPlane, vec4(p, 1.0)) / dot(clipW, vec4(p, 1.0));
    return mix(depthRange.x, depthRange.y, clamp(depth, 0.0, 1.0));
}
