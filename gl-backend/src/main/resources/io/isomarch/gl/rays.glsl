// This pixel's ray, and what it sees.
#ifdef STOPS_AT_HOST_DEPTH
// As farthest.frag.glsl wrote it.
uniform sampler2D hostDepth;
uniform float depthGrowth; // 1 if clip depth grows with distance, otherwise -1
#endif

#ifdef STARTS_AT_CONES
// As cone.frag.glsl wrote it.
uniform sampler2D cones;
uniform float tileSize;
#endif

Ray pixelRay() {
    vec2 screen = screenAt(pixelPlace());
    vec3 start = startAt(screen);
    vec3 direction = directionAt(screen);
    vec2 range = visibleRange(start, direction);
#ifdef STOPS_AT_HOST_DEPTH
    float limit = texelFetch(hostDepth, ivec2(pixelPlace()), 0).x;
    if (abs(limit) <= 1.0) range = clipRange(range, start, direction, depthGrowth * (limit * clipW - clipDepth));
#endif
#ifdef STARTS_AT_CONES
    knownClear = texelFetch(cones, ivec2(pixelPlace() / tileSize), 0).x;
#endif
    return Ray(start, direction, range, pixelFootprint(screen));
}
