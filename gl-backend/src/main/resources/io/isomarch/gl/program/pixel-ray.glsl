// This pixel's ray, and what it sees.
#ifdef STOPS_AT_HOST_DEPTH
// As host-depth.frag.glsl wrote it.
uniform sampler2D hostDepth;
uniform float depthSign; // 1 if clip depth grows with distance, otherwise -1
#endif

// As cone.frag.glsl wrote it, unless the size is 0.
uniform sampler2D cones;
uniform float tileSize;

Ray pixelRay() {
    vec2 screen = screenAt(pixelPlace());
    vec3 start = startAt(screen);
    vec3 direction = directionAt(screen);
    vec2 range = visibleRange(start, direction);
#ifdef STOPS_AT_HOST_DEPTH
    float limit = texelFetch(hostDepth, ivec2(pixelPlace()), 0).x;
    if (abs(limit) <= 1.0) range = clipRange(range, start, direction, depthSign * (limit * clipW - clipDepth));
#endif
    if (HAS_SOLIDS && tileSize > 0.0) knownClear = texelFetch(cones, ivec2(pixelPlace() / tileSize), 0).x;
    return Ray(start, direction, range, pixelFootprint(screen));
}
