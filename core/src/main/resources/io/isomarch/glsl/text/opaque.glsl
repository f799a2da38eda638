// Finds the first surface along a ray that cannot be seen through.
#include <march>
#include <spot>

#if HAS_TRANSPARENCY && !defined(DEBUG_VIEW)
// Makes the next trace of this ray pass the surface that it has hit. A fractal has no far side to go on from.
void passBy(inout Ray ray, Hit hit) {
    transparentFrom = isEstimated(loadPart(hit.part).row.kind) ? FAR : hit.t + SKIN * footprintAt(ray, hit.t);
    ray.clear = hit.t;
}

Hit traceOpaque(Ray ray, vec2 gap, int entry) {
    // A shadow map keeps a share of the pixels of what is transparent, which its filter turns into a lighter shadow.
    ivec2 pixel = ivec2(gl_FragCoord.xy) & 1;
    float threshold = 0.125 + 0.25 * float(2 * (pixel.x ^ pixel.y) + pixel.y);
    Hit hit;
    for (int left = 64; left > 0; left--) {
        hit = trace(ray, gap, entry);
        Part part = loadPart(hit.part);
        if (hit.part == 0 || !isTransparent(part.row.kind)) break;
        Surface surface = spotAt(ray, hit).surface;
        if (!isSeenThrough(surface) || (tracesCastersOnly && lightThrough(part, surface) < threshold)) break;
        passBy(ray, hit);
        if (left == 2) transparentFrom = FAR;
    }
    transparentFrom = -FAR;
    return hit;
}
#else
Hit traceOpaque(Ray ray, vec2 gap, int entry) {
    return trace(ray, gap, entry);
}
#endif
