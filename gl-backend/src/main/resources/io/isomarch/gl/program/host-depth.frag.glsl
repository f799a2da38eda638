// For each ray, the farthest of the host's depths among the pixels that use it, as clip depth from 0 to 1.
// Rays read this copy, because the host's texture is often the very attachment that they write.
uniform sampler2D hostDepth;
uniform vec2 viewportCorner;
uniform vec2 pixelsPerRay;
uniform vec2 filterRadius; // in pixels, to either side
uniform vec2 depthRange;
uniform float depthSign;
layout(location = 0) out float limit;

const float NO_LIMIT = 2.0;

void main() {
    vec2 centre = viewportCorner + gl_FragCoord.xy * pixelsPerRay;
    ivec2 last = textureSize(hostDepth, 0) - 1;
    ivec2 low = clamp(ivec2(floor(centre - filterRadius)), ivec2(0), last);
    ivec2 high = clamp(ivec2(floor(centre + filterRadius)), low, last);
    float farthest = -NO_LIMIT;
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            float depth = (texelFetch(hostDepth, ivec2(x, y), 0).x - depthRange.x) / (depthRange.y - depthRange.x);
            farthest = max(farthest, depthSign * depth);
        }
    }
    // Slightly farther, so that the depth test, and not rounding, decides where surfaces nearly coincide.
    farthest += 1e-6 * abs(farthest);
    limit = farthest >= max(depthSign, 0.0) ? NO_LIMIT : depthSign * farthest;
}
